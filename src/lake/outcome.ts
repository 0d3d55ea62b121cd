import type { Failure } from '../platform/index.js'
import type { RowCounts, Warning } from '../tables/index.js'

/** What became of one raw file or query. */
export type Outcome =
  | {
      readonly kind: 'converted'
      readonly file: string
      /** Parquet paths from the dataset's folder. */
      readonly outputs: readonly string[]
      readonly rows: RowCounts
      /** Values that failed their cast, for the columns that had any. */
      readonly failedValues: Readonly<Record<string, number>>
      readonly warnings: readonly Warning[]
    }
  | {
      readonly kind: 'skipped'
      readonly file: string
      /** Only where it is not fresh: the lake has a later revision. */
      readonly warnings?: readonly Warning[]
    }
  | { readonly kind: 'failed'; readonly file: string; readonly error: Failure }
