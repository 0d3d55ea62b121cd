// A lake of generated deaths, population and municipalities, by default for twenty years.
import { join } from 'node:path'
import { STATE_LIST } from '../../lib/sources/states.js'
import { build, remove, run } from '../measure.mjs'
import { dbfOf, put } from './files.mjs'
import { seeded } from './values.mjs'

const YEARS = Array.from({ length: 20 }, (_, at) => String(2003 + at))
const MUNICIPALITIES = 5570
const padded = (number, width) => String(number).padStart(width, '0')
const text = (name, width, make) => ({ name, type: 'C', width, make })

/** Every year has the same rows, under its own dates. `at` is where a record has its year. */
function inYear(dbf, at, year) {
  for (let record = dbf.readUInt16LE(8); record < dbf.length - 1; record += dbf.readUInt16LE(10))
    dbf.write(year, record + at, 'latin1')
  return dbf
}

/** A cell of a grid, with about as many corners as IBGE's simplest outline of a municipality. */
function outlineOf(codarea, at) {
  const corner = (_, step) => [
    -70 + 0.45 * (at % 75) + 0.25 * Math.cos((step % 16) * 0.39),
    -0.45 * Math.floor(at / 75) + 0.25 * Math.sin((step % 16) * 0.39),
  ]
  const geometry = { type: 'Polygon', coordinates: [Array.from({ length: 17 }, corner)] }
  return { type: 'Feature', properties: { codarea }, geometry }
}

export function writeDeaths(dir, deaths, years = YEARS) {
  const { below, pool, skewed, random } = seeded(14)
  const raw = (path) => join(dir, 'raw', path)
  const codes = Array.from({ length: MUNICIPALITIES }, (_, at) => `${STATE_LIST[at % 27].code}${padded(1 + at, 4)}`)
    // DATASUS counts all of the Federal District as Brasília.
    .map((code, at) => (code.startsWith('53') ? (at === 26 ? '530010' : `31${code.slice(2)}`) : code))
    .map((code) => code.replace(/^3345/, '3375'))
  const places = codes.map((code) => ({ 'municipio-id': Number(`${code}0`), 'municipio-nome': `Gerado ${code}` }))
  put(raw('ibge/municipios/municipios.json'), JSON.stringify(places))

  for (const [id, all] of Object.entries({
    municipios: codes.map((code) => `${code}0`),
    uf: STATE_LIST.map(({ code }) => `${code}`),
  }))
    put(
      raw(`ibge/malha-${id}/malha-${id}.geojson`),
      JSON.stringify({ type: 'FeatureCollection', features: all.map(outlineOf) }),
    )
  const cause = pool(4000, () => `${'ABCDEFGIJKNPQRVWXY'[below(18)]}${padded(below(1000), 3)}`)
  const age = () =>
    random() < 0.03 ? `${2 + below(2)}${padded(1 + below(11), 2)}` : String(400 + Math.floor(105 * random() ** 0.5))
  for (const [at, { code, uf }] of STATE_LIST.entries()) {
    const fields = [
      text('DTOBITO', 8, () => `${padded(1 + below(28), 2)}${padded(1 + below(12), 2)}YYYY`),
      text('TIPOBITO', 1, () => '2'),
      text('IDADE', 3, age),
      text('SEXO', 1, () => String(1 + below(2))),
      text('CODMUNRES', 6, skewed(codes.filter((each) => each.startsWith(code)))),
      text('CAUSABAS', 4, cause),
    ]
    const yearly = deaths / years.length
    const dbf = dbfOf(fields, Math.floor(yearly / 27) + Number(at < yearly % 27))
    for (const year of years)
      put(raw(`datasus/sim-do-cid10/${year}/sim-do-cid10_${year}-${uf.toLowerCase()}.dbf`), inYear(dbf, 5, year))
  }

  let row = -1
  const people = dbfOf(
    [
      text('ANO', 4, () => padded(++row % 10, 4)),
      text('COD_MUN', 7, () => `${codes[Math.floor(row / 162)]}0`),
      text('SEXO', 1, () => String(1 + (Math.floor(row / 81) % 2))),
      text('IDADE', 3, () => padded(row % 81, 3)),
      { name: 'POP', type: 'N', width: 6, make: () => String(1 + below(450)) },
    ],
    MUNICIPALITIES * 162,
  )
  const series = 'base-populacional-ibge-pops'
  for (const year of years) put(raw(`datasus/${series}/${year}/${series}_${year}-br.dbf`), inYear(people, 1, year))
  run(build(join(dir, 'raw'), join(dir, 'lake')))
  remove(join(dir, 'raw'))
}
