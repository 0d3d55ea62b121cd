// The door: nothing outside this folder changes a dataset by any other way.
export type { ConvertSettings } from './convert-jobs.js'
export {
  type CleanOptions,
  type CleanReport,
  cleanLake,
  type DropReport,
  dropDataset,
  type UndoReport,
  undoDataset,
} from './drop.js'
export { removeRows } from './finish.js'
export { checkIsDataset, recover } from './folder.js'
export { type Finished, failed, failureOf, type Job, type Prepared, type Settled } from './job.js'
export { attemptsIn, HEARTBEAT_FILE, isHeld } from './lease.js'
export { FEWEST_SEALED_INPUTS } from './seal.js'
export { type Executor, inProcess, type UpdateReport, updateDataset } from './update.js'
