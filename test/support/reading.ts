// Converts one file through LakeWriter, and reads back all that it left with readers that are not ours.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DuckDBInstance } from '@duckdb/node-api'
import { parquetMetadata } from 'hyparquet'
import { expect } from 'vitest'
import { LakeWriter, readRejects } from '../../dist/index.js'
import { filesUnder, put, tempDir } from './workspace.js'

const duckdb = await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect()

export const sql = async (text, values?) => (await duckdb.runAndReadAll(text, values)).getRows()
export const latin1 = (text) => Buffer.from(text, 'latin1')
export const contractOf = (fields, rest = {}) => ({ id: 'table', version: 1, fields, ...rest })

/** LAGOA_SEED and LAGOA_RUNS turn a property test into a longer search. */
export const runs = (usual) => ({
  seed: Number(process.env.LAGOA_SEED ?? 1),
  numRuns: Number(process.env.LAGOA_RUNS ?? usual),
})

export const arrayBufferOf = (path) => new Uint8Array(readFileSync(path)).buffer

function footerOf(path) {
  const { key_value_metadata: pairs, row_groups: groups } = parquetMetadata(arrayBufferOf(path))
  return { footer: Object.fromEntries(pairs.map(({ key, value }) => [key, value])), rowGroups: groups.length }
}

async function write(content, { name = 'table.csv', read = undefined, parser = undefined, ...options }) {
  const dir = tempDir()
  const lakeDir = join(dir, 'lake')
  if (parser) process.env.LAGOA_PARSER = parser
  try {
    const writer = new LakeWriter({ lakeDir, sourceId: 'test', datasetId: 'table', alias: 't', threads: 1, ...options })
    const input = put(dir, name, content)
    return { input, datasetDir: writer.datasetDir, outcome: await writer.writeFile(input, { read }) }
  } catch (error) {
    expect(existsSync(lakeDir) ? filesUnder(lakeDir).filter((path) => path.endsWith('.parquet')) : []).toEqual([])
    throw error
  } finally {
    delete process.env.LAGOA_PARSER
  }
}

/** `rows` holds each value as DuckDB prints it. A file that is refused must leave no Parquet. */
export async function convert(content, options = {}) {
  const { input, datasetDir, outcome } = await write(content, options)
  const path = join(datasetDir, outcome.outputs[0])
  const described = await sql('DESCRIBE FROM read_parquet($1)', [path])
  const rows = await sql('SELECT COLUMNS(*)::VARCHAR FROM read_parquet($1)', [path])
  const rejects = []
  for await (const reject of readRejects(datasetDir)) rejects.push(reject)
  const { read, written, rejected, dropped } = outcome.rows
  expect(read).toBe(Object.values(dropped).reduce((sum, count) => sum + count, written + rejected))
  if (outcome.outputs.length === 1) expect(rows.length).toBe(written)
  return {
    ...footerOf(path),
    input,
    path,
    rows,
    rejects,
    names: described.map(([name]) => name),
    types: described.map(([, type]) => type),
    outputs: outcome.outputs,
    counts: outcome.rows,
    failed: outcome.failedValues,
    warnings: outcome.warnings,
    warned: outcome.warnings.map(({ kind }) => kind),
  }
}

/** The code and message with which a file is refused. */
export async function refusal(content, options = {}) {
  return write(content, options).then(
    ({ outcome }) => `accepted: ${JSON.stringify(outcome.rows)}`,
    (error) => `${error.code}: ${error.message}`,
  )
}
