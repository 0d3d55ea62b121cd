export { auditLake } from './audit/audit.js'
export type { AuditOptions, AuditReport, Finding, FindingCategory } from './audit/report.js'
export {
  type DatasetStatus,
  type FileState,
  type FileStatus,
  type SourceStatus,
  type StatusOptions,
  sourceStatus,
} from './audit/status.js'
export { buildLake, convertSource } from './build/build-lake.js'
export type { BuildEvent, BuildOptions, BuildProgress, ConvertOptions } from './build/options.js'
export { runWorker, type WorkerEvent, type WorkerOptions } from './build/queue/worker.js'
export { loadLakeConverter, type SourceConverter } from './build/source-converter.js'
export type { BuildSummary, SourceSummary, TaskFailure, TaskResult } from './build/summary.js'
export type { ColumnType } from './columnar/types.js'
export type { Reject, RowCounts, Warning } from './convert/report.js'
export { type DeltaVersion, deltaHistory } from './delta/history.js'
export { type OptimizeOptions, type OptimizeReport, optimizeDelta } from './delta/optimize.js'
export { type DeltaSyncOptions, type KeyedRows, syncDelta } from './delta/sync.js'
export { type VacuumOptions, type VacuumReport, vacuumDelta } from './delta/vacuum.js'
export { type DeltaVerifyReport, verifyDelta } from './delta/verify.js'
export type { DeltaOptions } from './delta/work.js'
export type { DeltaWriteReport } from './delta/write/write-table.js'
export { type DiffOptions, diffRevisions } from './diff/diff-revisions.js'
export type { DiffReport, DiffRow, TableDiff, ValueChange } from './diff/report.js'
export type { Access, Catalog, CatalogDataset, ListingContext, RemoteFile } from './fetch/catalog.js'
export type { Portal } from './fetch/portal.js'
export type { SyncEvent, SyncedFile, SyncOptions, SyncReport } from './fetch/sync/report.js'
export type { FixedField } from './formats/fixed/layout.js'
export { readLayout } from './formats/fixed/read-layout.js'
export type { ReadOptions } from './formats/read-options.js'
export { checkDataset } from './lake/check/check.js'
export type { CheckReport, Problem } from './lake/check/report.js'
export { DatasetDescriptor, type DescriptorFields } from './lake/descriptor.js'
export { LakeWriter } from './lake/lake-writer.js'
export type {
  FileOptions,
  GroupOptions,
  LakeWriterOptions,
  MemberFile,
  ResultOptions,
  WriteOptions,
  WriteResult,
} from './lake/lake-writer-options.js'
export {
  CANONICAL_PARTITION_TYPES,
  datasetLock,
  HIVE_DEFAULT_PARTITION,
  lakeRoot,
  type PartitionType,
} from './lake/layout.js'
export type { Outcome } from './lake/outcome.js'
export type { DatasetShape, Partition } from './lake/plan.js'
export { readRejects } from './lake/rejects.js'
export { scanDataset } from './lake/scan.js'
export { originMatches } from './lake/state/freshness.js'
export { duckdbViewSql } from './lake/views.js'
export {
  type CleanOptions,
  type CleanReport,
  cleanLake,
  type DropReport,
  dropDataset,
  type UndoReport,
  undoDataset,
} from './lake/write/index.js'
export { type InferOptions, type InferredSchema, inferSchema } from './pipeline/infer-schema.js'
export { ingest } from './pipeline/ingest.js'
export type {
  IngestedDataset,
  IngestOptions,
  IngestProgress,
  IngestReport,
  IngestSource,
} from './pipeline/ingest-options.js'
export { PipelineError, type PipelineMistake } from './pipeline/pipeline-error.js'
export { type PipelineOptions, type PipelineReport, runPipeline } from './pipeline/run-pipeline.js'
export { type ErrorCode, type Failure, LagoaError } from './platform/errors.js'
export { type ConvertFunction, FetcherApp } from './plugins/fetcher-app.js'
export { type QueryBatch, type QueryColumn, queryLake } from './query/query.js'
export type { QueryOptions } from './query/query-session.js'
export type { DeltaReference } from './query/view-catalog.js'
export { DownloadManifest, MANIFEST_VERSION, type ManifestFields } from './raw/download-manifest.js'
export { buildStampedFilename, compositeFileKey, fileKey, stampFilename } from './raw/names.js'
export { formatPartitionToken } from './raw/partition-token.js'
export type { RawFile } from './raw/raw-file.js'
export { DataRepository } from './raw/repository.js'
export { type SelectOptions, selectCurrent } from './raw/select.js'
export { materializeView, type ViewOptions, type ViewReport } from './raw/view.js'
export type { CastRule, ColumnPattern, Contract, Field } from './schema/contract.js'
export { DataContract } from './schema/data-contract.js'
export type { GateAction, GateRule } from './schema/gate.js'
export { checkGate } from './schema/gate-rules.js'
export type { SchemaColumn, TableSchema, TargetType } from './schema/table-schema.js'
export { type MartOptions, type MartReport, type MartSource, publishMart } from './serve/mart.js'
export type { LoadedSeries, LoadOptions, LoadReport } from './serve/series-load.js'
export { loadSgs } from './serve/sgs-load.js'
export { loadSidra } from './serve/sidra-load.js'
export type { Inventory, LakeConverter } from './sources/converter.js'
export { listSources, type SourceEntry } from './sources/registry.js'
export { Sorter } from './sources/sorter.js'
export { syncSource } from './sources/sync-source.js'
export type { QueryValue } from './sql/exact-values.js'
