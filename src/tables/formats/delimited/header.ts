// Finds the separator and the header in the first lines of a text file.
import { joinHeaderRows } from '../header-or-data.js'
import type { ReadOptions } from '../read-options.js'
import { tableStart, usualWidth, verdictAt } from './header-shape.js'
import { contentEnd, type Dialect, RecordParser } from './record-parser.js'

export interface HeadRecord {
  readonly cells: readonly string[]
  readonly start: number
  readonly end: number
  /** How many lines come before it. */
  readonly line: number
  readonly lines: number
}

type Position = Pick<HeadRecord, 'start' | 'line'>

export interface FoundHeader {
  readonly dialect: Dialect
  /** Undefined in a file without one. */
  readonly header: HeadRecord | undefined
  /** The records before it. */
  readonly titles: readonly HeadRecord[]
  /** The first records after it. */
  readonly records: readonly HeadRecord[]
  /** Where the lines above the table end, and how many they are. */
  readonly top: Position
  /** Nothing proves that the table's first line is, or is not, a header. */
  readonly isGuess?: boolean
}

export interface HeaderClues {
  /** From a byte in each character. */
  readonly decode: (cell: string) => string
  /** Whether a contract knows this name. */
  readonly isKnown: (header: string) => boolean
}

// In order of preference: a comma is often only a decimal mark.
export const SEPARATORS = [';', '\t', '|', ',']
const LF = 0x0a
const CR = 0x0d
const MAX_TITLE_LINES = 30
const FEW_RECORDS = 3
const FILE_START: Position = { start: 0, line: 0 }
const NEEDS_DECODING = /[^\t-~]/

/** A line without quotes is split by the engine, which is many times faster. */
export function* headRecords(
  head: Buffer,
  dialect: Dialect,
  decode: HeaderClues['decode'],
  from = FILE_START,
): Generator<HeadRecord> {
  const parser = new RecordParser(dialect)
  const text = head.toString('latin1')
  const [separator, newline] = [String.fromCharCode(dialect.separator), String.fromCharCode(dialect.newline)]
  const decodeCell = (cell: string): string => (NEEDS_DECODING.test(cell) ? decode(cell) : cell)
  for (let { start, line } = from; start < head.length; ) {
    const lineEnd = text.indexOf(newline, start)
    let end = lineEnd < 0 ? head.length : lineEnd + 1
    let content = text.slice(start, contentEnd(head, start, end))
    let cells: string[]
    let lines = 1
    if (dialect.quoting === 'none' || !content.includes('"')) cells = content.split(separator)
    else {
      parser.parseAny(head, start)
      ;[cells, end, lines] = [parser.values(text), parser.next, parser.lines]
      content = text.slice(start, end)
    }
    if (NEEDS_DECODING.test(content)) cells = cells.map(decodeCell)
    if (cells.some((cell) => cell.trim() !== '')) yield { cells, start, end, line, lines }
    start = end
    line += lines
  }
}

interface Candidate extends FoundHeader {
  /** Compared in order: known names, then whether it splits at all, then rows as wide as the header. */
  readonly merit: readonly number[]
  /** The contract leaves no doubt about it, so no other separator need be tried. */
  readonly certain?: boolean
}

/** Whether the contract knows most of the first record's names, and no more of any record below. */
function startsWithKnownHeader([first, ...rest]: readonly HeadRecord[], isKnown: HeaderClues['isKnown']): boolean {
  const width = first?.cells.length ?? 0
  if (width <= 2 || rest.some(({ cells }) => cells.length !== width)) return false
  const unknown = width - new Set(first?.cells.filter(isKnown)).size
  const hasAsManyUnknown = ({ cells }: HeadRecord): boolean => {
    let left = unknown
    return left === 0 || cells.some((cell) => !isKnown(cell) && --left === 0)
  }
  return unknown * 2 < width && rest.every(hasAsManyUnknown)
}

/** Its columns are declared or all known, and its first rows fit them. More rows could change nothing, and cost a small file much. */
function isPlainTable(records: readonly HeadRecord[], options: ReadOptions, { isKnown }: HeaderClues): boolean {
  const { columns, separator, headerRows = 1 } = options
  const names = columns ?? records[0]?.cells ?? []
  if (headerRows > 1 || records.some(({ cells }) => cells.length !== names.length)) return false
  return columns ? separator !== undefined : names.length > 2 && new Set(names.filter(isKnown)).size === names.length
}

/** Where a line starts, counted from 0, whatever quotes come before it. */
function positionOf(head: Buffer, newline: number, line: number): Position {
  let start = 0
  for (let passed = 0; passed < line && start < head.length; passed++)
    start = head.indexOf(newline, start) + 1 || head.length
  return { start, line }
}

export function take(records: Iterable<HeadRecord>, count: number): HeadRecord[] {
  const taken: HeadRecord[] = []
  for (const record of records) if (taken.push(record) === count) break
  return taken
}

