import type { Warned } from '../../platform/index.js'

export type DiffRow = Readonly<Record<string, string | null>>

export interface ValueChange {
  readonly key: DiffRow
  readonly column: string
  readonly before: string | null
  readonly after: string | null
}

/** The lines above a header, which often give the unit or the period. */
export interface TitleChange {
  /** The sheet or member. Empty where they are not told apart. */
  readonly table: string
  readonly before: string
  readonly after: string
}

export interface TableDiff {
  /** Empty for a file with one kind of table. */
  readonly name: string
  readonly rowsBefore: number
  readonly rowsAfter: number
  readonly titlesChanged: readonly TitleChange[]
  readonly columnsAdded: readonly string[]
  readonly columnsRemoved: readonly string[]
  readonly columnsRetyped: readonly { readonly name: string; readonly before: string; readonly after: string }[]
  /** Rows are compared by the columns that both revisions have. Without a key, one that changed was removed and added. */
  readonly added: number
  readonly removed: number
  readonly changed: number
  readonly unchanged: number
  /** By column, for those that had any. */
  readonly changedValues: Readonly<Record<string, number>>
  readonly examples: {
    readonly added: readonly DiffRow[]
    readonly removed: readonly DiffRow[]
    readonly changed: readonly ValueChange[]
  }
}

/** Its warnings include what could not be read, and so was not compared. */
export interface DiffReport extends Warned {
  readonly before: string
  readonly after: string
  readonly differs: boolean
  readonly tables: readonly TableDiff[]
}
