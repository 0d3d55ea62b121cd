// Workbooks of Excel 97 to 2003 (BIFF8), and of Excel 5 and 95 (BIFF5).
import { msg, requirePackage } from '../../../platform/index.js'
import { asSubtotal, booleanCell, errorCell, formattedCell, withSuperscript } from './cells.js'
import { compoundStreams } from './compound-file.js'
import { type NumberFormat, numberFormatOf, PLAIN_NUMBER } from './number-formats.js'
import {
  checkPlace,
  damaged,
  PASSWORD,
  type SheetCell,
  type SheetRow,
  type Surveyor,
  unreadable,
  type Workbook,
} from './workbook.js'
import { type Run, recordsOfPart, START_OF_PART, type XlsRecord } from './xls-records.js'

const RECORD = {
  formula: 0x06,
  dateSystem: 0x22,
  password: 0x2f,
  font: 0x31,
  codePage: 0x42,
  sheet: 0x85,
  packedNumbers: 0xbd,
  richLabel: 0xd6,
  style: 0xe0,
  merges: 0xe5,
  sharedStrings: 0xfc,
  sharedLabel: 0xfd,
  number: 0x203,
  label: 0x204,
  booleanOrError: 0x205,
  formulaText: 0x207,
  packedNumber: 0x27e,
  format: 0x41e,
} as const
const ERRORS: Readonly<Record<number, string>> = {
  0: '#NULL!',
  7: '#DIV/0!',
  15: '#VALUE!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
  42: '#N/A',
}
const BIFF8 = 0x600
const CODE_PAGES: Readonly<Record<number, string>> = { 10000: 'macintosh', 32768: 'macintosh', 32769: 'cp1252' }
/** The tokens of `SUBTOTAL(n, area)`, with the area's first column. */
const SUBTOTAL = /^1e.{4}[246]5.{8}(..).{6}[246]2025801$/
const ROWS_PER_BATCH = 1024

interface XlsBook {
  readonly sheets: readonly { readonly name: string; readonly start: number; readonly isHidden: boolean }[]
  readonly strings: readonly string[]
  readonly formats: readonly NumberFormat[]
  readonly from1904: boolean
  text(record: XlsRecord, lengthBytes: number): string
  /** A label, and the fonts that follow it. */
  richText(record: XlsRecord): string
}

function readBook(stream: Buffer, label: string): XlsBook {
  const sheets: XlsBook['sheets'][number][] = []
  const strings: string[] = []
  const codes = new Map<number, string>()
  const formatIds: number[] = []
  let [isUnicode, from1904, codePage] = [true, false, 1252]
  const isRaised: boolean[] = []
  function withRuns(whole: string, runs: readonly Run[]): string {
    let [shown, font] = ['', -1]
    for (const [start, next] of [...runs, [whole.length, -1] as const]) {
      const piece = whole.slice(shown.length, start)
      // No font has the number 4.
      shown = isRaised[font > 4 ? font - 1 : font] ? withSuperscript(shown, piece) : shown + piece
      font = next
    }
    return shown
  }
  function richText(record: XlsRecord): string {
    const [whole, bytes] = [text(record, 2), isUnicode ? 2 : 1]
    return record.isSpent ? whole : withRuns(whole, record.runs(record.integer(bytes), bytes))
  }
  function text(record: XlsRecord, lengthBytes: number): string {
    if (isUnicode) return record.unicodeString(lengthBytes, withRuns)
    const iconv = requirePackage('iconv-lite')
    const encoding = CODE_PAGES[codePage] ?? `cp${codePage}`
    return iconv.decode(record.byteString(lengthBytes), iconv.encodingExists(encoding) ? encoding : 'cp1252')
  }
  for (const record of recordsOfPart(stream, 0, label)) {
    const { type, data } = record
    if (type === START_OF_PART) isUnicode = data.readUInt16LE(0) >= BIFF8
    else if (type === RECORD.password) throw unreadable(label, PASSWORD)
    else if (type === RECORD.codePage) codePage = data.readUInt16LE(0)
    else if (type === RECORD.dateSystem) from1904 = data[0] === 1
    else if (type === RECORD.font) isRaised.push(data[8] === 1)
    else if (type === RECORD.style) formatIds.push(data.readUInt16LE(2))
    else if (type === RECORD.format) codes.set(record.integer(2), text(record, isUnicode ? 2 : 1))
    else if (type === RECORD.sheet && data[5] === 0)
      sheets.push({ start: data.readUInt32LE(0), isHidden: data[4] !== 0, name: text(record.skip(6), 1) })
    else if (type === RECORD.sharedStrings) {
      const count = record.skip(4).integer(4)
      while (strings.length < count && !record.isSpent) strings.push(text(record, 2))
    }
  }
  return { sheets, strings, formats: formatIds.map((id) => numberFormatOf(id, codes)), from1904, text, richText }
}

