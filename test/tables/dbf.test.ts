import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { LakeWriter } from '../../dist/index.js'
import { dbcBytes, dbfBytes } from '../../lib/tables/formats/dbf/generate.js'
import { flipped } from '../support/archives.js'
import { contractOf, convert, refusal } from '../support/reading.js'
import { filesUnder, put, tempDir } from '../support/workspace.js'

const FIELDS = [
  { name: 'NOME', type: 'C', width: 12 },
  { name: 'PESO', type: 'N', width: 4 },
  { name: 'VALOR', type: 'N', width: 6, decimals: 3 },
  { name: 'DIA', type: 'D', width: 8 },
  { name: 'VIVO', type: 'L', width: 1 },
]
const HEADER_BYTES = 33 + 32 * FIELDS.length
const RECORD_BYTES = 32
const ROWS = [
  ['João\nSilva', '3200', '3415.0', '20240229', 'T'],
  ['', '', '', '00000000', '?'],
  ['Ana', 'EA', '-0.125', '********', 'N'],
]
const VALUES = [
  ['João\nSilva', '3200', '3415.000', '2024-02-29', 'true'],
  [null, null, null, null, null],
  ['Ana', null, '-0.125', null, 'false'],
]
const dbf = () => dbfBytes(FIELDS, ROWS)
const asDbc = { name: 'table.dbc' }
const asDbf = { name: 'table.dbf' }

test('a DBF declares its types, and values that break them are counted by record', async () => {
  const table = await convert(dbf(), asDbf)
  expect(table.types).toEqual(['VARCHAR', 'BIGINT', 'DECIMAL(18,3)', 'DATE', 'BOOLEAN'])
  expect([table.rows, table.failed]).toEqual([VALUES, { peso: 1, dia: 1 }])
  expect(table.rejects).toMatchObject([
    { line: 3, column: 'peso', text: 'EA' },
    { line: 3, column: 'dia', text: '********' },
  ])
})

test.each([
  [false, 4],
  [false, 6],
  [true, 5],
])('a DBC with coded literals %s and dictionary %d holds every record', async (codedLiterals, dictionaryBits) => {
  const fields = [
    { name: 'CODE', type: 'C', width: 7 },
    { name: 'TEXT', type: 'C', width: 30 },
  ]
  // Every letter of the code page, repeats at all distances, and more than the decompressor's buffers hold.
  const letter = (row) => String.fromCharCode(0xa1 + (row % 95), 0x21 + ((row * 7) % 94))
  const rows = Array.from({ length: 30_000 }, (_, row) => [
    (Math.imul(row, 0x9e3779b1) >>> 0).toString(36),
    `${letter(row)}${row}`.repeat(1 + (row % 4)),
  ])
  const bytes = dbcBytes(dbfBytes(fields, rows), { codedLiterals, dictionaryBits })
  const table = await convert(bytes, { ...asDbc, rowGroupBytes: 200_000, read: { encoding: 'windows-1252' } })
  expect(JSON.stringify(table.rows) === JSON.stringify(rows)).toBe(true)
})

test('one record, with no terminator after the fields', async () => {
  const bytes = dbfBytes(FIELDS, ROWS.slice(0, 1)).fill(0, HEADER_BYTES - 1, HEADER_BYTES)
  expect((await convert(dbcBytes(bytes), asDbc)).rows).toEqual(VALUES.slice(0, 1))
  const without = Buffer.concat([bytes.subarray(0, HEADER_BYTES - 1), bytes.subarray(HEADER_BYTES)])
  without.writeUInt16LE(HEADER_BYTES - 1, 8)
  expect((await convert(dbcBytes(without), asDbc)).rows).toEqual(VALUES.slice(0, 1))
})

test('no records give an empty Parquet with its columns', async () => {
  const table = await convert(dbcBytes(dbfBytes(FIELDS, [])), asDbc)
  expect([table.names, table.rows]).toEqual([['nome', 'peso', 'valor', 'dia', 'vivo'], []])
})

test('a deleted record is dropped and counted, and later records keep their numbers', async () => {
  const table = await convert(dbf().fill('*', HEADER_BYTES, HEADER_BYTES + 1), asDbf)
  expect(table.rows).toEqual(VALUES.slice(1))
  expect(table.counts).toEqual({ read: 3, written: 2, rejected: 0, dropped: { deleted_record: 1 } })
  expect(table.rejects[0].line).toBe(3)
})

test('live records may be flagged with a zero', async () => {
  const bytes = dbf()
  for (const at of ROWS.keys()) bytes[HEADER_BYTES + at * RECORD_BYTES] = 0
  expect((await convert(bytes, asDbf)).rows).toEqual(VALUES)
})

test('a DOS code page is recognised', async () => {
  const row = [iconv.encode('Conceição', 'cp850').toString('latin1')]
  expect((await convert(dbfBytes(FIELDS.slice(0, 1), [row]), asDbf)).rows).toEqual([['Conceição']])
})

