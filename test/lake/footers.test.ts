// Our own Thrift code, against other writers' footers and damaged ones, and the writer when a disk fails.
import { spawnSync } from 'node:child_process'
import fs, { readFileSync } from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { join } from 'node:path'
import { parquetMetadata } from 'hyparquet'
import { compressors } from 'hyparquet-compressors'
import { expect, test, vi } from 'vitest'
import { readFooter } from '../../lib/tables/columnar/footer-reader.js'
import { footerPartsOf, footerPieces, MAGIC, rowGroupEntry } from '../../lib/tables/columnar/footer-writer.js'
import { ParquetWriter } from '../../lib/tables/columnar/parquet-writer.js'
import { RowGroupBuilder } from '../../lib/tables/columnar/row-group-builder.js'
import { compressPage, decompressFrame } from '../../lib/tables/columnar/zstd.js'
import { runPython, testWith } from '../support/outside.js'
import { arrayBufferOf, contractOf, convert, sql } from '../support/reading.js'
import { put, tempDir } from '../support/workspace.js'

const WRITE_FOREIGN = `
import datetime as dt, json, sys
import duckdb, polars as pl, pyarrow as pa, pyarrow.parquet as pq
table = pa.table({'n': range(40), 'list': [[1, 2]] * 40, 'struct': [{'a': {'b': 'x'}, 'c': [1.5]}] * 40,
  'map': pa.array([[('k', 1)]] * 40, pa.map_(pa.string(), pa.int8())), 'ação': ['é', None] * 20,
  'at': [dt.datetime(2020, 1, 1)] * 40})
writers = dict(
  arrow=lambda path: pq.write_table(table, path, row_group_size=2, write_page_index=True, sorting_columns=[pq.SortingColumn(0)]),
  bare=lambda path: pq.write_table(table, path, write_statistics=False, use_dictionary=False, data_page_version='2.0'),
  empty=lambda path: pq.write_table(table.slice(0, 0), path),
  polars=lambda path: pl.from_arrow(table).write_parquet(path),
  duckdb=lambda path: duckdb.from_arrow(table).write_parquet(path))
found = {}
for name, write in writers.items():
    path = f'{sys.argv[1]}/{name}.parquet'
    write(path)
    meta = pq.read_metadata(path)
    describe = lambda chunk: [chunk.dictionary_page_offset or chunk.data_page_offset, chunk.total_compressed_size,
      chunk.statistics.null_count if chunk.statistics else None]
    groups = [meta.row_group(at) for at in range(meta.num_row_groups)]
    found[path] = [meta.num_rows, sorted(key.decode() for key in meta.metadata or {}),
      [[group.num_rows, [describe(group.column(at)) for at in range(group.num_columns)]] for group in groups]]
print(json.dumps(found))`

testWith('python')("other writers' footers, with nested columns, read as PyArrow reads them", () => {
  const files = Object.entries(runPython(WRITE_FOREIGN, tempDir()))
  expect(files.length).toBe(5)
  for (const [path, expected] of files) {
    for (const eager of [false, true]) {
      const { rows, keyValues, columns, rowGroups } = readFooter(path, eager)
      const describe = ({ offset, bytes, statistics }) => [offset, bytes, statistics.nulls ?? null]
      const groups = rowGroups().map((group) => [group.rows, group.chunks.map(describe)])
      expect([rows, [...keyValues.keys()].sort(), groups], path).toEqual(expected)
      expect(columns.map(({ name, type }) => `${name} ${type ?? 'other'}`).join()).toBe(
        'n int64,list other,struct other,map other,ação text,at timestamp',
      )
    }
  }
})

