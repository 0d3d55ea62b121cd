import type { Reject, Warning } from '../convert/report.js'
import type { ReadOptions } from '../formats/read-options.js'
import type { Outcome } from '../lake/outcome.js'
import type { GateRule } from '../schema/gate.js'
import type { SchemaColumn, TableSchema } from '../schema/table-schema.js'

/** A file, or a query whose views are already defined in its SQL. `key` names its Parquets, and its rows in later runs. */
export type IngestSource =
  | string
  | { readonly path: string; readonly key?: string }
  | {
      readonly sql: string
      readonly key: string
      /** Changes whenever the rows that it reads do. With one, a query that has not changed is skipped. */
      readonly revision?: string
    }

export interface IngestProgress {
  /** A stop during `publishing` could leave a dataset with only some of the run's files. In any other step it changes nothing. */
  readonly step: 'fetching' | 'reading' | 'converting' | 'publishing' | 'merging'
  /** Of this step, from 0 to 1, where it is known. */
  readonly share?: number
}

export interface IngestOptions {
  /** Default: `lakeRoot()`. */
  readonly lakeDir?: string
  /** `<source>/<dataset>`. Default: `bronze/` and the first file's name. */
  readonly to?: string
  readonly read?: ReadOptions
  /** Whether the dataset's saved read options fill in those that are not given. Default true. */
  readonly inheritRead?: boolean
  /** The types and order to apply. Default: the dataset's saved schema, or one inferred from all of every file. */
  readonly schema?: TableSchema
  /** Instead of a schema: casts these columns, and leaves the others as the source has them. */
  readonly convert?: readonly SchemaColumn[]
  /** Overrides for single columns of the inferred or saved schema. */
  readonly types?: readonly SchemaColumn[]
  /** For values that cannot tell: `1.234`, `03/04/2024`. */
  readonly decimalMark?: ',' | '.'
  readonly dateOrder?: 'dmy' | 'mdy'
  readonly gate?: readonly GateRule[]
  readonly partitionBy?: readonly string[]
  /** Start over: the dataset's rows, saved schema and partitions give way to this run's. */
  readonly replace?: boolean
  readonly force?: boolean
  /** Do all but publish. */
  readonly dryRun?: boolean
  /** A dry run of only the first megabyte or so of each table, with `rejects` in its report. */
  readonly sample?: boolean
  readonly onProgress?: (progress: IngestProgress) => void
  readonly threads?: number
  readonly memoryBytes?: number
  readonly scratchDir?: string
}

export interface IngestedDataset {
  readonly sourceId: string
  readonly datasetId: string
  /** The name of its view in `lagoa query`. */
  readonly alias: string
  readonly schema: TableSchema
  readonly partitionKeys: readonly string[]
  /** For each column that had any in this run: text that lost its spaces, and how often each null token was met. */
  readonly cleaning: readonly {
    readonly column: string
    readonly trimmed: number
    readonly nullTokens: Readonly<Record<string, number>>
  }[]
  readonly outcomes: readonly Outcome[]
  /** About the dataset as a whole. Each outcome has its own. */
  readonly warnings: readonly Warning[]
  /** In a dry run, the first rows as they would be stored. */
  readonly preview?: readonly Readonly<Record<string, unknown>>[]
  /** In a sample, the first rejected rows, and the first failed values of each column. */
  readonly rejects?: readonly Reject[]
}

export interface IngestReport {
  /** False if a file or a rule failed. Nothing was published to that dataset then. */
  readonly ok: boolean
  readonly lakeDir: string
  readonly dryRun: boolean
  /** Several when a workbook or an archive holds different tables. */
  readonly datasets: readonly IngestedDataset[]
}
