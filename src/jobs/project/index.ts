// The door: all that other rooms may use of this one.

export { auditOptionsOf } from './audit-options.js'
export type { FileChange } from './changes.js'
export { type Project, readProject } from './project-file.js'
export type { UpdateEvent, UpdateOptions } from './step.js'
export type { ProjectReport, StepReport } from './update.js'
export { projectScope, requestsOf } from './wishes.js'
