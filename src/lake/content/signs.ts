// What a source declares so that a file's content can be held against its name. All of it is plain data.
import type { Message } from '../../platform/index.js'

/** A kind of table, by columns that tell it from the others: headers as published, in snake case. */
export interface Layout {
  /** Ends the sentence "it has the columns of …". */
  readonly name: string | Message
  readonly columns: readonly string[]
}

/** Stands for a column in a clue: the name of the archive's member that holds the table, in snake case. */
export const MEMBER_NAME = '(member)'

/** A column of the lake whose values show the state or the period that its file is filed under. */
export interface PlaceClue {
  readonly column: string
  /**
   * How a value is written, with spaces between the alternatives. `YYYY` or `YY` is the year, `MM` the month (`M` if it
   * may lack its zero), `UU` the state's IBGE code and `UF` its letters. `?` is any character and `*` any number of
   * them. Dates and timestamps are `YYYY-MM-DD`. A value that fits no form shows nothing.
   */
  readonly forms: string
  /** Columns by which the publisher may file it instead. If most rows of one agree with the name, the name stands. */
  readonly unless?: readonly string[]
}

/** A column of the lake whose values show another dataset that has the same columns. */
export interface CodeClue {
  readonly column: string
  /** A regular expression for the other dataset's values. */
  readonly foreign: string
  /** Ends the sentence "the column shows …". */
  readonly meaning: string | Message
}

export type Clue = PlaceClue | CodeClue

export interface Signs {
  /** Those of the source. A file that has all the columns of one is that table, and the one with the most decides. */
  readonly layouts?: readonly Layout[]
  /** Those among them that the dataset's files may be. */
  readonly own?: readonly Layout[]
  /** Every file of the dataset is known to have some column of `own`. Otherwise only another layout refuses a file. */
  readonly isKnown?: boolean
  /** A column that a file lacks shows nothing, so the clues of all eras stand together. */
  readonly clues?: readonly Clue[]
  /** Partition keys that the files repeat as columns. These are not stored, but the values that differ are counted. */
  readonly repeatedKeys?: readonly string[]
  /** The states of each name that stands for several. */
  readonly regions?: Readonly<Record<string, readonly string[]>>
}

export const layout = (name: Layout['name'], columns: string): Layout => ({
  name,
  columns: columns.trim().split(/\s+/),
})
