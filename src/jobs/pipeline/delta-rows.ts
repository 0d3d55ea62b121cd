// A Delta table's data files, as rows to compare with a run's files.

import type { DataFile } from '../../lake/delta/index.js'
import { loadSchema } from '../../lake/write/index.js'
import { type FileRows, fileRows } from '../ingest/index.js'

/** A table's partitions take the types that the cast in `castDir` gave their columns. */
export function dataRows(name: FileRows['name'], files: readonly DataFile[], castDir: string): FileRows {
  const parts = files.map(({ path, add }) => ({ location: path, values: add.partitionValues ?? {} }))
  const isSplit = parts.some(({ values }) => Object.keys(values).length > 0)
  const types = new Map((isSplit ? loadSchema(castDir) : [])?.map(({ name, type }) => [name, type]))
  return fileRows({ name, isNew: false }, parts, (key) => types.get(key) ?? 'text')
}
