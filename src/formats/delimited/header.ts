// Finds the separator and the header in the first lines of a text file.
import type { ReadOptions } from '../read-options.js'
import { contentEnd, type Dialect, RecordParser } from './record-parser.js'

export interface HeadRecord {
  readonly cells: readonly string[]
  readonly start: number
  readonly end: number
  /** How many lines come before it. */
  readonly line: number
  readonly lines: number
}

export interface FoundHeader {
  readonly dialect: Dialect
  /** Undefined in a file without one. */
  readonly header: HeadRecord | undefined
  /** The records before it. */
  readonly titles: readonly HeadRecord[]
  /** The first records after it. */
  readonly records: readonly HeadRecord[]
}

export interface HeaderClues {
  /** From a byte in each character. */
  readonly decode: (cell: string) => string
  /** Whether a contract knows this name. */
  readonly isKnown: (header: string) => boolean
}

// In order of preference: a comma is often only a decimal mark.
const SEPARATORS = [';', '\t', '|', ',']
const LF = 0x0a
const CR = 0x0d
const MAX_TITLE_LINES = 30
const NUMBER_OR_DATE = /^\s*[-+]?[.,]?\d[-\d.,/]*\s*$/
const YEAR = /^\s*(19|20)\d\d\s*$/

const NEEDS_DECODING = /[^\t-~]/

/** A line without quotes is split by the engine, which is many times faster. */
export function* headRecords(head: Buffer, dialect: Dialect, decode: HeaderClues['decode']): Generator<HeadRecord> {
  const parser = new RecordParser(dialect)
  const text = head.toString('latin1')
  const [separator, newline] = [String.fromCharCode(dialect.separator), String.fromCharCode(dialect.newline)]
  const decodeCell = (cell: string): string => (NEEDS_DECODING.test(cell) ? decode(cell) : cell)
  for (let start = 0, line = 0; start < head.length; ) {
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

export const filledCells = (record: HeadRecord): number => record.cells.filter((cell) => cell.trim() !== '').length

/** Years are the only numbers that often name columns. */
export const valuesAmong = (record: HeadRecord): string[] =>
  record.cells.filter((cell, at) => NUMBER_OR_DATE.test(cell) && !(at > 0 && YEAR.test(cell)))

/** A title has one cell. What follows it is a header only if it has no values, or one column of `1,5` would do. */
function headerByShape(records: readonly HeadRecord[]): number {
  const at = records.findIndex((record) => filledCells(record) > 1)
  const wide = records[at]
  if (at === 0 || !wide || valuesAmong(wide).length > 0 || records[0]?.cells[0]?.trim() === '') return 0
  // One column of `Silva, Maria`.
  if (at === 1 && wide.cells.length === 2 && wide.cells[1]?.startsWith(' ')) return 0
  const alike = records.slice(at).filter((record) => record.cells.length === wide.cells.length).length
  return alike > 1 && alike * 2 > records.length - at ? at : 0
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

function candidateFor(head: Buffer, dialect: Dialect, options: ReadOptions, clues: HeaderClues): Candidate {
  const records: HeadRecord[] = []
  for (const record of headRecords(head, dialect, clues.decode)) {
    if (records.length === 0 && /^sep=.\r*\n?$/i.test(head.toString('latin1', record.start, record.end))) continue
    if (records.push(record) > MAX_TITLE_LINES) break
  }
  const alike = (width: number): number => records.filter((record) => record.cells.length === width).length
  if (options.columns) {
    const first = records[0]
    const isHeader = first?.cells.join().toLowerCase() === options.columns.join().toLowerCase()
    return {
      dialect,
      header: isHeader ? first : undefined,
      titles: [],
      records: records.slice(Number(isHeader)),
      merit: [alike(options.columns.length)],
    }
  }
  if (startsWithKnownHeader(records, clues.isKnown)) {
    return { dialect, header: records[0], titles: [], records: records.slice(1), merit: [], certain: true }
  }
  const known = records.map((record) => new Set(record.cells.filter(clues.isKnown)).size)
  const mostKnown = Math.max(0, ...known)
  const at = mostKnown > 0 ? known.indexOf(mostKnown) : headerByShape(records)
  const width = records[at]?.cells.length ?? 0
  const merit = [mostKnown, Number(width > 1), alike(width) - at]
  return { dialect, header: records[at], titles: records.slice(0, at), records: records.slice(at + 1), merit }
}

/** `head` holds whole lines. */
export function findHeader(head: Buffer, options: ReadOptions, clues: HeaderClues): FoundHeader {
  const declared = options.separator ?? /^sep=([\t -!#-~])\r*\n/i.exec(head.toString('latin1', 0, 16))?.[1]
  const present = SEPARATORS.filter((separator) => head.includes(separator))
  const separators = declared !== undefined ? [declared] : present.length > 0 ? present : SEPARATORS.slice(0, 1)
  const newline = newlineOf(head)
  const candidate = (separator: string): Candidate => {
    const { quoting = 'standard', trustQuotes = false } = options
    return candidateFor(head, { separator: separator.charCodeAt(0), newline, quoting, trustQuotes }, options, clues)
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
