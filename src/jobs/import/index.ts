// The door: all that other rooms may use of this one.
export type { ImportedFile, ImportOptions, ImportReport } from './import-files.js'
export { importFiles } from './import-files.js'
export type { Question } from './placing.js'
export { placingOf } from './placing.js'
