// Where the kernel's shortcuts change course: key lengths, dictionary sizes, delta blocks, windows and read buffers.
import { parquetMetadata, parquetReadObjects } from 'hyparquet'
import { compressors } from 'hyparquet-compressors'
import { expect, test } from 'vitest'
import { Kernel } from '../../lib/tables/columnar/kernel.js'
import { dbcBytes, dbfBytes } from '../../lib/tables/formats/dbf/generate.js'
import { runPython, testWith } from '../support/outside.js'
import { arrayBufferOf, contractOf, convert, refusal, runs } from '../support/reading.js'
import { zipOf } from '../support/sources.js'
import { put, tempDir } from '../support/workspace.js'

const times = (length, make) => Array.from({ length }, (_, at) => make(at))
const csvOf = (names, rows, newline = '\n') => [names, ...rows].map((row) => row.join(';') + newline).join('')
const chunksOf = (path) => parquetMetadata(arrayBufferOf(path)).row_groups.map(({ columns }) => columns)

function randomBelow() {
  let state = runs(1).seed
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * limit)
  }
}

/** `toEqual` takes seconds on this many rows. */
function expectRows(found, expected) {
  const at = expected.findIndex((row, index) => JSON.stringify(row) !== JSON.stringify(found[index]))
  expect([found.length, at, found[at]]).toEqual([expected.length, -1, expected[at]])
}

test('values that differ in one byte, or only in length or NULs, keep apart, in runs and mixed', async () => {
  const below = randomBelow()
  const values = times(35, (length) => [
    'a'.repeat(length),
    '\0'.repeat(length),
    `${'a'.repeat(length)}\0`,
    // The byte that follows a short key holds its length.
    `${'a'.repeat(13)}${String.fromCharCode(14 + (length % 2))}`,
    ...times(length, (at) => `${'a'.repeat(at)}b${'a'.repeat(length - at - 1)}`),
  ]).flat()
  const near = values.filter((value) => value.length >= 12 && value.length <= 15)
  const rows = times(20_000, (row) => [
    `row ${row}`,
    values[below(values.length)],
    near[below(near.length)],
    near[Math.floor(row / 700)],
    row % 512 === 511 ? 'a'.repeat(14) : 'a'.repeat(13),
    `${'a'.repeat(13)}${below(3)}`,
  ])
  const contract = contractOf(['id', 'all', 'raw'].map((name) => ({ name, type: name === 'raw' ? 'binary' : 'text' })))
  const table = await convert(csvOf(['id', 'all', 'raw', 'runs', 'last', 'tail'], rows), { contract })
  const asBlob = (text) => text.replace(/[^ -~]/g, (byte) => `\\x0${byte.charCodeAt(0).toString(16).toUpperCase()}`)
  const stored = (text, column) => (column === 2 ? asBlob(text) : text.replaceAll('\0', '')) || null
  expectRows(
    table.rows,
    rows.map((row) => row.map(stored)),
  )
})

test('a dictionary holds 65,535 values, and one more makes the column plain', async () => {
  const sizes = [512, 513, 4096, 4097, 65_535, 65_536]
  const rows = times(2 * 65_536, (row) => sizes.map((size) => ((row >> 1) % size).toString(36)))
  // Blocks are sized by the first rows.
  for (const row of rows.slice(0, 40)) row[0] = 'x'.repeat(40)
  const table = await convert(csvOf([...'abcdef'], rows))
  expectRows(table.rows, rows)
  const distinct = chunksOf(table.path).map((group) => group.map((chunk) => chunk.meta_data.statistics.distinct_count))
  expect(distinct).toEqual([[513n, 513n, 4096n, 4097n, 65_535n, undefined]])
})

