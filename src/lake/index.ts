// The door: all that other rooms may use of this one.

export { outputName, type PartSet, partSets } from './check/part-sets.js'
export type { CheckReport, Problem, ReaderName } from './check/report.js'
export {
  asCommitted,
  betweenCommits,
  commitStamp,
  committedParquets,
  type Locations,
  readCommitted,
} from './committed.js'
export { type Clue, type Layout, layout, MEMBER_NAME, type Signs } from './content/signs.js'
export { contradictionOf, suspectsIn } from './content/stored-content.js'
export { DatasetDescriptor, DESCRIPTOR_FILE, defaultAlias } from './descriptor.js'
export { LagoaKey, MEMBER_KEY_COLUMN, type OriginKind, StandardKey } from './footer-keys.js'
export { type ColumnSpelling, recordOf, spellingFor } from './inputs/column-hints.js'
export { openInput } from './inputs/open-input.js'
export {
  MOST_REPORT_ROWS,
  namesOf,
  type ProfiledTable,
  type ProfileRequest,
  profileTables,
  TITLE_DOUBTS,
  withMisfits,
} from './inputs/profile-tables.js'
export { hasSettled, identityOf, rawBytesOf, statOf } from './inputs/raw-stat.js'
export type { ReaderRequest } from './inputs/source-reader.js'
export { hasOpenCommit, readCommittedText } from './intent.js'
export {
  datasetDir,
  HIVE_DEFAULT_PARTITION,
  isPartitionKey,
  LIVE_ENDING,
  LOCK_FILE,
  lakeRoot,
  partitionIn,
  partitionPath,
  partNumber,
  SCHEMA_FILE,
  SETTINGS_FILE,
  STAGING_FOLDER,
  stateDir,
} from './layout.js'
export * from './listing.js'
export { checkDatasetPlace, checkDeltaPlace } from './name-clashes.js'
export type { Outcome } from './outcome.js'
export { type DatasetOverview, type Losses, lossesOf, overviewOf } from './overview.js'
export * from './plan.js'
export { jsonKey, type Origin, type Provenance, provenanceOf } from './provenance.js'
export { firstRejects, readRejects, rejectsDirOf } from './rejects.js'
export { DatasetState } from './state/dataset-state.js'
export {
  type Header,
  type Holding,
  Holdings,
  headersOf,
  holdsValues,
  isForeign,
  readHoldings,
  readStaged,
  recordsOf,
  type StoredFile,
} from './state/stored-files.js'
export { aliasOf, datasetName, datasetsOfLake, deltaAlias, plainName, soleDataset, viewNames } from './view-names.js'
export {
  datasetSelectSql,
  duckdbViewSql,
  hiveKeys,
  ORIGIN_COLUMNS,
  openDataset,
  type ReadableDataset,
} from './views.js'
