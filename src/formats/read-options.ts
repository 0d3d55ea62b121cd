export type Encoding = 'utf-8' | 'windows-1252' | 'cp850'

/**
 * - `standard`: a quoted field may hold separators and line breaks.
 * - `line`: one record a line; a quote that is still open closes at the line's end.
 * - `none`: quotes are text.
 */
export type Quoting = 'standard' | 'line' | 'none'

/** How to read a raw file. Containers, DBF and DBC are recognised by their bytes; anything else is delimited text. */
export interface ReadOptions {
  /** By default each member is UTF-8 if all of it is valid UTF-8, and otherwise `fallbackEncoding`. */
  readonly encoding?: Encoding
  /** By default, whichever of the two code pages spells more Portuguese letters. */
  readonly fallbackEncoding?: Exclude<Encoding, 'utf-8'>
  /** One ASCII character. By default `;`, `,`, tab or `|`, whichever splits the header best. */
  readonly separator?: string
  /** Default `standard`. */
  readonly quoting?: Quoting
  /** Accept a quoted field whose lines look like whole records, instead of refusing the file as ambiguous. */
  readonly trustQuotes?: boolean
  /** The names, in order, of a file that has no header row. */
  readonly columns?: readonly string[]
  /** Drop, and count, rows such as `;;;` that hold only separators. */
  readonly dropEmptyRows?: boolean
  /** Globs for the base names of the archive members to read, in any case. By default, all but known non-data. */
  readonly members?: readonly string[]
}
