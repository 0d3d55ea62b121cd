// What is read back from a column chunk is what was written, in each of the writer's encodings.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { boundsIn, countValues } from '../../lib/tables/columnar/chunk-values.js'
import { readFooter } from '../../lib/tables/columnar/footer-reader.js'
import { PageEncoding } from '../../lib/tables/columnar/parquet-types.js'
import { filesUnder, lagoa, put, tempDir } from '../support/workspace.js'

const ROWS = 30_000
const scatter = (row, range) => (Math.imul(row + 1, 0x9e3779b1) >>> 1) % range
const moment = (seconds) => new Date(1000 * seconds).toISOString().slice(0, 19).replace('T', ' ')

const COLUMNS = {
  constant: () => 'x',
  runs: (row) => `run ${row >> 7}`,
  codes: (row) => (row % 7 === 0 ? '' : `code ${scatter(row, 700)}`),
  unique_text: (row) => (row % 5 === 0 ? '' : `text ${row}`),
  few_numbers: (row) => String(scatter(row, 5) - 2),
  near_numbers: (row) => (row % 11 === 0 ? '' : String(scatter(row, 2 ** 30) - 2 ** 29)),
  far_numbers: (row) => String((scatter(row, 2 ** 20) - 2 ** 19) * 2 ** 20),
  day: (row) => moment(86_400 * (scatter(row, 40_000) - 20_000)).slice(0, 10),
  moment: (row) => moment(scatter(row, 2 ** 30) - 2 ** 28),
}

test('values and bounds are counted as they were written', () => {
  const dir = tempDir()
  const rows = Array.from({ length: ROWS }, (_, row) => Object.values(COLUMNS).map((make) => make(row)))
  const csv = put(dir, 't.csv', [Object.keys(COLUMNS), ...rows].map((cells) => `${cells.join(';')}\n`).join(''))
  const lake = join(dir, 'lake')
  expect(lagoa(['ingest', csv, '--lake', lake]).status).toBe(0)
  const path = join(
    lake,
    filesUnder(lake).find((each) => each.endsWith('.parquet')),
  )
  const [footer, bytes] = [readFooter(path), readFileSync(path)]
  let [start, encodings] = [0, 0]
  for (const group of footer.rowGroups()) {
    for (const [at, { name, type }] of footer.columns.entries()) {
      const stored = group.chunks[at]
      const pages = () => bytes.subarray(stored.offset, stored.offset + stored.bytes)
      const chunk = { type, rows: group.rows, statistics: stored.statistics, pages }
      const expected = new Map()
      for (const cells of rows.slice(start, start + group.rows)) {
        const value = name === 'moment' ? cells[at].slice(0, 10) : cells[at]
        if (value !== '') expected.set(value, (expected.get(value) ?? 0) + 1)
      }
      expect([...countValues(chunk)].sort().join(), name).toBe([...expected].sort().join())
      const values = [...expected.keys()].sort(name.endsWith('numbers') ? (a, b) => a - b : undefined)
      expect(boundsIn(chunk), name).toEqual([values[0], values.at(-1)])
      encodings |= stored.encodings
    }
    start += group.rows
  }
  expect(start).toBe(ROWS)
  for (const encoding of Object.values(PageEncoding)) expect(encodings & (1 << encoding)).not.toBe(0)
})
