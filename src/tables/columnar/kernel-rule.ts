import { errorOf, remembered } from '../../platform/index.js'
import { physicalLayout } from './parquet-schema.js'
import { type ColumnType, decimalParts, integerParts } from './types.js'

/** How the kernel makes one column's values. Plain data, so that it reaches worker threads. */
export interface ValueRule {
  /** `nothing` accepts only empty values and null tokens: it checks a column that is not stored. */
  readonly type: ColumnType | 'nothing'
  /** The bytes already are the Parquet value. */
  readonly verbatim?: boolean
  readonly trim?: boolean
  /** Pass it through `tidyText`. */
  readonly tidy?: boolean
  /** For text: `35.0` is `35`. */
  readonly dropsPointZero?: boolean
  readonly padTo?: number
  readonly decimalMark?: ',' | '.' | 'either'
  readonly thousands?: boolean
  /** Accept this before or after a number, and brackets and spaces in it. May be empty. */
  readonly unit?: string
  /** For a double made from exact numbers: one with more digits than it keeps is a failure. */
  readonly exact?: boolean
  /** For an exact type made from floats, which their source rounds before the kernel sees them. */
  readonly rounded?: boolean
  /**
   * What an exact type rounds: the `noise` that printing a double leaves in text, or every value, as they are all `doubles`.
   * `cells` is the first for a sheet's text, and the second for its numbers.
   */
  readonly rounding?: 'noise' | 'cells' | 'doubles'
  readonly format?: string
  /** The first two-digit year that is 19xx. Default 70. */
  readonly pivot?: number
  /** Digits that are no whole date count as a null token. */
  readonly partial?: boolean
  /** For text: only the values that this rule does not cast. */
  readonly unless?: ValueRule
  readonly nullTokens?: readonly string[]
  readonly trueTokens?: readonly string[]
  readonly falseTokens?: readonly string[]
}

/** The positions of typed columns that are wanted as text, to be cast to another type. */
export interface TextColumns extends ReadonlySet<number> {
  /** How each column will be cast. */
  readonly rules?: readonly ValueRule[]
}

/** What all the raw values of a block have in common. */
export interface RawText {
  /** The characters of bytes 0x80 to 0xFF, unless the text is UTF-8. */
  readonly codePage?: string
  /** Beside those, it has characters in UTF-8. */
  readonly isMixed?: boolean
  readonly nulIsPadding?: boolean
  /** The cells came through `appendValues`. */
  readonly marked?: boolean
}

// These four follow the enums of kernel/rule.ts and kernel/dates.ts.
const KINDS = ['text', 'verbatim', 'integer', 'decimal', 'float', 'date', 'time', 'timestamp', 'boolean', 'nothing']
const ORDERS = ['bytes', 'signed', 'unsigned', 'float']
const ROUNDINGS = { none: 0, noise: 1, cells: 1, doubles: 2 }
const FORMAT_PARTS = ['YYYY', 'YY', 'MM', 'DD', 'HH', 'mm', 'ss', 'XXX', 'MMM', 'SERIAL']
export const FORMAT_PART = new RegExp(FORMAT_PARTS.toSorted((a, b) => b.length - a.length).join('|'), 'g')
const MAX_TOKEN_BYTES = 255
const DOUBLE_DIGITS = 15

function family(type: ValueRule['type']): string {
  if (integerParts(type)) return 'integer'
  if (decimalParts(type)) return 'decimal'
  return { binary: 'verbatim', double: 'float', timestamptz: 'timestamp' }[type as string] ?? type
}

function order(type: ValueRule['type']): string {
  if (type === 'boolean' || integerParts(type)?.signed === false) return 'unsigned'
  if (family(type) === 'float') return 'float'
  return type === 'text' || type === 'binary' ? 'bytes' : 'signed'
}

const tokenList = remembered((tokens: readonly string[]): Buffer => {
  const pieces = tokens.filter(Boolean).map((token) => {
    const bytes = Buffer.from(token)
    if (bytes.length <= MAX_TOKEN_BYTES) return Buffer.concat([Buffer.of(bytes.length), bytes])
    throw errorOf('usage', 'convert.long-token', { token, most: MAX_TOKEN_BYTES })
  })
  return Buffer.concat([...pieces, Buffer.of(0)])
})

