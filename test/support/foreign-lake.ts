// Lakes as another tool writes them: DuckDB makes the Parquets, and only the standard's keys are in their footers.
import { createHash } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DuckDBInstance } from '@duckdb/node-api'
import { put } from './workspace.js'

export const sha256 = (content) => createHash('sha256').update(content).digest('hex')
const literal = (text) => `'${String(text).replaceAll("'", "''")}'`
const connection = await (await DuckDBInstance.create()).connect()

/** Runs statements, and returns the last one's rows with 64-bit numbers as text. */
export async function sql(statements) {
  return (await connection.runAndReadAll(statements)).getRowObjectsJson()
}

/** `write(path, query, keys)` adds a Parquet. A key's name gets the standard's prefix, and undefined leaves it out. */
export function foreignDataset(lake, name, partitionTypes = {}) {
  const [source_id, dataset_id] = name.split('/')
  const dir = join(lake, name)
  const descriptor = { source_id, dataset_id, alias: 'data', partition_keys: Object.keys(partitionTypes) }
  put(dir, '_dataset.json', JSON.stringify({ ...descriptor, partition_types: partitionTypes }))
  async function write(path, query = 'SELECT 1 AS x', keys = {}) {
    const footer = {
      'lake.layout_version': '1',
      source_id,
      dataset_id,
      file_key: /([^/]*?)(-\d{3})?\.parquet$/.exec(path)[1],
      converted_at: '2026-01-01T00:00:00+00:00',
      ...keys,
    }
    const pairs = Object.entries(footer)
      .filter(([, value]) => value !== undefined)
      .map(
        ([key, value]) => `'quantilica.${key}': ${literal(typeof value === 'string' ? value : JSON.stringify(value))}`,
      )
    const target = join(dir, path)
    mkdirSync(dirname(target), { recursive: true })
    await sql(`COPY (${query}) TO ${literal(target)} (FORMAT parquet, COMPRESSION zstd, KV_METADATA {${pairs}})`)
    return target
  }
  return { dir, write }
}