test('a footer with any byte damaged is refused by name, or still adds up', async () => {
  const contract = contractOf([{ name: 'at', type: 'timestamp' }])
  const good = readFileSync((await convert('at;b\n2020-01-01 00:00:00;x\n', { contract })).path)
  const start = good.length - 8 - good.readUInt32LE(good.length - 8)
  const path = put(tempDir(), 'damaged.parquet', good)
  const fd = fs.openSync(path, 'r+')
  const outcomes = new Set()
  for (let at = start; at < good.length; at++) {
    for (const byte of [0, 0xff, good[at] ^ 1, good[at] ^ 4, good[at] ^ 0x10, good[at] ^ 0x80, good[at]]) {
      fs.writeSync(fd, Buffer.of(byte), 0, 1, at)
      try {
        const { rows, dataEnd, columns, rowGroups } = readFooter(path)
        const groups = rowGroups()
        const fits = ({ offset, bytes, statistics }) => statistics && offset >= 4 && offset + bytes <= dataEnd
        const isWhole = groups.every(({ chunks }) => chunks.length >= columns.length && chunks.every(fits))
        outcomes.add(isWhole && groups.reduce((sum, group) => sum + group.rows, 0) === rows ? 'adds up' : 'wrong')
      } catch (error) {
        const isClear = /^invalid-lake .*damaged.parquet cannot be read as Parquet: (its?|a) /.test(
          `${error.code} ${error.message}`,
        )
        outcomes.add(isClear ? 'refused' : error.message)
      }
    }
  }
  fs.closeSync(fd)
  expect([...outcomes].sort()).toEqual(['adds up', 'refused'])
})

const COLUMNS = [{ name: 'a', type: 'text' }]

function nulls(rows) {
  const builder = new RowGroupBuilder(rows)
  builder.addNulls()
  return builder.finish()
}

test('counts and offsets past 2^32 are written exactly', () => {
  const [parts, group, offset] = [footerPartsOf(COLUMNS), nulls(2 ** 30 + 1), 2 ** 40 + 1]
  const entries = Array(5).fill(rowGroupEntry(parts, group, offset))
  const bytes = Buffer.concat([MAGIC, ...footerPieces(parts, 5 * group.rows, entries, new Map())])
  const path = put(tempDir(), 'large.parquet', bytes)
  const { num_rows, row_groups } = parquetMetadata(arrayBufferOf(path))
  expect([num_rows, row_groups[4].columns[0].meta_data.data_page_offset]).toEqual([5368709125n, BigInt(offset)])
  expect(readFooter(path).rows).toBe(5368709125)
})

test('a short page is a valid zstd frame at every length', () => {
  for (let length = 1; length < 1030; length++) {
    const page = Buffer.from(Array.from({ length }, (_, at) => at * length))
    const frame = Buffer.from(compressPage(page, 1))
    expect([page.equals(compressors.ZSTD(frame, length)), page.equals(decompressFrame(frame, length))]).toEqual([
      true,
      true,
    ])
  }
})

test('row groups that waited in memory survive a full disk at the first write', async () => {
  const writer = new ParquetWriter(join(tempDir(), 'a.parquet'), COLUMNS)
  writer.append(nulls(3))
  const { checkpoint } = writer
  const full = vi.spyOn(fs, 'writeSync').mockImplementation(() => {
    throw new Error('ENOSPC')
  })
  syncBuiltinESMExports()
  try {
    expect(() => writer.append({ ...nulls(1), bytes: Buffer.alloc(1 << 16) })).toThrow('ENOSPC')
  } finally {
    full.mockRestore()
    syncBuiltinESMExports()
  }
  writer.rollBack(checkpoint)
  writer.append(nulls(2))
  await writer.finish(new Map())
  expect(readFileSync(writer.path, 'latin1').slice(0, 4)).toBe('PAR1')
  expect(await sql('FROM read_parquet($1)', [writer.path])).toEqual(Array(5).fill([null]))
})

const FLUSH_MANY = `
import { openSync } from 'node:fs'
import { flush } from ${JSON.stringify(new URL('../../lib/platform/files/flush.js', import.meta.url))}
const flushes = Array.from({ length: 20 }, (_, at) => flush(openSync(String(at), 'w')).then(() => 'ok', ({ code }) => code))
console.log((await Promise.all(flushes)).filter((outcome) => outcome !== 'ok').join())`

testWith('strace')("one file's write error is reported when many are flushed together", () => {
  const cwd = tempDir()
  const failing = ['-f', '-o', 'trace', '-P', join(cwd, '7'), '-e', 'inject=fsync,sync_file_range:error=EIO']
  const node = [process.execPath, '--input-type=module', '-e', FLUSH_MANY]
  expect(spawnSync('strace', [...failing, ...node], { cwd, encoding: 'utf8' }).stdout).toBe('EIO\n')
})