const READ_INTEGERS = `
import json, sys
import duckdb, polars as pl, pyarrow as pa, pyarrow.parquet as pq
wrong = []
for path, csv in json.load(open(sys.argv[1])):
    arrow = pq.read_table(path)
    expected = pl.read_csv(csv, separator=';', infer_schema=False).cast(pl.Int64)
    for reader, frame in dict(pyarrow=pl.from_arrow(arrow), polars=pl.read_parquet(path), duckdb=duckdb.read_parquet(path).pl()).items():
        wrong += [f'{reader} {name} of {len(frame)}' for name in expected.columns if not frame[name].cast(pl.Int64).equals(expected[name])]
print(json.dumps(wrong))`

/** Columns of distinct integers, named by their type and shape, which lie as far apart as deltas allow or one further. */
function deltaColumns(count) {
  const below = randomBelow()
  const WIDEST = 2 ** 31 - 1
  const shapes = {
    rising: (at) => at,
    falling: (at) => WIDEST - 3 * at,
    swinging: (at) => (at % 2 ? WIDEST - (at >> 1) : at >> 1),
    beyond: (at) => (at % 2 ? WIDEST + 1 - (at >> 1) : at >> 1),
    widths: (at) => at + below(2 ** ((at >> 5) % 31)),
    sparse: (at) => (at % 3 === 1 ? null : below(WIDEST)),
    single: (at) => (at === count - 1 ? 7 : null),
  }
  const bases = {
    int32: [-(2n ** 31n), -(2n ** 30n), -1n],
    int64: [-(2n ** 63n), -(2n ** 30n), 2n ** 31n - 5n, 2n ** 63n - 2n ** 31n - 1n],
  }
  return Object.entries(bases).flatMap(([type, starts]) =>
    starts.flatMap((base, index) =>
      Object.entries(shapes).map(([shape, offsetAt]) => ({
        name: `${type}_${index}_${shape}`,
        type,
        values: times(count, offsetAt).map((offset) => (offset === null ? null : base + BigInt(offset))),
      })),
    ),
  )
}

async function writeIntegers(columns) {
  const rows = times(columns[0].values.length, (row) => columns.map(({ values }) => values[row] ?? ''))
  const names = columns.map(({ name }) => name)
  const contract = contractOf(columns.map(({ name, type }) => ({ name, type })))
  const table = await convert(csvOf(names, rows), { contract })
  expect(table.failed).toEqual({})
  const read = await parquetReadObjects({ file: arrayBufferOf(table.path), compressors })
  for (const { name, values } of columns)
    expect(
      read.findIndex((row, at) => String(row[name]) !== String(values[at])),
      name,
    ).toBe(-1)
  const deltas = chunksOf(table.path)[0].filter((chunk) => chunk.meta_data.encodings.includes('DELTA_BINARY_PACKED'))
  return { files: [table.path, table.input], packed: deltas.map((chunk) => chunk.meta_data.path_in_schema[0]) }
}

testWith('python')('delta-packed integers read alike in four readers, at every edge of a block', async () => {
  const files = []
  for (const count of [1, 2, 32, 33, 34, 128, 129, 130, 257, 1100]) {
    const written = await writeIntegers(deltaColumns(count))
    files.push(written.files)
    if (count === 1) continue
    expect(written.packed).toEqual(expect.arrayContaining(['int32_0_swinging', 'int64_3_swinging']))
    expect(written.packed.filter((name) => name.endsWith('beyond'))).toEqual([])
  }
  // The first page is packed, and the second lies too far apart. Long first rows keep both in one row group.
  const paged = times(140_000, (row) => (row < 40 || row === 139_990 ? 10n ** 18n + BigInt(row) : null))
  const values = paged.map((value, row) => (row < 40 ? null : (value ?? BigInt(-row))))
  const padding = paged.map((value, row) => (row < 40 ? value : null))
  const written = await writeIntegers([
    { name: 'paged', type: 'int64', values },
    { name: 'padding', type: 'int64', values: padding },
  ])
  expect([written.packed[0], chunksOf(written.files[0]).length]).toEqual(['paged', 1])
  expect(runPython(READ_INTEGERS, put(tempDir(), 'files.json', JSON.stringify([...files, written.files])))).toEqual([])
})

