// The door: all that other rooms may use of this one.
export type { DiffReport, DiffRow, TableDiff } from './report.js'
