import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { yazlZip } from '../support/archives.js'
import { runPython, testWith } from '../support/outside.js'
import { contractOf, convert, refusal, sql } from '../support/reading.js'
import { tempDir } from '../support/workspace.js'

async function parquetOf(query) {
  const path = join(tempDir(), 'a.parquet')
  await sql(`COPY (${query}) TO '${path}'`)
  return readFileSync(path)
}

function byPyArrow(columns) {
  const path = join(tempDir(), 'a.parquet')
  runPython(
    `import sys, decimal, pyarrow as pa, pyarrow.parquet as pq\npq.write_table(pa.table(${columns}), sys.argv[1])`,
    path,
  )
  return readFileSync(path)
}

test('a Parquet keeps its types and values, under any name and inside a zip', async () => {
  const bytes = await parquetOf(`SELECT '007' AS "a ""b", '' AS empty, 9007199254740993 AS n, 1.10::DECIMAL(30,2) AS v,
    DATE '2024-02-29' AS d, true AS b, 0.1::FLOAT AS f, [1, NULL] AS l, {'x': 12345678901234567890.12} AS s, INTERVAL 2 DAY AS i`)
  const scratchDir = tempDir()
  for (const [name, content] of [
    ["uf=SP/it's [1]*.bin", bytes],
    ['a.zip', await yazlZip({ 'a.parquet': bytes })],
  ]) {
    const { types, rows } = await convert(content, { name, scratchDir })
    expect(types.join(' ')).toBe('VARCHAR VARCHAR BIGINT DECIMAL(30,2) DATE BOOLEAN FLOAT VARCHAR VARCHAR VARCHAR')
    expect(rows).toEqual([
      [
        '007',
        '',
        '9007199254740993',
        '1.10',
        '2024-02-29',
        'true',
        '0.1',
        '[1,null]',
        '{"x":12345678901234567890.12}',
        '2 days',
      ],
    ])
  }
  expect(readdirSync(scratchDir)).toEqual([])
})

test('a contract casts it, and counts what fails', async () => {
  const contract = contractOf([{ name: 'n', type: 'int8' }])
  const table = await convert(await parquetOf('SELECT unnest([1, 300]) AS n'), { contract })
  expect([table.rows, table.failed]).toEqual([[['1'], [null]], { n: 1 }])
})

test('a damaged Parquet is refused, as is one where text is expected', async () => {
  const bytes = await parquetOf('SELECT md5(range::VARCHAR) AS a FROM range(5000)')
  expect(await refusal(bytes.subarray(0, -10))).toMatch(/^truncated-source/)
  expect(await refusal(Buffer.from(bytes).fill(0xff, 6, 200))).toMatch(/^corrupt-source: table.csv/)
  expect(await refusal(bytes, { read: { formats: ['delimited'] } })).toMatch(/^unsupported-format/)
})

testWith('python')('a codec or an encoding that is not read is called unsupported, and not damaged', async () => {
  const written = (options) =>
    Buffer.from(
      runPython(`import io, json, pyarrow as pa, pyarrow.parquet as pq
out = io.BytesIO(); pq.write_table(pa.table({'a': [1, 2]}), out, use_dictionary=False, ${options}); print(json.dumps(out.getvalue().hex()))`),
      'hex',
    )
  // PyArrow only writes the newer LZ4, whose number in the footer is 7.
  const oldLz4 = Buffer.from(written("compression='lz4'").toString('hex').replace('150e16', '150a16'), 'hex')
  for (const bytes of [oldLz4, written("column_encoding='BYTE_STREAM_SPLIT'")])
    expect(await refusal(bytes)).toMatch(/^unsupported-format/)
})

testWith('python')("PyArrow's types arrive whole, or with a word about what is lost", async () => {
  const table = await convert(
    byPyArrow(`{'n': pa.nulls(1), 'd': pa.array(['x']).dictionary_encode(), 't': pa.array([1000], pa.timestamp('ns')),
      'm': pa.array([[('k', 1)]], pa.map_(pa.string(), pa.int8()))}`),
  )
  expect([table.rows, table.warned]).toEqual([[[null, 'x', '1970-01-01 00:00:00.000001', '{"k":1}']], []])
  expect(await refusal(byPyArrow("{'t': pa.array([1], pa.timestamp('ns'))}"))).toMatch(
    /^unsupported-format: .*cannot hold exactly/,
  )
  expect(await refusal(byPyArrow("{'v': pa.array([decimal.Decimal(1)], pa.decimal256(50, 2))}"))).toMatch(
    /more than 38 digits/,
  )
  expect((await convert(byPyArrow("{'t': pa.array([1], pa.timestamp('ns', 'UTC'))}"))).warnings[0].message).toContain(
    'nanoseconds',
  )
})

test('a GeoParquet keeps its metadata, or says that it did not', async () => {
  const named = async (name) => convert(await parquetOf(`SELECT 'POINT(1 2)'::GEOMETRY AS ${name}`))
  expect(JSON.parse((await named('geom_wkb')).footer.geo).primary_column).toBe('geom_wkb')
  const other = await named('geometry')
  expect([other.types, other.warned]).toEqual([['BLOB'], ['doubtful-crs']])
})
