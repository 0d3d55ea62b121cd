import * as v from 'valibot'
import {
  ANY_TEXT,
  BOOLEAN,
  checkValue,
  choice,
  listOf,
  mapping,
  matching,
  msg,
  numeric,
  type Schema,
  TEXT,
} from '../../platform/index.js'
import { FIXED_FIELD, type FixedField } from './fixed/layout.js'
import { MAX_COLUMNS } from './limits.js'

export type Encoding = 'utf-8' | 'windows-1252' | 'cp850' | 'mac-roman'
/** A file that was joined from several, or that cuts a character, has UTF-8 beside a code page. */
export type Decoding = Encoding | `utf-8+${Exclude<Encoding, 'utf-8'>}`

/**
 * - `standard`: a quoted field may hold separators and line breaks.
 * - `line`: one record a line; a quote that is still open closes at the line's end.
 * - `none`: quotes are text.
 */
export type Quoting = 'standard' | 'line' | 'none'

export const FORMATS = [
  'delimited',
  'dbf',
  'fixed',
  'json',
  'parquet',
  'xlsx',
  'xls',
  'ods',
  'shapefile',
  'geojson',
  'gml',
] as const

/** `dbf` includes DBC, and `json` includes JSON Lines. */
export type Format = (typeof FORMATS)[number]

/** How to read a raw file. Formats are recognised by their bytes; other text is delimited, unless it has a `layout`. */
export interface ReadOptions {
  /** By default each member is UTF-8 if all of it is valid UTF-8, and otherwise `fallbackEncoding`. */
  readonly encoding?: Encoding
  /** By default, whichever code page spells most Portuguese letters. */
  readonly fallbackEncoding?: Exclude<Encoding, 'utf-8'>
  /** One ASCII character. By default `;`, `,`, tab or `|`, whichever splits the header best. */
  readonly separator?: string
  /** Default `standard`. */
  readonly quoting?: Quoting
  /** Accept a quoted field whose lines look like whole records, instead of refusing the file as ambiguous. */
  readonly trustQuotes?: boolean
  /** The writer wraps values in quotes without doubling those inside them, and may lose one. Use it with `line`. */
  readonly wrappedValues?: boolean
  /** With `none`: keep a row of too many fields, if one text column alone can hold its surplus, and warn of it. */
  readonly mendRows?: boolean
  /** The names, in order, of a file that has no header row. */
  readonly columns?: readonly string[]
  /** Drop, and count, rows such as `;;;` or `---;---`, which hold no value. */
  readonly dropEmptyRows?: boolean
  /** Globs for the base names of the archive members to read, in any case. By default, all but known non-data. */
  readonly members?: readonly string[]
  /** The coordinate system of vector data, in place of the file's own: `EPSG:31983`, an OGC URN, or WKT. */
  readonly crs?: string
  /** The keys that lead to a JSON file's records, as in `result.records`; `$` is the top level. By default they are looked for. */
  readonly jsonPath?: string
  /** Reads text as fixed width. `readLayout` loads one from a file. */
  readonly layout?: readonly FixedField[]
  /** The formats to expect; a file in another is refused. By default, all. */
  readonly formats?: readonly Format[]
  /** The header's line, or a sheet's row, from 1; 0 where there is none. By default it is detected. */
  readonly headerRow?: number
  /** How many lines the header spans. Their cells are joined, column by column. */
  readonly headerRows?: number
  /** The last row of a sheet, line of a text or record of JSON. Those after it are dropped and counted. */
  readonly lastRow?: number
  /** The sheets to read, by name; case, accents and punctuation need not match. By default, all that have a value. */
  readonly sheets?: readonly string[]
  /** Of an xlsx or xls. By default they are read, but `ingest` asks before it adds one to a visible sheet. */
  readonly hiddenSheets?: 'read' | 'skip'
  /** For `ingest`: what a whole number is that is merged over rows, where its column's name does not tell. */
  readonly mergedNumbers?: 'codes' | 'amounts'
  /** For `ingest`: values that mean no value, in any column. */
  readonly nullTokens?: readonly string[]
  /** For `ingest`: turn a column for each year or month into rows. */
  readonly long?: boolean
  /** For `ingest`: keep the rows and tables that add others up. */
  readonly keepTotals?: boolean
  /** For `ingest`: also drop the totals that do not add up. `keepTotals` overrides it. */
  readonly dropTotals?: boolean
  /** For `ingest`: take every row under the header for data, and every cell as it is stored. */
  readonly asWritten?: boolean
}

export const READ_OPTIONS: Readonly<Record<keyof ReadOptions, Schema>> = {
  encoding: choice(['utf-8', 'windows-1252', 'cp850', 'mac-roman']),
  fallbackEncoding: choice(['windows-1252', 'cp850', 'mac-roman']),
  separator: matching(/^[^"\r\n\x80-\uffff]$/, msg('read.a-separator'), msg('read.quote-separator')),
  quoting: choice(['standard', 'line', 'none']),
  trustQuotes: BOOLEAN,
  wrappedValues: BOOLEAN,
  mendRows: BOOLEAN,
  columns: listOf(ANY_TEXT),
  dropEmptyRows: BOOLEAN,
  members: listOf(TEXT),
  crs: TEXT,
  jsonPath: TEXT,
  layout: v.pipe(listOf(FIXED_FIELD), v.maxLength(MAX_COLUMNS)),
  sheets: listOf(TEXT),
  hiddenSheets: choice(['read', 'skip']),
  mergedNumbers: choice(['codes', 'amounts']),
  lastRow: numeric('integer', 1),
  formats: listOf(choice(FORMATS)),
  headerRow: numeric('integer', 0),
  headerRows: numeric('integer', 1),
  nullTokens: listOf(TEXT),
  long: BOOLEAN,
  keepTotals: BOOLEAN,
  dropTotals: BOOLEAN,
  asWritten: BOOLEAN,
}
const READ = mapping(Object.fromEntries(Object.entries(READ_OPTIONS).map(([name, each]) => [name, v.optional(each)])))

export function expects(options: ReadOptions, format: Format): boolean {
  return options.formats?.includes(format) ?? true
}

/** The files of a dataset share their options, and checking them at each took 2% of a build of small files. */
let lastChecked = '{}'

/** A misspelt option would otherwise misread a file without a word, as `utf8` taken for a code page. */
export function checkReadOptions(options: ReadOptions): void {
  const text = JSON.stringify(options)
  if (text !== lastChecked) checkValue(READ, options, ['read'])
  lastChecked = text
}
