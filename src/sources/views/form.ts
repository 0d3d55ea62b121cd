// The form in which a source declares its ready views and indicators. All of it is plain data.
import type { Entry } from '../../platform/index.js'

/** What a published column means. */
export interface ColumnNotes {
  readonly description: Entry
  /** The label of each code. */
  readonly codes?: Readonly<Record<string, string>>
  /** Numbers that stand for "unknown". */
  readonly unknown?: readonly number[]
  /** A shorter code stands for all that start with it, as `C50` does. */
  readonly isHierarchy?: boolean
  /** It has several such codes, between commas. */
  readonly isList?: boolean
}

/** Rows that a table or a query must not put into one figure. It is ignored where a dataset lacks the column. */
export interface Apart {
  /** Rows that differ in it. Without one, any two rows, as for prices and rates. */
  readonly column?: string | RegExp
  /** Other columns by which a query may choose its values, such as their names. `x_codigo` has `x` already. */
  readonly labels?: readonly string[]
  /** Its values are codes such as `1.1`, which holds `1.1.2`. A query may choose some, but none with one inside it. */
  readonly isOutline?: boolean
  /** Default `figures`: each value's are of something else, or contain the others'. */
  readonly why?: 'figures' | 'periods' | 'units' | 'repeats' | 'codes'
  /**
   * Only rows of one cell that agree in these columns clash, and a total that has such rows is left empty. Without it,
   * the table must show the column or have one value of it.
   */
  readonly per?: readonly string[]
  /** Only these values clash with the others. It needs `per`. */
  readonly totals?: readonly string[]
  /** SQL for the rows that it is true of. It needs `per`. */
  readonly where?: string
  /** Default: sums and means. */
  readonly spoils?: readonly ('count' | 'sum' | 'mean')[]
  /** The columns whose sums and means it is true of. Default: all. */
  readonly measures?: RegExp
  /** The ids of the lake's datasets that it is true of. Default: all. */
  readonly datasets?: RegExp
  /** A filter on it would drop whole subjects, such as companies, so a refusal suggests none. */
  readonly isNeverFiltered?: boolean
}

export interface ViewColumn extends Pick<ColumnNotes, 'description' | 'isHierarchy'> {
  /** Over the parts' fields, and the joins' columns as `alias.column`. */
  readonly sql: string
  /** As a heading. Default: the start of its description. */
  readonly title?: Entry
  /** All its values, in the order of a table's rows. */
  readonly labels?: readonly string[]
  /** For a name that places share: the column that tells them apart. */
  readonly identity?: string
  /** The same from other columns, each in braces, so that a table looks it up once for a group and not for each row. */
  readonly perGroup?: string
  /** Its values mean something else under each value of this column, so a table cannot mix them. */
  readonly within?: string
  /** Its greatest value stands for all from it on, so it has no mean and cannot be divided. */
  readonly openEnd?: number
  /** The row's own count or amount, which its view's `multiplier` is already in. */
  readonly isTotal?: boolean
  /** A rate of change, which has no sum. */
  readonly isCompounded?: boolean
  /** Where some years lack it: an aggregate that is true of the rows of a year that has it. */
  readonly isKnown?: string
  /** A query that compares it with a value of another form would find nothing, and gets this advice instead. */
  readonly form?: { readonly pattern: RegExp; readonly advice: Entry }
}

/** The rows that one dataset gives. */
export interface ViewPart {
  /** `source/dataset`. Without one, `rows` is a query that needs none. */
  readonly dataset?: string
  readonly rows?: string
  /** `dataset` is an example: each one of its source that the lake has gives such a part. */
  readonly hasSiblings?: boolean
  /** A dataset whose footer has notes for the published columns. */
  readonly dictionary?: string
  /** From this month on, as YYYYMM, it has a file for each month in which another part has one. */
  readonly from?: number
  /** For files that hold several states: those of each value of the partition `regiao`. */
  readonly regions?: ReadonlyMap<string, readonly string[]>
  /**
   * SQL by name, which starts with `_`. `{a|b}` is whichever of those columns the dataset has, as text, or else null.
   * `{a:BIGINT}` gives another type, and `{a:DDMMYYYY}` a date.
   */
  readonly fields: Readonly<Record<string, string>>
  readonly where?: string
  /** The values that all its rows have in some columns of the view, such as `cid_revisao`. */
  readonly constants?: Readonly<Record<string, string | number>>
  /** The dataset's other columns follow the view's own, labelled by these notes. */
  readonly published?: Readonly<Record<string, ColumnNotes>>
  /** The columns that the year comes from, beside the file's own: dates, or text that starts with it. A filter skips files by their statistics. */
  readonly dates?: Readonly<Record<string, 'date' | 'YYYY' | 'YY'>>
  /** For `uf` and its like, all the columns of codes that it comes from. A filter skips row groups by them. */
  readonly places?: Readonly<Record<string, readonly string[]>>
}

