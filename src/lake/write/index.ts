// The door: nothing outside this folder changes a dataset by any other way.

export type { CleanOptions, CleanReport } from './clean.js'
export type { ConvertSettings } from './convert-jobs.js'
export { loadSchema } from './dataset-schema.js'
export type { DropReport } from './drop.js'
export { type Finished, failed, failureOf, type Job, type Prepared, type Settled } from './job.js'
export { attemptsIn, HEARTBEAT_FILE, isHeld } from './lease.js'
export { recover } from './recover.js'
export { FEWEST_SEALED_INPUTS } from './seal.js'
export type { UndoReport } from './undo.js'
export { type Executor, inProcess, type UpdateReport, updateDataset } from './update.js'

/** A build's own process seldom needs these, and would spend a twentieth of a short run on loading them. */
const whenNeeded =
  <Given extends unknown[], Result>(load: () => Promise<(...given: Given) => Result>) =>
  async (...given: Given): Promise<Awaited<Result>> =>
    await (await load())(...given)

export const checkIsDataset = whenNeeded(async () => (await import('./folder.js')).checkIsDataset)
export const removeRows = whenNeeded(async () => (await import('./finish.js')).removeRows)
export const dropDataset = whenNeeded(async () => (await import('./drop.js')).dropDataset)
export const undoDataset = whenNeeded(async () => (await import('./undo.js')).undoDataset)
export const cleanLake = whenNeeded(async () => (await import('./clean.js')).cleanLake)
export const laterRevision = whenNeeded(async () => (await import('./refusals.js')).laterRevision)
export const replaceFiles = whenNeeded(async () => (await import('./replace-files.js')).replaceFiles)
export { losesMost } from './revisions.js'
