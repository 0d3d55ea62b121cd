import { join } from 'node:path'
import { expect } from 'vitest'
import { ingest, queryLake } from '../../dist/index.js'
import { put, tempDir } from './workspace.js'

/** A user's folder with a lake in it. */
export function desk() {
  const dir = tempDir()
  const lakeDir = join(dir, 'lake')
  async function rows(sql = 'FROM bronze_t') {
    const found = []
    for await (const batch of queryLake(sql, { lakeDir })) found.push(...batch.rows)
    return found
  }
  /** Writes the files, ingests them into `bronze/t` and expects that to work. */
  async function add(files, options = {}) {
    const paths = Object.entries(files).map(([name, content]) => put(dir, name, content))
    const report = await ingest(paths, { lakeDir, to: 'bronze/t', ...options })
    const [dataset] = report.datasets
    expect(dataset.outcomes.filter(({ kind }) => kind === 'failed')).toEqual([])
    const warnings = [...dataset.warnings, ...dataset.outcomes.flatMap((outcome) => outcome.warnings ?? [])]
    const types = Object.fromEntries(dataset.schema.columns.map((column) => [column.name, column.target_type]))
    return { ...dataset, report, warnings, types, kinds: warnings.map(({ kind }) => kind) }
  }
  return { dir, lakeDir, rows, add, file: (name, content) => put(dir, name, content) }
}