const scratch = Buffer.alloc(8)

/** 30 bits of an integer or of a double's top, perhaps in hundredths. */
function unpackNumber(packed: number): number {
  scratch.writeInt32LE(packed & ~3, 4)
  const value = packed & 2 ? packed >> 2 : scratch.readDoubleLE(0)
  return packed & 1 ? value / 100 : value
}

const isSubtotal = (formula: Buffer): boolean =>
  SUBTOTAL.exec(formula.toString('hex', 22))?.[1] === formula.toString('hex', 2, 3)

/** Cells may come in any order, and a sheet has at most 65,536 rows, so it is gathered whole. */
function readSheet(records: Iterable<XlsRecord>, book: XlsBook, label: string, surveyor?: Surveyor): SheetRow[] {
  const grid: SheetCell[][] = []
  const put = (place: Buffer, cell: SheetCell, offset = 0): void => {
    const [row, column] = [place.readUInt16LE(0), place.readUInt16LE(2) + offset]
    checkPlace(row, column, label)
    grid[row] ??= []
    grid[row][column] = cell || undefined
  }
  const number = (value: number, style: number): SheetCell =>
    formattedCell(value, book.formats[style] ?? PLAIN_NUMBER, book.from1904)
  const error = (code = -1): SheetCell => errorCell(ERRORS[code] ?? '#N/A')
  let formula: Buffer | undefined
  for (const record of records) {
    const { type, data } = record
    if (type === RECORD.sharedLabel) {
      const text = book.strings[data.readUInt32LE(6)]
      if (text === undefined) throw damaged(label, msg('sheet.row-text-missing', { row: data.readUInt16LE(0) + 1 }))
      put(data, text)
    } else if (type === RECORD.number || (type === RECORD.formula && data.readUInt16LE(12) !== 0xffff)) {
      const cell = number(data.readDoubleLE(6), data.readUInt16LE(4))
      put(data, type === RECORD.formula && isSubtotal(data) ? asSubtotal(cell) : cell)
    } else if (type === RECORD.packedNumber || type === RECORD.packedNumbers) {
      for (let at = 4; at + 6 <= data.length; at += 6)
        put(data, number(unpackNumber(data.readInt32LE(at + 2)), data.readUInt16LE(at)), (at - 4) / 6)
    } else if (type === RECORD.label) put(data, book.text(record.skip(6), 2))
    else if (type === RECORD.richLabel) put(data, book.richText(record.skip(6)))
    else if (type === RECORD.booleanOrError) put(data, data[7] ? error(data[6]) : booleanCell(data[6] !== 0))
    else if (type === RECORD.formula) {
      formula = data
      if (data[6] === 1) put(data, booleanCell(data[8] !== 0))
      else if (data[6] === 2) put(data, error(data[8]))
    } else if (type === RECORD.formulaText && formula) put(formula, book.text(record, 2))
    else if (type === RECORD.merges) {
      for (let count = record.integer(2); count > 0; count--) {
        const [top, bottom] = [record.integer(2) + 1, record.integer(2) + 1]
        const [left, right] = [record.integer(2), record.integer(2)]
        surveyor?.onMerge({ top, bottom, left, right })
      }
    }
  }
  return grid.flatMap((cells, row) => ({ line: row + 1, cells }))
}

function checked<Result>(label: string, read: () => Result): Result {
  try {
    return read()
  } catch (error) {
    throw error instanceof RangeError ? damaged(label, msg('sheet.short-record')) : error
  }
}

/** Undefined for an Office document of another kind. */
export function openXls(file: Buffer, label: string): Workbook | undefined {
  const streams = checked(label, () => compoundStreams(file, label))
  if (streams.has('encryptedpackage')) throw unreadable(label, PASSWORD)
  const stream = (streams.get('workbook') ?? streams.get('book'))?.()
  if (!stream) return undefined
  const book = checked(label, () => readBook(stream, label))
  return {
    format: 'xls',
    sheetNames: book.sheets.map(({ name }) => name),
    hiddenSheets: book.sheets.filter(({ isHidden }) => isHidden).map(({ name }) => name),
    async *rows(sheet, surveyor) {
      const records = recordsOfPart(stream, book.sheets[sheet]?.start ?? 0, label)
      const rows = checked(label, () => readSheet(records, book, label, surveyor))
      while (rows.length > 0) yield rows.splice(0, ROWS_PER_BATCH)
    },
  }
}