const firstBytes = remembered((tokens: readonly string[]): Uint8Array => {
  const bits = new Uint8Array(32)
  for (const token of tokens) {
    const [byte = 0] = Buffer.from(token)
    bits[byte >> 3] = (bits[byte >> 3] as number) | (1 << (byte & 7))
  }
  return bits
})

/** In bytes read as Latin-1. It leaves out `ÇÉÊÍÓÔÕÚ` before a symbol, which is likelier than the rare letter that the two would be. */
export const UTF8_CHARACTER =
  /(?![ÇÉÊÍÓÔÕÚ])[\xc2-\xdf][\x80-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]{2}|\xf0[\x90-\xbf][\x80-\xbf]{2}/

const codePageTables = new Map<string, Buffer>()

export function codePageTable(characters: string, isMixed = false): Uint8Array {
  const key = characters + isMixed
  if (codePageTables.has(key)) return codePageTables.get(key) as Buffer
  const table = Buffer.alloc(128 * 4)
  codePageTables.set(key, table)
  for (let index = 0; index < 128; index++) {
    const [character = ' '] =
      (isMixed && UTF8_CHARACTER.exec(String.fromCharCode(0x80 + index, 0xa0, 0xa0, 0xa0))) || []
    table[index * 4 + 3] = table.write(characters.charAt(index), index * 4) | ((character.length - 1) << 2)
  }
  return table
}

/** How to read the cells that a file spells in the one way of `NativeCell`. Text takes them as they are. */
export function nativeRule({ type, verbatim, nullTokens, exact, unit, rounding }: ValueRule): ValueRule | undefined {
  if (verbatim || type === 'text' || type === 'binary') return undefined
  const format = type === 'time' ? 'HH:mm:ss' : type === 'date' ? 'YYYY-MM-DD' : 'YYYY-MM-DD HH:mm:ss'
  const numbers = { exact, unit: unit && '', rounding: rounding === 'cells' ? 'doubles' : rounding } as const
  return { type, nullTokens, ...numbers, format, trueTokens: ['true'], falseTokens: ['false'] }
}

/** The fields of the kernel's `Rule`. `place` copies bytes into the kernel's memory and returns their address. */
export function ruleFields(
  rule: ValueRule,
  text: RawText,
  codePage: number,
  place: (bytes: Uint8Array) => number,
): number[] {
  const { type, decimalMark = '.' } = rule
  const list = (tokens: readonly string[] | undefined): number => (tokens ? place(tokenList(tokens)) : 0)
  const lowerCase = (tokens: readonly string[] | undefined): string[] =>
    tokens?.map((token) => token.toLowerCase()) ?? []
  const format = rule.format?.replace(FORMAT_PART, (part) => String.fromCharCode(FORMAT_PARTS.indexOf(part) + 1))
  return [
    KINDS.indexOf(rule.verbatim ? 'verbatim' : family(type)),
    type === 'nothing' ? 0 : physicalLayout(type).width,
    ORDERS.indexOf(order(type)),
    Number(text.marked ?? false),
    Number(type !== 'text' || rule.trim === true),
    Number(rule.tidy ?? false),
    Number(rule.dropsPointZero ?? false),
    Number(text.nulIsPadding ?? false),
    rule.padTo ?? 0,
    ...(decimalMark === 'either' ? ['.', ','] : [decimalMark, decimalMark]).map((mark) => mark.charCodeAt(0)),
    rule.thousands ? (decimalMark === '.' ? ',' : '.').charCodeAt(0) : 0,
    decimalParts(type)?.precision ?? integerParts(type)?.bits ?? (rule.exact ? DOUBLE_DIGITS : 0),
    decimalParts(type)?.scale ?? (format === undefined ? 0 : (rule.pivot ?? 70)),
    codePage,
    format === undefined ? 0 : place(Buffer.from(`${format}\0`)),
    list(rule.nullTokens),
    type === 'boolean' ? list(lowerCase(rule.trueTokens)) : 0,
    type === 'boolean' ? list(lowerCase(rule.falseTokens)) : 0,
    rule.nullTokens ? place(firstBytes(rule.nullTokens)) : 0,
    rule.unit === undefined ? 0 : list([rule.unit]),
    Number(rule.partial ?? false),
    ROUNDINGS[rule.rounding ?? 'none'],
  ]
}
