// Raw archives of DBC files. The peers get each one already decompressed.
import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { strftimeOf } from '../../lib/answers/views/placeholders.js'
import { listCurrent } from '../../lib/archive/raw/listing.js'
import { Dataset } from '../../lib/lake/dataset.js'
import { openInput } from '../../lib/lake/inputs/open-input.js'
import { SERIES } from '../../lib/sources/datasus/datasets.js'
import { loadLakeConverter } from '../../lib/sources/registry.js'
import { STATES } from '../../lib/sources/states.js'
import { ByteStream } from '../../lib/tables/formats/byte-stream.js'
import { dbcBytes } from '../../lib/tables/formats/dbf/generate.js'
import { openDbf } from '../../lib/tables/formats/dbf/records.js'
import { dbcOf, dbfOf, put, putWithManifest } from './files.mjs'
import { admissions } from './tables.mjs'

async function decompressed(path) {
  const dbc = readFileSync(path)
  const whole = async function* () {
    yield dbc
  }
  const pieces = [dbc.subarray(0, dbc.readUInt16LE(8))]
  for await (const chunk of (await openDbf(new ByteStream(whole()), path)).records) pieces.push(Buffer.from(chunk))
  return Buffer.concat(pieces)
}

/** Gives the peers the names and types that the converter gives. */
async function writeJob(dir) {
  const job = { files: [], tables: {} }
  const { datasets } = await (await loadLakeConverter('datasus')).inventory(await listCurrent(join(dir, 'raw/datasus')))
  for (const plan of datasets) {
    const dataset = new Dataset({ ...plan, lakeDir: dir })
    for (const input of plan.inputs) {
      const layout = `datasus/${plan.datasetId}@${input.file.key}`
      for await (const { table } of openInput(dataset, input, { headsOnly: true })) {
        const columns = dataset.mapper.map(table.columns).map(({ name, source, cast, textName }, field) => {
          const fitting = source.type === 'text' && cast.formats?.filter(({ length }) => length === source.width)
          const format = strftimeOf(fitting?.[0] ?? 'YYYYMMDD')
          return { name, type: cast.type, field, format, nulls: cast.nullTokens ?? [], partial: cast.partial, textName }
        })
        job.tables[layout] = { columns: columns.filter(({ name }) => !dataset.partitionKeys.includes(name)) }
      }
      const path = join(dir, 'dbf', `${input.file.key}.dbf`)
      put(path, await decompressed(input.file.path))
      job.files.push([path, layout])
    }
  }
  put(join(dir, 'job.json'), JSON.stringify(job))
}

/** A month of 27 states, whose sizes fall off as their populations do. */
export function writeMonth(dir, rows, repeats = 1) {
  const weights = [...STATES].map((_, rank) => 1 / (rank + 1))
  const total = weights.reduce((sum, weight) => sum + weight)
  const counts = weights.map((weight) => Math.floor((rows * weight) / total))
  counts[0] += rows - counts.reduce((sum, count) => sum + count)
  for (const [rank, uf] of [...STATES].entries()) {
    const dbf = dbfOf(admissions(rank + 1), counts[rank])
    putWithManifest(join(dir, `raw/datasus/sih-rd/202512/sih-rd_202512-${uf}.dbc`), dbcBytes(repeated(dbf, repeats)))
  }
}

function repeated(dbf, repeats) {
  const header = Buffer.from(dbf.subarray(0, dbf.readUInt16LE(8)))
  header.writeUInt32LE(header.readUInt32LE(4) * repeats, 4)
  return Buffer.concat([header, ...Array(repeats).fill(dbf.subarray(header.length, -1))])
}

export function writeOneDbc(dir, rows, repeats) {
  put(
    join(dir, 'raw/datasus/sih-rd/202512/sih-rd_202512-sp.dbc'),
    dbcBytes(repeated(dbfOf(admissions(1), rows), repeats)),
  )
}

export async function generatedMonth(dir) {
  writeMonth(dir, 1e6)
  await writeJob(dir)
}

const SAMPLE_COPIES = 16

/** Copies of the four largest real files, each named as a part of a larger one. */
export async function realFiles(dir, samples) {
  const files = (await listCurrent(join(samples, 'raw/datasus'))).map(({ path }) => ({
    name: basename(path),
    bytes: readFileSync(path),
  }))
  for (const { name, bytes } of files.sort((a, b) => b.bytes.length - a.bytes.length).slice(0, 4)) {
    for (let copy = 0; copy < SAMPLE_COPIES; copy++) {
      const renamed = name.replace(/(-[a-z]{2})?\.dbc$/, (_, place = '-br') => `${place}-${copy + 1}.dbc`)
      putWithManifest(join(dir, 'raw/datasus', name.split('_')[0], renamed), bytes)
    }
  }
  await writeJob(dir)
}

/** Tiny files, month after month, for every state of the monthly series. */
export function manyMonths(dir, count) {
  const series = SERIES.filter(({ period }) => period === 'month')
  const contentOf = ({ signs, system }) => {
    const name = (signs?.own ?? system.signs.own)[0]?.columns[0] ?? 'id'
    return dbcOf([{ name, type: 'C', width: 13, make: () => '' }, ...admissions(1).slice(9, 28)], 5)
  }
  const contents = new Map(series.map((each) => [each.id, contentOf(each)]))
  for (let index = 0; index < count; index++) {
    const [{ id }, uf] = [series[Math.floor(index / 27) % series.length], [...STATES][index % 27]]
    const back = Math.floor(index / 27 / series.length)
    const month = `${2026 - Math.floor(back / 12)}${String(12 - (back % 12)).padStart(2, '0')}`
    putWithManifest(join(dir, `raw/datasus/${id}/${month}/${id}_${month}-${uf}@20260101.dbc`), contents.get(id))
  }
}
