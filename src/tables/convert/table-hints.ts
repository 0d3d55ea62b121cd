import type { ColumnType } from '../columnar/types.js'
import type { Cast } from '../schema/column-mapper.js'
import type { Warning } from './report.js'

/** What a reading of a whole table found beforehand. It follows from the table, so it has no say in freshness. */
export interface TableHints {
  readonly spellings: Readonly<
    Record<
      string,
      Pick<
        Cast,
        'formats' | 'decimalMark' | 'thousands' | 'unit' | 'nullTokens' | 'pivot' | 'trim' | 'tidy' | 'dropsPointZero'
      >
    >
  >
  /** The columns whose type nobody declared, so that no value may fail it. */
  readonly strict?: readonly string[]
  /** Those of them that are stored as text for other files' sake, with the cast that their own values must pass. */
  readonly trials?: Readonly<Record<string, Cast & { readonly type: ColumnType }>>
  readonly constants?: Readonly<Record<string, string | boolean | null>>
  /** For the footer. */
  readonly keyValues: Readonly<Record<string, string>>
  readonly warnings: readonly Warning[]
  /** Its warnings stand for those that the conversion would give. */
  readonly isThorough?: boolean
  /** The ids of the reader's doubts that were settled. */
  readonly settled?: readonly string[]
}
