// The door: all that other rooms may use of this one.

export { type FileRows, fileRows, rowsOfHoldings } from './file-rows.js'
export { TABLE_COLUMN } from './hints.js'
export type { InferredSchema } from './infer-schema.js'
export { ingest } from './ingest.js'
export type {
  FileConvention,
  IngestedDataset,
  IngestOptions,
  IngestProgress,
  IngestReport,
  IngestSource,
  OldReading,
  OutsideRows,
} from './options.js'
export { conventionsOf } from './refusals.js'
export { refusalOfRepeat, repeatsAmong, replacementOf } from './repeats.js'
export { revisionIn } from './revised-records.js'
export { loadSettings, settingsAfterPull } from './settings.js'
export { existingFile, keyForName } from './sources.js'
export { type FileUnits, refuseOtherUnits, storedUnits } from './units.js'