/** The bytes that the kernel makes of a value, or its negative reason for a null. */
function castBy(rule, texts, read) {
  const kernel = Kernel.shared()
  return kernel.scoped(() => {
    const placed = kernel.rulePlacer({})(rule)
    return texts.map((text) => {
      const length = kernel.wasm.castCell(kernel.constant(text, 1), 0, placed)
      return length < 0 ? length : read(kernel.bytes.subarray(kernel.wasm.page.value).subarray(0, length))
    })
  })
}

test('numbers of every length, mark and padding equal exact arithmetic', () => {
  const below = randomBelow()
  const pick = (choices) => choices[below(choices.length)]
  const digits = (length) => times(length, () => pick('0001234567899')).join('')
  const blanks = () => times(pick([0, 0, 0, 1, 2, 8, 9, 17]), () => pick('    \t')).join('')
  const texts = times(4000, () => {
    const mark = pick(['', '', ',', ',', ',', '.', ',,', ' ', '/', ':'])
    return blanks() + pick(['', '', '', '-']) + digits(below(20)) + mark + digits(mark ? below(17) : 0) + blanks()
  })
  for (const [type, scale, limit] of [
    ['int64', 0, 2n ** 63n],
    ...[0, 2, 15, 16, 18].map((scale) => [`decimal(18,${scale})`, scale, 10n ** 18n]),
    ['decimal(5,2)', 2, 10n ** 5n],
  ]) {
    const expected = texts.map((text) => {
      if (text.trim() === '') return -1
      const [, sign, whole = '', fraction = ''] = /^(-?)(\d*)(?:,(\d*))?$/.exec(text.trim()) ?? []
      if (whole + fraction === '' || /[1-9]/.test(fraction.slice(scale))) return -3
      const size = BigInt(whole + fraction.padEnd(scale, '0').slice(0, scale))
      return size >= limit ? -3 : sign ? -size : size
    })
    expect(castBy({ type, decimalMark: ',' }, texts, (bytes) => bytes.readBigInt64LE())).toEqual(expected)
  }
})

test('trimming takes blanks from both ends at every length, and nothing else', () => {
  const texts = times(20, (before) =>
    times(20, (after) =>
      ['', 'a', 'a  é', '\ta \r', '\t'].map((core) => ' '.repeat(before) + core + ' '.repeat(after)),
    ),
  ).flat(2)
  expect(castBy({ type: 'text', trim: true }, texts, String)).toEqual(texts.map((text) => text.trim() || -1))
})

test('a null token made of digits is not taken for a number', () => {
  const rule = { type: 'int64', nullTokens: ['999', '0'] }
  const found = castBy(rule, ['999', ' 999 ', '9990', '0', '00', '9\x0099'], (bytes) => bytes.readBigInt64LE())
  expect(found).toEqual([-2, -2, 9990n, -2, 0n, -2])
})

test('a double made from exact numbers refuses the digits that it would round', () => {
  const kept = ['999999999999999', '-0.000123456789012345', '000012345678901234.5000', '0']
  const refused = ['9007199254740993', '0.12345678901234567', '1'.repeat(45)]
  const found = castBy({ type: 'double', exact: true }, [...kept, ...refused], (bytes) => bytes.readDoubleLE())
  expect(found).toEqual([...kept.map(Number), -3, -3, -3])
})

const WINDOW = 256 << 10

