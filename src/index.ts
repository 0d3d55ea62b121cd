export { type Citation, type CiteOptions, cite } from './answers/catalogue/cite.js'
export { type Description, describeTable } from './answers/catalogue/describe.js'
export { type SearchResult, searchCatalogue } from './answers/catalogue/search.js'
export { type Company, type CompanyRow, findCompany } from './answers/companies/company.js'
export {
  computeIndicator,
  type IndicatorEntry,
  type IndicatorResult,
  type IndicatorRow,
  listIndicators,
} from './answers/indicators/indicator.js'
export type { IndicatorOptions } from './answers/indicators/plan.js'
export type { QueryParameter } from './answers/query/parameters.js'
export { type QueryBatch, type QueryColumn, queryLake } from './answers/query/query.js'
export type { QueryOptions } from './answers/query/query-session.js'
export type { DeltaReference } from './answers/query/view-catalog.js'
export type { Where } from './answers/tables/filters.js'
export type { TabOptions } from './answers/tables/request.js'
export { type Tabulation, tabulate, tabulationSql } from './answers/tables/tabulate.js'
export { listVariables, type TabVariables } from './answers/tables/variables.js'
export type { Access, Catalog, CatalogDataset, ListingContext, RemoteFile } from './archive/fetch/catalog.js'
export type { Portal } from './archive/fetch/portal.js'
export type { SyncEvent, SyncedFile, SyncOptions, SyncReport } from './archive/fetch/sync/report.js'
export { DownloadManifest, MANIFEST_VERSION, type ManifestFields } from './archive/raw/download-manifest.js'
export { buildStampedFilename, compositeFileKey, fileKey, stampFilename } from './archive/raw/names.js'
export { formatPartitionToken } from './archive/raw/partition-token.js'
export type { RawFile } from './archive/raw/raw-file.js'
export { DataRepository } from './archive/raw/repository.js'
export { type SelectOptions, selectCurrent } from './archive/raw/select.js'
export { materializeView, type ViewOptions, type ViewReport } from './archive/raw/view.js'
export { auditLake } from './jobs/audit/audit.js'
export type { AuditOptions, AuditReport, Finding, FindingCategory } from './jobs/audit/report.js'
export {
  type DatasetStatus,
  type FileState,
  type FileStatus,
  type SourceStatus,
  type StatusOptions,
  sourceStatus,
} from './jobs/audit/status.js'
export { buildLake, convertSource } from './jobs/build/build-lake.js'
export type { BuildEvent, BuildOptions, BuildProgress, ConvertOptions } from './jobs/build/options.js'
export { runWorker, type WorkerEvent, type WorkerOptions } from './jobs/build/queue/worker.js'
export { loadLakeConverter, type SourceConverter } from './jobs/build/source-converter.js'
export type { BuildSummary, SourceSummary, TaskFailure, TaskResult } from './jobs/build/summary.js'
export { type DiffOptions, diffRevisions } from './jobs/diff/diff-revisions.js'
export type { DiffReport, DiffRow, TableDiff, ValueChange } from './jobs/diff/report.js'
export { type ImportOptions, type ImportReport, importFiles } from './jobs/import/import-files.js'
export { type InferOptions, type InferredSchema, inferSchema } from './jobs/ingest/infer-schema.js'
export { ingest } from './jobs/ingest/ingest.js'
export type {
  IngestedDataset,
  IngestOptions,
  IngestProgress,
  IngestReport,
  IngestSource,
} from './jobs/ingest/options.js'
export { PipelineError, type PipelineMistake } from './jobs/pipeline/pipeline-error.js'
export { type PipelineOptions, type PipelineReport, runPipeline } from './jobs/pipeline/run-pipeline.js'
export { type MartOptions, type MartReport, type MartSource, publishMart } from './jobs/postgres/mart.js'
export type { LoadedSeries, LoadOptions, LoadReport } from './jobs/postgres/series-load.js'
export { loadSgs } from './jobs/postgres/sgs-load.js'
export { loadSidra } from './jobs/postgres/sidra-load.js'
export type { FileChange } from './jobs/project/changes.js'
export type { UpdateOptions } from './jobs/project/step.js'
export { type ProjectReport, type StepReport, updateProject } from './jobs/project/update.js'
export type { MirrorOptions, MirrorReport } from './jobs/share/mirror.js'
export { pullLake } from './jobs/share/pull.js'
export { pushLake } from './jobs/share/push.js'
export { checkDataset } from './lake/check/check.js'
export type { CheckReport, Problem } from './lake/check/report.js'
export { type DeltaVersion, deltaHistory } from './lake/delta/history.js'
export { type OptimizeOptions, type OptimizeReport, optimizeDelta } from './lake/delta/optimize.js'
export { type DeltaSyncOptions, type KeyedRows, syncDelta } from './lake/delta/sync.js'
export { type VacuumOptions, type VacuumReport, vacuumDelta } from './lake/delta/vacuum.js'
export { type DeltaVerifyReport, verifyDelta } from './lake/delta/verify.js'
export type { DeltaOptions } from './lake/delta/work.js'
export type { DeltaWriteReport } from './lake/delta/write/write-table.js'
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
export { type ErrorCode, type Failure, LagoaError } from './platform/errors.js'
export type { Message } from './platform/messages/message.js'
export type { RunOptions, Stoppable } from './platform/run.js'
export type { Inventory, LakeConverter } from './sources/converter.js'
export { type ConvertFunction, FetcherApp } from './sources/plugins/fetcher-app.js'
export { listSources, type SourceEntry } from './sources/registry.js'
export { Sorter } from './sources/sorter.js'
export { syncSource } from './sources/sync-source.js'
export type { Indicator, View } from './sources/views/form.js'
export type { ColumnType } from './tables/columnar/types.js'
export type { Reject, RowCounts, Warning } from './tables/convert/report.js'
export type { FixedField } from './tables/formats/fixed/layout.js'
export { readLayout } from './tables/formats/fixed/read-layout.js'
export type { ReadOptions } from './tables/formats/read-options.js'
export type { CastRule, ColumnPattern, Contract, Field } from './tables/schema/contract.js'
export { DataContract } from './tables/schema/data-contract.js'
export type { GateAction, GateRule } from './tables/schema/gate.js'
export { checkGate } from './tables/schema/gate-rules.js'
export type { SchemaColumn, TableSchema, TargetType } from './tables/schema/table-schema.js'
export type { QueryValue } from './tables/sql/exact-values.js'