test("a contract's decimal comma is for text, not for the DBF's own numbers", async () => {
  const fields = [FIELDS[2], { name: 'TEXTO', type: 'C', width: 8 }]
  const patterns = [{ match: ['*'], type: 'decimal(9,3)', thousands: true }]
  const contract = contractOf([], { patterns, decimalMark: ',' })
  const { rows } = await convert(dbfBytes(fields, [['1.250', '1.250']]), { ...asDbf, contract })
  expect(rows).toEqual([['1.250', '1250.000']])
})

test('damage is refused by name and cause', async () => {
  const withCount = (records) => dbf().fill(records, 4, 5)
  const lastRecord = HEADER_BYTES + 2 * RECORD_BYTES
  const inTextMode = Buffer.from(dbf().toString('latin1').replace('\nSilva', '\r\nSilva'), 'latin1')
  const cases = [
    [dbcBytes(dbf()).subarray(0, -12), asDbc, 'truncated-source: table.dbc: expected 3 records, found 2'],
    [flipped(dbcBytes(dbf()), HEADER_BYTES), asDbc, 'corrupt-source: table.dbc fails its CRC-32 check'],
    [dbcBytes(withCount(4)), asDbc, 'expected 4 records, found 3'],
    [dbcBytes(withCount(2)), asDbc, 'declares 2 records, but it holds 3'],
    [withCount(0), asDbf, 'declares 0 records, but it holds 3'],
    [dbf().fill(13, 48, 49), asDbf, 'its fields add up to 33 bytes, but its records have 32'],
    [dbf().fill('M', 43, 44), asDbf, 'unsupported-format: table.dbf: the field NOME has the DBF type "M"'],
    [dbf().fill(0, lastRecord), asDbf, 'record 3 has only zero bytes'],
    [dbf().fill(0, HEADER_BYTES), asDbf, 'record 1 has only zero bytes'],
    [dbf().fill(0, HEADER_BYTES, HEADER_BYTES + 8), asDbc, 'record 1 does not start where its header says'],
    [withCount(0).subarray(0, HEADER_BYTES + 20), asDbc, 'corrupt-source: table.dbc'],
    [inTextMode, asDbf, 'record 2 does not start where its header says'],
  ]
  for (const [bytes, options, cause] of cases) expect(await refusal(bytes, options)).toContain(cause)
})

test('a zeroed record is refused wherever a read cuts it, also among records that are flagged with a zero', async () => {
  const count = 8200
  const whole = dbfBytes(FIELDS, Array(count).fill(ROWS[0]))
  const startOf = (record) => HEADER_BYTES + (record - 1) * RECORD_BYTES
  for (let record = 1; record <= count; record++) whole[startOf(record)] = 0
  expect((await convert(whole, asDbf)).rows).toHaveLength(count)
  // The first read takes 256 kB.
  const cut = Math.ceil((2 ** 18 - HEADER_BYTES) / RECORD_BYTES)
  for (const record of [cut - 1, cut, cut + 1]) {
    const damaged = Buffer.from(whole).fill(0, startOf(record), startOf(record + 1))
    expect((await refusal(damaged, asDbf)).replaceAll(',', '')).toContain(`record ${record} has only zero bytes`)
  }
})

/** Converts each under its own name, and returns those that were accepted. */
async function accepted(contents, extension) {
  const dir = tempDir()
  const paths = contents.map((bytes, index) => put(dir, `file${index}.${extension}`, bytes))
  const writer = new LakeWriter({ lakeDir: `${dir}/lake`, sourceId: 'test', datasetId: 'table', alias: 't' })
  const outcomes = await writer.writeFiles(paths)
  expect(outcomes.filter(({ error }) => error && !/-source$|^unsupported-format$/.test(error.code))).toEqual([])
  const converted = outcomes.filter(({ kind }) => kind === 'converted')
  expect(filesUnder(dir).filter((path) => path.endsWith('.parquet')).length).toBe(converted.length)
  return converted.map(({ file, rows }) => [paths.indexOf(file), rows.written])
}

test('a file that is cut at any point is refused, unless only its end mark is lost', async () => {
  const cuts = (bytes) => Array.from({ length: bytes.length + 1 }, (_, length) => bytes.subarray(0, length))
  const [plain, packed] = [dbf(), dbcBytes(dbf())]
  expect(await accepted(cuts(plain), 'dbf')).toEqual([
    [plain.length - 1, 3],
    [plain.length, 3],
  ])
  expect(await accepted(cuts(packed), 'dbc')).toEqual([[packed.length, 3]])
})

test('a DBC with a flipped bit in any byte is refused, or still holds the same bytes', async () => {
  const packed = dbcBytes(dbf())
  const damaged = Array.from({ length: packed.length - 1 }, (_, at) => flipped(packed, at, at % 8))
  // A copy from another distance can find equal bytes there.
  const harmless = await accepted(damaged, 'dbc')
  expect(harmless.length).toBeLessThan(5)
  for (const [index] of harmless) expect((await convert(damaged[index], asDbc)).rows).toEqual(VALUES)
})
