// A lake with one month of a generated CNPJ register. As in the real samples, `empresas` is sorted and `estabelecimentos` is not.
import { join } from 'node:path'
import { DuckDBInstance } from '@duckdb/node-api'
import { STATE_LIST } from '../../lib/sources/states.js'
import { build, remove, run } from '../measure.mjs'
import { put } from './files.mjs'

const [MUNICIPALITIES, ACTIVITIES] = [5570, 1330]
const padded = (sql, width) => `lpad(CAST(${sql} AS VARCHAR), ${width}, '0')`
/** A few values are far commoner than the rest. */
const skewed = (count, salt) => `CAST(floor(${count} * pow(hash(i, ${salt}) % 100000 / 1e5, 4)) AS INTEGER)`
const nulls = (count) => Array(count).fill('NULL').join(', ')
/** Of every twenty establishments, one is a branch of the one before. */
const BASIC = padded('(i - CAST(i % 20 = 1 AS INTEGER)) * 48271 % 99999989', 8)
const ACTIVITY = (at) => padded(`100000 + 7000 * ${at}`, 7)

const TABLES = {
  estabelecimentos: `${BASIC}, if(i % 20 = 1, '0002', '0001'), ${padded('i % 97', 2)}, if(i % 20 = 1, '2', '1'), if(i % 3 = 0, 'LOJA ' || i, NULL),
    ['02', '02', '08', '08', '04'][CAST(1 + hash(i) % 5 AS INTEGER)], '20200101', '00', NULL, NULL, strftime(DATE '1990-01-01' + CAST(i % 12000 AS INTEGER), '%Y%m%d'),
    ${ACTIVITY(skewed(ACTIVITIES, 1))}, NULL, 'RUA', 'GERADA ' || hash(i, 2) % 500000, i % 999, NULL, 'CENTRO', ${padded('hash(i, 3) % 900000 * 100', 8)},
    'SP', ${padded(`1 + ${skewed(MUNICIPALITIES, 4)}`, 4)}, ${nulls(9)} FROM numbers`,
  empresas: `${BASIC}, 'EMPRESA GERADA ' || i, '2062', '49', i % 90000 || ',00', '01', NULL FROM numbers WHERE i % 20 <> 1 ORDER BY 1`,
  socios: `${BASIC}, '2', 'SOCIO GERADO ' || i, '***123456**', '49', '20200101', NULL, '***000000**', NULL, '00', '5' FROM numbers WHERE i % 5 < 2`,
  simples: `${BASIC}, 'S', '20200101', '00000000', 'N', '00000000', '00000000' FROM numbers WHERE i % 20 > 5 OR i % 20 = 0`,
}

export async function writeCompanies(dir, establishments) {
  const raw = (path) => join(dir, 'raw', path)
  const places = Array.from(
    { length: MUNICIPALITIES },
    (_, at) => `${STATE_LIST[at % 27].code}${String(10 * at).padStart(5, '0')}`,
  )
  put(
    raw('ibge/municipios/municipios.json'),
    JSON.stringify(places.map((code) => ({ 'municipio-id': Number(code), 'municipio-nome': `Gerado ${code}` }))),
  )
  put(
    raw('rfb-cnpj/municipios-ibge.csv'),
    ['CODIGO DO MUNICIPIO - TOM;CODIGO DO MUNICIPIO - IBGE', ...places.map((code, at) => `${at + 1};${code}`), ''].join(
      '\n',
    ),
  )
  put(raw('rfb-cnpj/naturezas_2026-01.csv'), '2062;Sociedade limitada\n')
  put(raw('rfb-cnpj/qualificacoes_2026-01.csv'), '49;Administrador\n')

  const sql = await (await DuckDBInstance.create()).connect()
  const copy = (select, name) =>
    sql.run(`COPY (SELECT ${select}) TO '${raw(`rfb-cnpj/${name}_2026-01.csv`)}' (HEADER false, DELIMITER ';')`)
  await copy(`${ACTIVITY('i')}, 'Atividade ' || i FROM range(${ACTIVITIES}) AS t(i)`, 'cnaes')
  for (const [id, select] of Object.entries(TABLES)) {
    const parts = id === 'simples' ? 1 : 10
    for (let part = 0; part < parts; part++) {
      const [from, to] = [part, part + 1].map((each) => (each * establishments) / parts)
      await sql.run(`CREATE OR REPLACE VIEW numbers AS FROM range(${from}, ${to}) AS t(i)`)
      await copy(select, parts > 1 ? `${id}_${part}` : id)
    }
  }
  sql.closeSync()
  run(build(join(dir, 'raw'), join(dir, 'lake')))
  remove(join(dir, 'raw'))
}
