// `lagoa ingest`, which is told nothing about its file.
import { deepStrictEqual } from 'node:assert'
import { join } from 'node:path'
import { fromCondaForge } from '../../scripts/programs.mjs'
import { pack } from '../inputs/files.mjs'
import { csvChunks, establishments } from '../inputs/tables.mjs'
import {
  atLeast,
  atMost,
  bytesUnder,
  eachFile,
  generated,
  here,
  lagoa,
  memory,
  python,
  READ,
  race,
  retire,
  run,
  times,
} from '../measure.mjs'

const ROWS = 2.5e6
const SHEET_ROWS = 500_000

const fromScratch = (dir, file) => ({
  command: lagoa('ingest', join(dir, file), '--lake', join(dir, 'lake')),
  before: () => retire(join(dir, 'lake')),
})
const query = (sql, ...flags) => run(lagoa('query', sql, ...flags))

function expectRows(pattern, rows) {
  const [{ counted }] = JSON.parse(query(`SELECT count(*) AS counted FROM '${pattern}'`, '--json'))
  if (counted !== rows) throw new Error(`${pattern} has ${counted} rows, not ${rows}`)
}

/** The two choose their own types, so each value is compared as a number where it is one, and otherwise as text. */
function expectSameText(...patterns) {
  const digest = 'sum(hash(coalesce(TRY_CAST(COLUMNS(*)::TEXT AS DOUBLE)::TEXT, trim(COLUMNS(*)::TEXT))))::TEXT'
  const [ours, theirs] = patterns.map((pattern) =>
    Object.values(JSON.parse(query(`SELECT count(*), ${digest} FROM '${pattern}'`, '--json'))[0]),
  )
  deepStrictEqual(ours, theirs)
}

const writeCsv = (dir, rows) =>
  pack(join(dir, 'table.csv'), csvChunks(establishments(), rows, { encoding: 'utf8', header: true, quoted: false }))

async function inferAndConvert({ dir: root, runs }) {
  const dir = await generated(root, 'ingest', (folder) => writeCsv(folder, ROWS))
  const theirs = join(dir, 'duckdb.parquet')
  const results = race(
    {
      Lagoa: fromScratch(dir, 'table.csv'),
      DuckDB: { command: python('sniff_duckdb', join(dir, 'table.csv'), theirs), before: () => retire(theirs) },
      'only reading': eachFile(READ, join(dir, 'table.csv')),
    },
    runs,
  )
  // The two choose different types, so only their rows can be compared.
  for (const pattern of [`${dir}/lake/**/*.parquet`, theirs]) expectRows(pattern, ROWS)
  return [
    { what: 'input', value: `${Math.round(bytesUnder(dir, '.csv') / 1e6)} MB` },
    ...times(results),
    atLeast('speed against DuckDB', results.DuckDB.seconds / results.Lagoa.seconds, 1),
    memory('peak memory', results.Lagoa.peak),
  ]
}

async function workbook({ dir: root, runs }) {
  const dir = await generated(root, 'xlsx', async (folder) => {
    await writeCsv(folder, SHEET_ROWS)
    run(lagoa('ingest', join(folder, 'table.csv'), '--lake', join(folder, 'source')))
    query('FROM bronze_table', '--lake', join(folder, 'source'), '--out', join(folder, 'table.xlsx'))
  })
  const theirs = join(dir, 'polars.parquet')
  // calamine has no build for the Python of the other peers.
  const program = fromCondaForge('calamine', 'bin/python', 'python=3.11', 'polars', 'pyarrow', 'fastexcel')
  const command = [program, here('peers/with_calamine.py'), join(dir, 'table.xlsx'), theirs]
  const results = race(
    {
      Lagoa: fromScratch(dir, 'table.xlsx'),
      Polars: { command, before: () => retire(theirs) },
      'only unpacking': { command: [program, '-m', 'zipfile', '-t', join(dir, 'table.xlsx')] },
    },
    runs,
  )
  expectSameText(`${dir}/lake/**/*.parquet`, theirs)
  return [
    { what: 'input', value: `${Math.round(bytesUnder(dir, '.xlsx') / 1e6)} MB` },
    ...times(results),
    atLeast('speed against Polars with calamine', results.Polars.seconds / results.Lagoa.seconds, 1),
    memory('peak memory', results.Lagoa.peak),
  ]
}

async function smallQuery({ dir: root, runs }) {
  const dir = await generated(root, 'query', async (folder) => {
    await writeCsv(folder, 100_000)
    run(lagoa('ingest', join(folder, 'table.csv'), '--lake', join(folder, 'lake')))
  })
  const sql = 'SELECT uf, count(*) AS n FROM bronze_table GROUP BY ALL ORDER BY ALL'
  const ours = lagoa('query', sql, '--lake', join(dir, 'lake'), '--json')
  const theirs = python('small_query', join(dir, 'lake/bronze/table'), sql)
  deepStrictEqual(JSON.parse(run(ours)), JSON.parse(run(theirs)))
  const results = race(
    { Lagoa: { command: ours }, Python: { command: theirs }, 'node -e 0': { command: [process.execPath, '-e', '0'] } },
    5 * runs,
  )
  return [
    ...times(results),
    atMost("time against Python's DuckDB", results.Lagoa.seconds / results.Python.seconds, 1.5),
  ]
}

export const ingests = [
  { name: 'ingest', title: 'Whole-file inference and ingest of a CSV, 2.5M rows × 30', measure: inferAndConvert },
  { name: 'xlsx', title: 'Ingest of a workbook, 500,000 rows × 30', measure: workbook },
  { name: 'query', title: 'A small aggregate, of 100,000 rows', measure: smallQuery },
]
