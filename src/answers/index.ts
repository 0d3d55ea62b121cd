// The door: all that other rooms may use of this one.

export { coverageOf } from './explore/coverage.js'
export type { Axes } from './explore/coverage-counts.js'
export { originsOf } from './explore/origins.js'
export { snippetsOf } from './explore/snippets.js'
export { columnsOf, type LakeTable, tableNamed, tablesOf } from './explore/tables.js'
export { isBeingWritten } from './query/dataset-view.js'
export { type DeltaOverview, deltaOverviews } from './query/delta-overview.js'
export { describeSqlError } from './query/duckdb-errors.js'
export { isReadBy } from './query/export/files-read.js'
export { EXPORT_FORMATS, type ExportFormat, ResultExport } from './query/export/result-export.js'
export { isNumeric, type ResultFormat, textOf } from './query/export/text-formats.js'
export { type QueryBatch, type QueryColumn, queryLake } from './query/query.js'
export { reachOf } from './query/query-reach.js'
export {
  despiteWriters,
  FilesChanged,
  mentions,
  type QueryOptions,
  QuerySession,
  type SessionOptions,
} from './query/query-session.js'
export { checkOnlyReads, confinementSql } from './query/read-only.js'
export { NOT_A_DATASET, shortNames } from './query/short-names.js'
export {
  type DeltaReference,
  lakeDeltaTargets,
  type OpenedView,
  openView,
  type ViewTarget,
  viewCatalog,
} from './query/view-catalog.js'
