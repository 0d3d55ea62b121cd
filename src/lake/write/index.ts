// The door: nothing outside this folder changes a dataset by any other way.

export { type CleanOptions, type CleanReport, cleanLake } from './clean.js'
export type { ConvertSettings } from './convert-jobs.js'
export { type DropReport, dropDataset } from './drop.js'
export { removeRows } from './finish.js'
export { checkIsDataset, recover } from './folder.js'
export { type Finished, failed, failureOf, type Job, type Prepared, type Settled } from './job.js'
export { attemptsIn, HEARTBEAT_FILE, isHeld } from './lease.js'
export { FEWEST_SEALED_INPUTS } from './seal.js'
export { type UndoReport, undoDataset } from './undo.js'
export { type Executor, inProcess, type UpdateReport, updateDataset } from './update.js'
