// The door: all that other rooms may use of this one.

export { auditLake } from './audit.js'
export type { AuditOptions, AuditReport } from './report.js'
export {
  type DatasetStatus,
  FILE_STATES,
  type FileState,
  type FileStatus,
  type SourceStatus,
  sourceStatus,
} from './status.js'