export interface ViewJoin {
  /** A ready view's name, or a view that only this join has. */
  readonly view: string | View
  /** Its column, and the SQL that must equal it. A key that repeats still gives one row. */
  readonly key: string
  readonly on: string
  /** Of the rows that share a key, the one with the greatest value in this column counts. */
  readonly best?: string
  /** Both sides are snapshots, and a row meets only those of its own `ano` and `mes`. */
  readonly byMonth?: boolean
}

export interface View {
  /** In the schema `br`. */
  readonly name: string
  /** As a menu lists it. Default: its name. */
  readonly title?: Entry
  /** What one row is. */
  readonly description: Entry
  /** More words that `search` finds it by. */
  readonly keywords?: string
  readonly parts: readonly ViewPart[]
  /** `latest` keeps the last month alone. `first-part` takes each year from the first part that has it. */
  readonly periods?: 'latest' | 'first-part'
  /** With `latest`: a month counts as whole if these datasets, where the lake has them, have all its parts. */
  readonly together?: readonly string[]
  /** The file of a year gains its months one by one. */
  readonly isGrowing?: boolean
  /** An event may come in the file of any of this many months after its own. */
  readonly lateMonths?: number
  /** A state's file has what happened there, and not what happened to its residents. */
  readonly isFiledByOccurrence?: boolean
  /** Of the rows that share this field, it keeps one. */
  readonly unique?: string
  readonly joins?: Readonly<Record<string, ViewJoin>>
  readonly columns: Readonly<Record<string, ViewColumn>>
  /** The published columns that it leaves out: personal numbers, and codes that would pass for what they are not. */
  readonly hidden?: RegExp
  /** The column that a row counts as, in place of 1. */
  readonly weight?: string
  /** The column that says how many others a row stands for, by which sums and means of its columns are weighted. */
  readonly multiplier?: string
  /** In a survey: the published columns whose weights replace the multiplier, each in turn, to measure the error. */
  readonly replicates?: readonly string[]
  /** SQL macros, by their signatures, that come with it. A query that calls the last gets them all. */
  readonly functions?: Readonly<Record<string, string>>
  /** Columns of which a table or a filter must fix one value, since the rows of each repeat those of the others. */
  readonly snapshots?: readonly string[]
  readonly apart?: readonly Apart[]
  /** The columns that are published figures, and no sums of events: where there is no record they are unknown, not 0. */
  readonly figures?: RegExp
}

/** What one side of an indicator counts. */
export interface Count {
  readonly view: string
  /** SQL over the view's columns. */
  readonly where?: string
  /** What a row counts as, in place of 1 or its view's weight. */
  readonly amount?: string
  /** Only the parts with these constants cover it. */
  readonly only?: Readonly<Record<string, string | number>>
}

export interface Indicator {
  readonly name: string
  readonly title: Entry
  readonly definition: Entry
  /** Who defines it. */
  readonly source: string
  readonly keywords?: string
  /** For each state and year, the first that the lake has. */
  readonly numerator: readonly Count[]
  /** Without one, it is a total. */
  readonly denominator?: Count
  /** It adds up a register, or a survey's weights, so chance gives it no interval. A survey's replicates do. */
  readonly isSum?: boolean
  /** The last year for which its rule is known. */
  readonly until?: number
  readonly per: number
  /** Columns that describe the events alone, and so leave the denominator whole. */
  readonly narrows?: readonly string[]
  /** Columns that both sides have, but of different people. */
  readonly apart?: readonly string[]
  /** A column that must be filtered to one value. */
  readonly needs?: string
  /** The weight of each `faixa_etaria`. */
  readonly standard?: Readonly<Record<string, number>>
}

export interface Answers {
  readonly views?: readonly View[]
  readonly indicators?: readonly Indicator[]
}
