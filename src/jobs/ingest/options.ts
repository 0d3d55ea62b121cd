import type { Outcome } from '../../lake/index.js'
import type { Message, RunOptions } from '../../platform/index.js'
import type { GateRule, ReadOptions, Reject, SchemaColumn, TableSchema, Warning } from '../../tables/index.js'

/** A file, or a query whose views are already defined in its SQL. `key` names its Parquets, and its rows in later runs. */
export type IngestSource =
  | string
  | { readonly path: string; readonly key?: string }
  | {
      readonly sql: string
      readonly key: string
      /** Changes whenever the rows that it reads do. With one, a query that has not changed is skipped. */
      readonly revision?: string
      /** What a pipeline sets up before its query. `check` throws if the files behind the views have changed. */
      readonly views?: { readonly sql: string; readonly notices?: readonly Message[]; check(): void }
    }

export interface IngestProgress {
  readonly step: 'fetching' | 'reading' | 'converting' | 'publishing' | 'merging'
  /** Of this step, from 0 to 1, where it is known. */
  readonly share?: number
}

/** The decimal mark or date order of a column: one that a file showed against the usual, or one that was assumed for it. */
export interface FileConvention {
  readonly label: string
  readonly column: string
  readonly proved?: string
  readonly guessed?: string
  /** The unit that its header or format states, and the one beside its values. */
  readonly statedUnit?: string
  readonly writtenUnit?: string
}

/** A column in which release 0.1.0 may have stored 0.15 for a cell's 15%, a null for -9999, or `="0012"` for its text. */
export interface OldReading {
  readonly of: 'percent' | 'nines' | 'formulas'
  readonly column: string
  readonly file?: string
}

/** What is known of rows that lie outside the dataset, as a Delta table's do. */
export interface OutsideRows {
  /** Of the files that stay. */
  readonly conventions: readonly FileConvention[]
  /** Of all its files before this run. */
  readonly former: readonly FileConvention[]
  readonly oldReadings: readonly OldReading[]
}

export interface IngestOptions extends RunOptions {
  /** Default: `lakeRoot()`. */
  readonly lakeDir?: string
  /** `<source>/<dataset>`. Default: `bronze/` and the first file's name. */
  readonly to?: string
  readonly read?: ReadOptions
  /** With false, as in a pipeline, no option, type or partition that an earlier run left has a say. Default true. */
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
  readonly outside?: OutsideRows
  readonly gate?: readonly GateRule[]
  readonly partitionBy?: readonly string[]
  /** Start over: the dataset's rows, saved schema and partitions give way to this run's. */
  readonly replace?: boolean
  /** Remove the rows of the files that this run does not have: all of them, or those under these keys. */
  readonly prune?: boolean | readonly string[]
  /** With `replace`, still refuse a revision that has lost most of its rows. */
  readonly checksRevisions?: boolean
  /** The caller compares the files' rows itself, or needs them all. */
  readonly keepsRepeats?: boolean
  /** What a file is that has the name of an earlier one at another path, or its rows. Without it, the run stops. `add` also takes in a copy of another file. */
  readonly sameName?: 'add' | 'replace'
  /** Convert even what has not changed, and accept an older revision or one that has lost over half of its rows. */
  readonly force?: boolean
  /** Do all but publish. */
  readonly dryRun?: boolean
  /** A dry run of only the first megabyte or so of each table, with `rejects` in its report. */
  readonly sample?: boolean
  readonly onProgress?: (progress: IngestProgress) => void
}

export interface IngestedDataset {
  readonly sourceId: string
  readonly datasetId: string
  /** The name of its view in `lagoa query`. */
  readonly alias: string
  readonly schema: TableSchema
  readonly partitionKeys: readonly string[]
  /** Those of the tables that this run read. */
  readonly titles: readonly string[]
  /** For each column that had any in this run: text that lost its spaces or was tidied, and how often each null token was met. */
  readonly cleaning: readonly {
    readonly column: string
    readonly trimmed: number
    readonly tidied: number
    readonly nullTokens: Readonly<Record<string, number>>
  }[]
  readonly outcomes: readonly Outcome[]
  /** Earlier rows that gave way to other files' or, under `replace`, to the run's. `undoDataset` brings them back. */
  readonly replacedRows?: number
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
