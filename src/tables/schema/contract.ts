import type { ColumnType } from '../columnar/types.js'

/** How text becomes a typed value. A value that does not fit exactly becomes null, is counted and is kept. */
export interface CastRule {
  /** A bare `decimal` is `decimal(38,10)`. */
  readonly type: ColumnType | 'decimal'
  /**
   * For dates, times and timestamps: `YYYY`, `YY` (70 to 99 are 19xx), `MM`, `MMM` (`Feb` or `fev`, in any case), `DD`, `HH`,
   * `mm`, `ss`, a final `XXX` for a zone, and literal characters. For a date, `SERIAL` alone is a spreadsheet's day number.
   * Default ISO 8601. Of several, each file takes the one that fits most of its first rows.
   */
  readonly format?: string | readonly string[]
  /** Default: the contract's. `either` is for a decimal whose values are known to have no thousands mark. */
  readonly decimalMark?: ',' | '.' | 'either'
  /** Accept groups of three digits, marked with whichever of `.` and `,` is not the decimal mark. */
  readonly thousands?: boolean
  /** Default: the contract's. */
  readonly trim?: boolean
  /** Values that mean "no value", beside the contract's. They are counted apart from failures. */
  readonly nullTokens?: readonly string[]
  /** The first two-digit year that is 19xx. Default 70. */
  readonly pivot?: number
  /** Where a file has the column as text, a value that becomes null is kept in the column `<name>_texto`. */
  readonly keepText?: boolean
  /** With `keepText`: a date that lacks its day or month is no failure. */
  readonly partial?: boolean
  /** For codes: text made only of digits gets leading zeros up to this width. */
  readonly padTo?: number
  readonly trueTokens?: readonly string[]
  readonly falseTokens?: readonly string[]
}

/** A column that every Parquet of the dataset has, as typed nulls where the raw file lacks it. */
export interface Field extends CastRule {
  readonly name: string
  /** Other headers that this column has had. Case, accents and punctuation do not matter. */
  readonly aliases?: readonly string[]
  /** Refuse a file that lacks it. */
  readonly required?: boolean
}

/** Types the columns that it matches, where a file has them, without adding any. */
export interface ColumnPattern extends CastRule {
  /** Column names, in which `*` stands for anything. */
  readonly match: readonly string[]
}

/** Plain data. Columns that it does not mention are kept: as text, or with the type that a DBF declares. */
export interface Contract {
  readonly id: string
  readonly version: number
  readonly fields: readonly Field[]
  /** The first that matches applies. Fields come before patterns. */
  readonly patterns?: readonly ColumnPattern[]
  /** New names for columns that are not fields, by their normalised header. `old_*` to `new_*` changes a prefix. */
  readonly renames?: Readonly<Record<string, string>>
  /** Endings that are cut from normalised headers, such as `_codigo`. */
  readonly dropSuffixes?: readonly string[]
  /** Trim spaces around text. Typed values and DBF fields are always trimmed. */
  readonly trim?: boolean
  /** Values that mean "no value" in any column, compared after trimming. An empty field is always null. */
  readonly nullTokens?: readonly string[]
  /**
   * By default each file has one mark: a comma where the separator is `;` and otherwise a point, unless its first
   * rows show more of the other.
   */
  readonly decimalMark?: ',' | '.'
}