/** Makes a header of the first record and of those that lie within `rows` rows with it. */
function splitHeader(table: readonly HeadRecord[], rows = 1): Pick<FoundHeader, 'header' | 'records'> {
  const [first] = table
  if (!first || rows === 1) return { header: first, records: table.slice(1) }
  let endLine = first.line + rows
  let count = 0
  for (const record of table) {
    if (record.line >= endLine) break
    endLine += record.lines - 1
    count++
  }
  const last = table[count - 1] as HeadRecord
  const cells = joinHeaderRows(table.slice(0, count).map((record) => record.cells))
  const header = { ...first, cells, end: last.end, lines: last.line + last.lines - first.line }
  return { header, records: table.slice(count) }
}

function candidateFor(head: Buffer, dialect: Dialect, options: ReadOptions, clues: HeaderClues): Candidate {
  const { columns, headerRow, headerRows } = options
  const hasSeparatorLine = /^sep=.\r*(\n|$)/i.test(head.toString('latin1', 0, 16))
  const top = positionOf(head, dialect.newline, headerRow ? headerRow - 1 : Number(hasSeparatorLine))
  const firstRecords = (count: number): HeadRecord[] => take(headRecords(head, dialect, clues.decode, top), count)
  const few = firstRecords(FEW_RECORDS)
  const records = isPlainTable(few, options, clues) ? few : firstRecords(MAX_TITLE_LINES + (headerRows ?? 1))
  const alike = (width: number): number => records.filter((record) => record.cells.length === width).length
  const startingAt = (at: number, isHeader: boolean, known = 0): Candidate => {
    const table = records.slice(at)
    const width = isHeader ? (table[0]?.cells.length ?? 0) : usualWidth(table)
    return {
      dialect,
      ...(isHeader ? splitHeader(table, headerRows) : { header: undefined, records: table }),
      titles: records.slice(0, at),
      top: ((isHeader || at > 0) && table[0]) || top,
      merit: columns ? [alike(columns.length)] : [known, Number(width > 1), alike(width) - at],
    }
  }
  if (headerRow === 0) return startingAt(0, false)
  if (headerRow) {
    const above = headRecords(head.subarray(0, top.start), { ...dialect, quoting: 'none' }, clues.decode)
    return { ...startingAt(0, true), titles: take(above, MAX_TITLE_LINES) }
  }
  if (columns) return startingAt(0, records[0]?.cells.join().toLowerCase() === columns.join().toLowerCase())
  if (startsWithKnownHeader(records, clues.isKnown)) return { ...startingAt(0, true), certain: true }
  // The names of a header of several rows are in none of its lines.
  const known = (headerRows ?? 1) > 1 ? [] : records.map((record) => new Set(record.cells.filter(clues.isKnown)).size)
  const mostKnown = Math.max(0, ...known)
  if (mostKnown > 0) return startingAt(known.indexOf(mostKnown), true, mostKnown)
  const at = tableStart(records, dialect.separator)
  if (headerRows) return startingAt(at, true)
  const { isHeader, isSure } = verdictAt(records, at)
  return { ...startingAt(at, isHeader), isGuess: !isSure }
}

/** `head` holds whole lines. */
export function findHeader(head: Buffer, options: ReadOptions, clues: HeaderClues): FoundHeader {
  const declared = options.separator ?? /^sep=([\t -!#-~])\r*\n/i.exec(head.toString('latin1', 0, 16))?.[1]
  const present = SEPARATORS.filter((separator) => head.includes(separator))
  const separators = declared !== undefined ? [declared] : present.length > 0 ? present : SEPARATORS.slice(0, 1)
  const newline = newlineOf(head)
  const candidate = (separator: string): Candidate => {
    const { quoting = 'standard', trustQuotes = false, wrappedValues: wrapsValues } = options
    const guessesStyle = options.quoting === undefined
    return candidateFor(
      head,
      { separator: separator.charCodeAt(0), newline, quoting, trustQuotes, wrapsValues, guessesStyle },
      options,
      clues,
    )
  }
  const candidates: Candidate[] = []
  for (const separator of separators) {
    const next = candidate(separator)
    if (next.certain) return next
    candidates.push(next)
  }
  const best = candidates.reduce((leader, other) => {
    const difference = other.merit.map((value, at) => value - (leader.merit[at] as number)).find(Boolean) ?? 0
    return difference > 0 ? other : leader
  })
  // A header of one name shows no separator, and commas below it belong to the values.
  const isSingle = declared === undefined && (options.columns ?? best.header?.cells)?.length === 1
  return isSingle ? candidate(';') : best
}

/** CR only where it plainly ends the lines: a CR file can still have LFs inside quotes, and the reverse. */
export function newlineOf(head: Buffer): number {
  const firstFeed = head.indexOf(LF)
  const firstReturn = head.indexOf(CR)
  if (firstReturn < 0 || (firstFeed >= 0 && firstFeed <= firstReturn + 2)) return LF
  const text = head.toString('latin1').replace(/"[^"]*"/g, '')
  return text.includes('\n') ? LF : CR
}