test.each(['\n', '\r\n', '\r'])('a window may end anywhere in a doubtful record (%j)', async (newline) => {
  const lines = ['1;"two', 'short ""lines""', 'more";x', '2;"open;y', '3;5" disc;z', '4;ragged', '', '5;"a;b";"c"']
  const filler = `0;${'f'.repeat(1000)};0`
  const count = Math.floor(WINDOW / (filler.length + newline.length)) - 1
  const outcomes = []
  for (let inWindow = 0; inWindow <= lines.length; inWindow++) {
    const before = [...times(count, () => filler), ...lines.slice(0, inWindow)].join(newline).length
    // The window ends with the line that holds its last byte.
    const first = `0;${'f'.repeat(WINDOW - before - 4 - newline.length)};0`
    const text = ['a;b;c', first, ...times(count, () => filler), ...lines, filler, ''].join(newline)
    const { rows, rejects, counts } = await convert(text)
    outcomes.push([rows.slice(count + 1, -1), rejects.map(({ line }) => line - count - 2), counts.read - count])
  }
  const rows = [
    ['1', ['two', 'short "lines"', 'more'].join(newline), 'x'],
    ['2', '"open', 'y'],
    ['3', '5" disc', 'z'],
    ['5', 'a;b', 'c'],
  ]
  expect(outcomes).toEqual(outcomes.map(() => [rows, [6], 8]))
})

test('a quoted field may span many windows, and a quote that never closes costs no row', async () => {
  const long = 'a "line"\n'.repeat(WINDOW / 2)
  const after = times(60_000, (row) => [String(row), 'after', 'it'])
  const text = csvOf([...'abc'], [['1', `"${long.replaceAll('"', '""')}"`, 'x'], ['2', '"open', 'y'], ...after])
  expectRows((await convert(text)).rows, [['1', long, 'x'], ['2', '"open', 'y'], ...after])
  expect(await refusal(`${csvOf([...'abc'], after)}1;2;"cut`)).toMatch(/^truncated-source: .*60002/)
})

/** A zip of one member behind other bytes, as a self-extracting one is. */
function withStub(zip) {
  const stub = Buffer.from('a stub\n')
  const directory = zip.readUInt32LE(zip.length - 6)
  zip.writeUInt32LE(stub.length, directory + 42)
  zip.writeUInt32LE(stub.length + directory, zip.length - 6)
  return Buffer.concat([stub, zip])
}

test('files of several read buffers arrive whole: UTF-16, DBF, DBC and a zip found by its end', async () => {
  const below = randomBelow()
  const rows = times(18_000, (row) => [String(row), times(40, () => below(36 ** 5).toString(36)).join('')])
  const fields = [
    { name: 'A', type: 'C', width: 6, decimals: 0 },
    { name: 'B', type: 'C', width: 200, decimals: 0 },
  ]
  const [text, dbf] = [csvOf([...'ab'], rows), dbfBytes(fields, rows)]
  const files = {
    'table.csv': Buffer.from(`\ufeff${text}`, 'utf16le'),
    'table.dbf': dbf,
    'table.dbc': dbcBytes(dbf),
    'table.zip': withStub(await zipOf({ 'table.csv': text })),
  }
  for (const [name, content] of Object.entries(files)) expectRows((await convert(content, { name })).rows, rows)
})

test('a row of group names above the header is a title, however many of them the contract knows', async () => {
  const contract = contractOf(['uf', 'ano', 'valor', 'peso', 'via'].map((name) => ({ name, type: 'text' })))
  const table = await convert('UF;Ano;Valor;;\nuf;ano;valor;peso;via\nSP;2020;1;2;3\n', { contract })
  expect([table.rows, table.counts.dropped]).toEqual([[['SP', '2020', '1', '2', '3']], { preamble: 1 }])
})

test('every column votes for the decimal mark, wherever it stands', async () => {
  const contract = contractOf([...'abc'].map((name) => ({ name, type: 'decimal(9,1)' })))
  const lost = async (text) => (await convert(`a;b;c\n${text}`, { contract })).failed
  expect(await lost('1,5;1,5;1.5\n1;1,5;1.5\n')).toEqual({ c: 2 })
  expect(await lost('1.5;1,5;1,5\n1.5;1;1,5\n')).toEqual({ a: 2 })
  expect(await lost('1,5;1;1.5\n1;1;1.5\n')).toEqual({ a: 1 })
})
