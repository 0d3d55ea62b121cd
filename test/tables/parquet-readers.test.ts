// Statistics let a reader skip a row group, so a wrong one loses rows only under a filter.
import { join } from 'node:path'
import { parquetMetadata, parquetQuery, parquetReadObjects } from 'hyparquet'
import { compressors } from 'hyparquet-compressors'
import { expect, test } from 'vitest'
import { LakeWriter } from '../../dist/index.js'
import { runPython, testWith } from '../support/outside.js'
import { arrayBufferOf, contractOf, convert } from '../support/reading.js'
import { put, tempDir } from '../support/workspace.js'

const limitsOf = (bits) => {
  const half = 1n << BigInt(bits - 1)
  return [
    [`int${bits}`, [-half, -1, 0, 1, half - 1n].map(String)],
    [`uint${bits}`, [0, 1, half - 1n, half, 2n * half - 1n].map(String)],
  ]
}
const LONG = 'x'.repeat(63)
const NINES = '9'.repeat(28)
const COLUMNS = [
  ...[8, 16, 32, 64].flatMap(limitsOf),
  ['decimal(9,2)', ['-9999999.99', '-0.01', '0.00', '1.28', '9999999.99']],
  ['decimal(18,4)', ['-99999999999999.9999', '-2.5600', '0.0000', '0.0128', '99999999999999.9999']],
  [
    'decimal(38,10)',
    [`-${NINES}.9999999999`, '-0.0000000001', '0.0000000000', '922337203.6854775808', `${NINES}.0000000000`],
  ],
  ['float', ['-1.5', '-0.25', '0', '0.5', '16777216']],
  ['double', ['-1e300', '-0.1', '0', '5e-324', '1e300']],
  ['boolean', ['false', 'false', 'true', 'true', 'true']],
  ['date', ['0001-01-01', '1969-12-31', '1970-01-01', '2024-02-29', '9999-12-31']],
  ['time', ['00:00:00', '00:00:00.000001', '12:00:00', '23:00:00', '23:59:59.999999']],
  [
    'timestamp',
    [
      '1900-01-01 00:00:00',
      '1969-12-31 23:59:59.999999',
      '1970-01-01 00:00:00',
      '2024-01-01 10:00:00.807126',
      '2200-01-01 00:00:00',
    ],
  ],
  [
    'timestamptz',
    ['1900-01-01', '1969-12-31', '1970-01-01', '2024-01-01', '2200-01-01'].map((day) => `${day} 10:00:00+00:00`),
  ],
  ['text', ['A', 'Zebra', 'a', 'Águia', '😀']],
  ['text', [`${LONG}a`, `${LONG}aa`, `${LONG}éa`, `${LONG}éb`, 'é'.repeat(40)]],
  ['binary', ['A', 'Z', 'a', 'y'.repeat(70), 'é']],
]
// Each run is about a row group: nulls alone, one value alone, neighbours, and all of them.
const RUNS = [[null], [0], [1], [2], [3], [4], [0, 1], [1, 2, null], [2, 3], [3, 4], [0, 1, 2, 3, 4]]
const PICKS = RUNS.flatMap((run) => Array.from({ length: 12 }, (_, at) => run[at % run.length]))

function everyType() {
  const fields = COLUMNS.map(([type], at) => ({ name: `c${at}`, type }))
  const cells = (pick) => COLUMNS.map(([, values]) => values[pick] ?? '').join(',')
  const text = [
    `${fields.map(({ name }) => name)},pad`,
    ...PICKS.map((pick) => `${cells(pick)},`.padEnd(700, 'p')),
  ].join('\n')
  return convert(text, { contract: contractOf(fields), rowGroupBytes: 4500 })
}

