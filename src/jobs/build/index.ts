// The door: all that other rooms may use of this one.

export { buildLake, convertAfterSync } from './build-lake.js'
export { Earlier } from './earlier.js'
export { syncWithHeadStart } from './head-start.js'
export type { BuildEvent, ByteProgress, ConvertOptions } from './options.js'
export type { WorkerEvent } from './queue/worker.js'
export { buildRuns } from './run-history.js'
export {
  addCounts,
  addRows,
  type BuildSummary,
  type SourceSummary,
  type TaskFailure,
  taskName,
  troublesOf,
} from './summary.js'
