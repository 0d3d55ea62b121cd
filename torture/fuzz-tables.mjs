// Cases for the readers of delimited text, DBF and DBC, and so for the kernel under them.
import assert from 'node:assert/strict'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet'
import { compressors } from 'hyparquet-compressors'
import { ingest, LakeWriter } from '../dist/index.js'
import { dbcBytes, dbfBytes } from '../lib/tables/formats/dbf/generate.js'
import { mutated } from './mutate.mjs'

const TEXT_TOKENS = [
  ';',
  '"',
  '""',
  '\n',
  '\r\n',
  ';"',
  '";',
  '"\n',
  ',',
  '.',
  '-',
  'é',
  '\ufeff',
  'e99',
  '9'.repeat(40),
]
const DBF_FIELDS = [
  ['C', 12],
  ['N', 9],
  ['N', 12, 2],
  ['N', 25, 4],
  ['F', 14, 3],
  ['D', 8],
  ['L', 1],
]

const rowCountOf = ({ below }) => below([4, 40, 400, 3000][below(4)])
const totalOf = (counts) => Object.values(counts).reduce((sum, count) => sum + count, 0)

/** Its counts must add up, and another reader must find that many rows. */
async function checkedRows(dir, { outputs, rows }) {
  assert.equal(rows.read, rows.written + rows.rejected + totalOf(rows.dropped), 'the counts do not add up')
  const stored = []
  for (const path of outputs)
    stored.push(...(await parquetReadObjects({ file: await asyncBufferFromFile(join(dir, path)), compressors })))
  assert.equal(stored.length, rows.written, 'the Parquet has other rows than were counted')
  return stored
}

async function written(dir, name, bytes, read, rowGroupBytes) {
  rmSync(join(dir, 'lake'), { recursive: true, force: true })
  writeFileSync(join(dir, name), bytes)
  const writer = new LakeWriter({
    lakeDir: join(dir, 'lake'),
    sourceId: 's',
    datasetId: 'd',
    threads: 1,
    rowGroupBytes,
  })
  const result = await writer.writeFile(join(dir, name), { read })
  return { ...result, stored: await checkedRows(writer.datasetDir, result) }
}

function delimitedText(random, width) {
  const { below } = random
  const kinds = [
    () => String(below(1e6)),
    () => `${below(1000)}.${100 + below(900)},${10 + below(90)}`,
    () => `${10 + below(18)}/0${1 + below(9)}/20${10 + below(20)}`,
    () => ['SP', 'RJ', '', 'São João'][below(4)],
    () => `"${['a;b', 'd""água', 'duas\nlinhas', 'x'.repeat(below(150))][below(4)]}"`,
  ]
  const columns = Array.from({ length: width }, () => kinds[below(kinds.length)])
  const ending = below(2) ? '\n' : '\r\n'
  const line = () => columns.map((value) => value()).join(';') + ending
  return Array.from({ length: 1 + rowCountOf(random) }, line).join('')
}

/** Undefined unless the text is well formed, and has none of what Lagoa is documented to take out. */
function strictRecords(text, quoting, width) {
  if (/\r(?!\n)|^(\xef\xbb\xbf|sep=)/.test(text) || text.includes('\0') || text.includes('\x1a')) return undefined
  const lines = text.replace(/\r?\n$/, '').split(/\r?\n/)
  if (quoting !== 'standard') return { count: lines.length }
  try {
    const records = parse(text, { delimiter: ';', record_delimiter: ['\r\n', '\n'] })
    return records[0].length === width ? { count: records.length, records } : undefined
  } catch {
    return undefined
  }
}

async function inferred(dir, bytes) {
  rmSync(join(dir, 'lake'), { recursive: true, force: true })
  writeFileSync(join(dir, 'a.csv'), bytes)
  const { datasets } = await ingest([join(dir, 'a.csv')], { lakeDir: join(dir, 'lake'), threads: 1 })
  const [outcome] = datasets[0].outcomes
  if (outcome.kind === 'failed') throw Object.assign(new Error(outcome.error.message), outcome.error)
  await checkedRows(join(dir, 'lake/bronze/a'), outcome)
}