const COMPARE = `
import datetime as dt, decimal, json, operator, sys
import duckdb, polars as pl, pyarrow as pa, pyarrow.compute as pc, pyarrow.parquet as pq
path, columns, picks = json.load(open(sys.argv[1]))
PARSERS = {'int': int, 'uint': int, 'decimal': decimal.Decimal, 'float': float, 'double': float, 'text': str,
  'binary': str.encode, 'boolean': lambda text: text == 'true', 'date': dt.date.fromisoformat,
  'time': dt.time.fromisoformat, 'timestamp': dt.datetime.fromisoformat, 'timestamptz': dt.datetime.fromisoformat}
SIGNS = {'=': operator.eq, '<': operator.lt, '>': operator.gt}
wrong, checks = [], 0
def check(what, found, expected):
    global checks
    checks += 1
    if found != expected: wrong.append(f'{what}: {found!r:.80} is not {expected!r:.80}')
arrow, frame, duck = pq.read_table(path), pl.read_parquet(path), pa.table(duckdb.read_parquet(path))
coded = pq.read_table(path, read_dictionary=arrow.column_names)
coded.validate(full=True)
for at, (kind, texts) in enumerate(columns):
    name, values = f'c{at}', [PARSERS[kind.rstrip('0123456789(,)')](text) for text in texts]
    cells = [None if pick is None else values[pick] for pick in picks]
    for reader, table in dict(pyarrow=arrow, dictionary=coded, duckdb=duck, polars=frame.to_arrow()).items():
        check(f'{reader} {kind}', table[name].to_pylist(), cells)
    def compare(what, expected, where, by_polars, by_arrow):
        check(f'duckdb {what}', duckdb.read_parquet(path).filter(where).count('*').fetchone()[0], expected)
        # Polars gets a filter on a scan of times wrong, in PyArrow's own files too.
        scan = frame.lazy() if kind == 'time' else pl.scan_parquet(path)
        check(f'polars {what}', scan.filter(by_polars).select(name).collect().height, expected)
        check(f'pyarrow {what}', pq.read_table(path, columns=[name], filters=by_arrow).num_rows, expected)
    compare(f'{kind} is null', cells.count(None), f'{name} IS NULL', pl.col(name).is_null(), pc.field(name).is_null())
    for text, value, sign in [*zip(texts, values, '====='), (texts[1], values[1], '<'), (texts[3], values[3], '>')]:
        holds = SIGNS[sign]
        sql_type = {'text': 'varchar', 'binary': 'blob'}.get(kind, str(duckdb.read_parquet(path).types[at]))
        literal = f"encode('{text}')" if kind == 'binary' else f"'{text}'::{sql_type}"
        scalar = pa.scalar(value, arrow[name].type)
        compare(f'{kind} {sign} {text}', sum(cell is not None and holds(cell, value) for cell in cells),
          f'{name} {sign} {literal}', holds(pl.col(name), pl.lit(pl.from_arrow(pa.array([scalar]))).first()
            if kind.startswith('decimal') else pl.lit(value, dtype=frame[name].dtype)), holds(pc.field(name), scalar))
print(json.dumps({'wrong': wrong, 'checks': checks}))`

testWith('python')('DuckDB, Polars and PyArrow read every type alike, whole and under filters', async () => {
  const table = await everyType()
  expect([table.failed, table.rowGroups > RUNS.length]).toEqual([{}, true])
  const request = put(tempDir(), 'request.json', JSON.stringify([table.path, COLUMNS, PICKS]))
  expect(runPython(COMPARE, request)).toEqual({ wrong: [], checks: COLUMNS.length * 28 })
})

test('hyparquet reads every type, and its filters lose no row', async () => {
  const file = arrayBufferOf((await everyType()).path)
  const micros = (value) => value
  const options = {
    file,
    compressors,
    utf8: false,
    parsers: { timestampFromMicroseconds: micros, dateFromDays: micros },
  }
  const rows = await parquetReadObjects(options)
  const epochMicros = (text) =>
    BigInt(Date.parse(`${text.slice(0, 19)}Z`)) * 1000n + BigInt(/\.(\d+)/.exec(text)?.[1] ?? 0)
  const expectedOf = (type, text) => {
    if (type === 'text') return text
    if (type === 'binary') return new Uint8Array(Buffer.from(text))
    if (type === 'boolean') return text === 'true'
    if (type === 'date') return Date.parse(text) / 86_400_000
    if (type.startsWith('time')) return epochMicros(type === 'time' ? `1970-01-01 ${text}` : text)
    // It turns decimals into floats.
    if (type.startsWith('decimal')) return expect.closeTo(Number(text), 12 - Math.log10(Math.abs(text) || 1))
    return type.endsWith('64') ? BigInt(text) : Number(text)
  }
  for (const [at, [type, texts]] of COLUMNS.entries()) {
    const name = `c${at}`
    const cells = rows.map((row) => row[name])
    expect(cells, type).toEqual(PICKS.map((pick) => (pick === null ? null : expectedOf(type, texts[pick]))))
    if (type === 'binary') continue
    for (const value of new Set(cells.filter((cell) => cell !== null))) {
      const found = await parquetQuery({ ...options, columns: [name], filter: { [name]: { $eq: value } } })
      expect(found.length, `${type} = ${value}`).toBe(cells.filter((cell) => cell === value).length)
    }
  }
})

const COUNT_FLOATS = `
import json, sys
import duckdb, polars as pl, pyarrow.compute as pc, pyarrow.parquet as pq
path, x = sys.argv[1], pl.col('x')
print(json.dumps([
  [duckdb.read_parquet(path).filter(where).count('*').fetchone()[0] for where in ["x = 'NaN'", 'x = 0', 'x < 0']],
  [pl.scan_parquet(path).filter(where).collect().height for where in [x.is_nan(), x == 0, x < 0]],
  [pq.read_table(path, filters=where).num_rows for where in [pc.field('x').is_nan(), pc.field('x') == 0, pc.field('x') < 0]]]))`

testWith('python')('NaN hides no row, and a chunk that holds one has no bounds', async () => {
  const writer = new LakeWriter({ lakeDir: tempDir(), sourceId: 'test', datasetId: 'floats', alias: 'floats' })
  const query = "SELECT unnest(['NaN', '-0.0', '0', '-inf', '1', NULL])::DOUBLE AS x"
  const path = join(writer.datasetDir, (await writer.writeSql(query, { key: 'floats' })).outputs[0])
  expect(runPython(COUNT_FLOATS, path)).toEqual(Array(3).fill([1, 2, 1]))
  const { statistics } = parquetMetadata(arrayBufferOf(path)).row_groups[0].columns[0].meta_data
  expect([statistics.min_value, statistics.max_value, statistics.null_count]).toEqual([undefined, undefined, 1n])
})
