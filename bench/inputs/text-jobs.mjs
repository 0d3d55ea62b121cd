// Raw archives of delimited text, each with the job file that tells the peers what to do with it.
import { join } from 'node:path'
import { loadLakeConverter } from '../../lib/sources/registry.js'
import { pack, put, putWithManifest } from './files.mjs'
import {
  CNPJ_DIALECT,
  census,
  columnsFor,
  csvChunks,
  establishments,
  jobs,
  RAIS_DIALECT,
  uniqueText,
} from './tables.mjs'
import { seeded } from './values.mjs'

const UTF8 = { encoding: 'utf8', header: true, quoted: false }
const CENSUS = { dataset: 'pdet/rais-estabelecimentos', file: 'rais-estabelecimentos_2024.csv', dialect: UTF8 }

export const LARGE_FILES = {
  cnpj: {
    dataset: 'rfb-cnpj/estabelecimentos',
    file: 'estabelecimentos_0_2026-01.zip',
    rows: 2e6,
    columns: establishments,
    dialect: CNPJ_DIALECT,
  },
  rais: {
    dataset: 'pdet/rais-vinculos',
    file: 'rais-vinculos_2024-sul.7z',
    rows: 1e6,
    columns: jobs,
    dialect: RAIS_DIALECT,
  },
  unique: { dataset: 'comex/auxiliary-tables-ncm', file: 'ncm.csv', rows: 1e6, columns: uniqueText, dialect: UTF8 },
  wide: { ...CENSUS, rows: 400_000, columns: () => census(200) },
  widest: { ...CENSUS, rows: 20_000, columns: () => census(3800) },
}

/** With `repeats`, the same rows come that many times, packed quickly. */
export async function largeFile(dir, name, repeats) {
  const { dataset, file, rows, dialect, ...shape } = LARGE_FILES[name]
  const columns = shape.columns()
  const path = join(dir, 'raw', dataset, file)
  let chunks = csvChunks(columns, rows, dialect)
  if (repeats) {
    const once = [...chunks]
    chunks = [...once, ...Array.from({ length: repeats - 1 }, () => once.slice(Number(dialect.header))).flat()]
  }
  await pack(path, chunks, Boolean(repeats))
  put(
    join(dir, 'job.json'),
    JSON.stringify({ files: [[path, dataset]], tables: { [dataset]: { ...dialect, columns } } }),
  )
}

const month = (index) => `${2026 - Math.floor(index / 12)}${String(12 - (index % 12)).padStart(2, '0')}`
const yearly = (id) => (index) => `${id}_${1900 + index}`
const monthly = (id) => (index) => `${id}_${month(index)}`
const SERIES = [
  ...'exp exp-mun exp-nbm imp imp-mun imp-nbm'.split(' ').map((id) => ['comex', yearly(id)]),
  ...'caged caged-2020-exc caged-2020-for caged-2020-mov caged-ajustes'.split(' ').map((id) => ['pdet', monthly(id)]),
  ['pdet', yearly('rais-estabelecimentos')],
  ['pdet', (index) => `rais-vinculos_${2026 - (index >> 2)}-${['ac', 'ap', 'rr', 'to'][index & 3]}`],
  ...'empresas_0 estabelecimentos_0 socios_0 simples cnaes motivos municipios naturezas paises qualificacoes'
    .split(' ')
    .map((id) => ['rfb-cnpj', monthly(id)]),
]
const TINY_ROWS = 50
const CAPITALS = { ac: '120040', ap: '160030', rr: '140010', to: '172100' }

/** The columns that show what a file is, with the values that its name calls for. */
function agreeingWith(key, columns) {
  const [, period, uf] = /_(\d{4,6})(?:-(\w+))?$/.exec(key) ?? []
  const values = {
    ...{ co_ano: period, competencia_declarada: period, competenciadec: period, competenciaexc: period },
    indicadordeforadoprazo: key.includes('-for_') ? '1' : '0',
    municipio: CAPITALS[uf],
  }
  return columns.map((column) => (values[column.name] ? { ...column, make: () => values[column.name] } : column))
}

/** Files of 50 rows: one table of codes, and the rest dealt among the 23 series of text files, or `among` some. */
export async function tinyFiles(dir, count, among = SERIES) {
  const values = seeded(5)
  const job = { files: [], tables: {} }
  const series = [
    ['comex', () => 'pais', 1],
    ...among.map((each, at) => [...each, Math.ceil((count - 1 - at) / among.length)]),
  ]
  for (const [source, keyOf, files] of series) {
    const sample = { path: '', relativePath: `${keyOf(0)}.csv`, name: `${keyOf(0)}.csv`, key: keyOf(0), version: '' }
    const [{ datasetId, contract }] = (await (await loadLakeConverter(source)).inventory([sample])).datasets
    const dataset = `${source}/${datasetId}`
    const dialect = { 'rfb-cnpj': CNPJ_DIALECT, pdet: RAIS_DIALECT, comex: UTF8 }[source]
    const columns = columnsFor(contract.fields, values)
    job.tables[dataset] = { ...dialect, columns }
    for (let index = 0; index < files; index++) {
      const path = join(dir, 'raw', dataset, `${keyOf(index)}@20260101.csv`)
      putWithManifest(path, Buffer.concat([...csvChunks(agreeingWith(keyOf(index), columns), TINY_ROWS, dialect)]))
      job.files.push([path, dataset])
    }
  }
  put(join(dir, 'job.json'), JSON.stringify(job))
}

export const MONTHLY_SERIES = SERIES.filter(([, keyOf]) => /_\d{6}$/.test(keyOf(0)))