export async function delimited(dir, random) {
  const { below } = random
  const width = 2 + below([3, 12, 80][below(3)])
  const columns = Array.from({ length: width }, (_, at) => `c${at}`)
  const text = delimitedText(random, width)
  const encoding = below(2) ? 'latin1' : 'utf8'
  if (below(3) === 0)
    return inferred(dir, mutated(Buffer.from(`${columns.join(';')}\n${text}`, encoding), random, TEXT_TOKENS))
  const bytes = mutated(Buffer.from(text, encoding), random, TEXT_TOKENS)
  const quoting = ['standard', 'standard', 'line', 'none'][below(4)]
  const read = { columns, separator: ';', quoting, encoding: 'windows-1252', formats: ['delimited'], trustQuotes: true }
  const { rows, stored } = await written(dir, 'a.csv', bytes, read, below(2) ? 4096 : undefined)
  const { count = rows.read, records } = strictRecords(bytes.toString('latin1'), quoting, width) ?? {}
  assert.equal(rows.read, count, 'another parser counts other records')
  const ascii = (value) => (value ?? '').replace(/[^\t-~]/g, '?')
  if (records && rows.written === count)
    assert.deepEqual(
      stored.map((row) => Object.values(row).map(ascii)),
      records.map((row) => row.map(ascii)),
    )
  else assert.equal(records ? rows.rejected : 0, 0, 'a well-formed row was rejected')
}

function dbfFile(random) {
  const { below } = random
  const fields = Array.from({ length: 1 + below(12) }, (_, at) => {
    const [type, width, decimals] = DBF_FIELDS[below(DBF_FIELDS.length)]
    return { name: `F${at}`, type, width, decimals }
  })
  const cellOf = ({ type, decimals }) =>
    ({ C: ['', 'SÃO', `x${below(99)}`][below(3)], D: `2024010${1 + below(9)}`, L: 'TF?'[below(3)] })[type] ??
    (below(1e5) / 10).toFixed(decimals ?? 0)
  return dbfBytes(
    fields,
    Array.from({ length: rowCountOf(random) }, () => fields.map(cellOf)),
  )
}

/** The bytes say how many records there are: the header too, unless that is what was damaged. */
function checkRecords(dbf, { read, dropped }) {
  const [count, start, length] = [dbf.readUInt32LE(4), dbf.readUInt16LE(8), dbf.readUInt16LE(10)]
  assert.equal(read, count, 'the header declares other records')
  const holdsMore =
    dbf.length - start >= (count + 1) * length && dbf.subarray(start + count * length).some((byte) => byte > 0x20)
  assert.ok(!holdsMore, 'a record after those declared was left out in silence')
  const deleted = Array.from({ length: count }, (_, at) => dbf[start + at * length]).filter((flag) => flag === 0x2a)
  assert.equal(dropped.deleted_record ?? 0, deleted.length, 'other records are marked as deleted')
}

export async function dbf(dir, random) {
  const bytes = mutated(dbfFile(random), random, ['*', ' ', '-', '.', 'N', 'D', 'M', '\r'])
  const { rows } = await written(dir, 'a.dbf', bytes, {}, random.below(2) ? 4096 : undefined)
  checkRecords(bytes, rows)
}

/** Half the cases damage the compressed bytes. The others compress a damaged DBF, and so get past the CRC. */
export async function dbc(dir, random) {
  const whole = dbfFile(random)
  const inner = random.below(2) ? whole : mutated(whole, random)
  const packed = inner.length < 12 ? inner : dbcBytes(inner)
  const { rows, stored } = await written(dir, 'a.dbc', inner === whole ? mutated(packed, random) : packed, {})
  checkRecords(inner, rows)
  if (inner === whole) assert.deepEqual(stored, (await written(dir, 'a.dbf', whole, {})).stored)
}
