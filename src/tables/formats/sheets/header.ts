// Finds a sheet's header below its titles, and how many rows it spans.
import { type Message, msg } from '../../../platform/index.js'
import { type HeaderVerdict, isCaption, joinHeaderRows, judgeHeader } from '../header-or-data.js'
import type { ReadOptions } from '../read-options.js'
import type { Survey } from './survey.js'
import { isFilled, MAX_SHEET_COLUMNS, type Merge, type SheetCell, type SheetRow, shownText } from './workbook.js'

const MAX_TITLES = 30
const MAX_FOUND_ROWS = 8
const NUMBER_OR_DATE = /^\s*[-+]?[.,]?\d[-\d.,/]*\s*$/
const YEAR = /^\s*(19|20)\d\d(\/(19|20)?\d\d)?\s*$/

export interface SheetHeader {
  /** Both are 0 in a sheet without one. */
  readonly top: number
  readonly bottom: number
  /** By column. */
  readonly names: readonly (string | undefined)[]
  readonly doubts: readonly Message[]
}

const filledCount = (row: SheetRow): number => row.cells.filter(isFilled).length
const startOf = (row: SheetRow): string => JSON.stringify(shownText(row.cells.find(isFilled)).trim().slice(0, 40))
const textsOf = (row: SheetRow): string[] => Array.from(row.cells, (cell) => shownText(cell).replace(/\s+/g, ' '))
const isMoment = (cell: SheetCell): boolean => typeof cell === 'object' && cell.kind === 'moment'

class Head {
  readonly rows: readonly SheetRow[]
  readonly #merges: readonly Merge[]

  constructor({ head, merges }: Survey, lastRow: number) {
    this.rows = head.filter(({ line }) => line <= lastRow)
    this.#merges = merges.filter(({ top }) => top <= (head.at(-1)?.line ?? 0))
  }

  at(line: number): SheetRow | undefined {
    return this.rows.find((row) => row.line === line)
  }

  /** The merged cells that begin in these rows and hold something. */
  mergesIn(top: number, bottom: number): Merge[] {
    return this.#merges.filter(
      (merge) => merge.top >= top && merge.top <= bottom && isFilled(this.at(merge.top)?.cells[merge.left]),
    )
  }

  /** A cell that looks like data. Years name columns, and so do dates that have no dates below them. */
  valueIn(row: SheetRow): SheetCell {
    const below = this.rows.find(({ line }) => line > row.line)
    const first = row.cells.findIndex(isFilled)
    const mayName = (column: number): boolean => column > first || first > 0
    return row.cells.find((cell, column) => {
      if (isMoment(cell)) return !mayName(column) || isMoment(below?.cells[column])
      if (typeof cell === 'object' && cell.kind === 'boolean') return true
      return NUMBER_OR_DATE.test(shownText(cell)) && !(mayName(column) && YEAR.test(shownText(cell)))
    })
  }

  verdictOn(row: SheetRow): HeaderVerdict {
    return judgeHeader(textsOf(row), this.rows.filter(({ line }) => line > row.line).map(textsOf))
  }

  /** A title has one cell. A note such as `Emitido em: | 01/02/2024` has a few, and sets itself apart. */
  #isTitle(row: SheetRow, widest: number): boolean {
    const count = filledCount(row)
    const next = this.rows.find(
      (other) => other.line > row.line && !isCaption(textsOf(other)) && filledCount(other) > 1,
    )
    if (count === 1 || (isCaption(textsOf(row)) && next && this.verdictOn(next).isSure)) return true
    if (count >= widest || (count > 2 && count * 2 > widest)) return false
    const isLabelled = shownText(row.cells.find(isFilled)).trim().endsWith(':')
    const standsAlone = !this.at(row.line + 1) && this.mergesIn(row.line, row.line).every((m) => m.top === m.bottom)
    return isLabelled || standsAlone
  }

  topByShape(): number {
    const { rows } = this
    const first = rows[0]?.line ?? 1
    const widest = Math.max(...rows.map(filledCount))
    const headsTable = (row: SheetRow | undefined): row is SheetRow => {
      if (!row || (this.valueIn(row) !== undefined && !this.verdictOn(row).isHeader)) return false
      const below = rows.filter(({ line }) => line > row.line).slice(0, 4)
      const isSetApart = !this.at(row.line - 1) || this.mergesIn(first, row.line - 1).length > 0
      const wide = below.filter((other) => filledCount(other) > 1).length
      return wide > 0 && (isSetApart || wide * 2 >= below.length)
    }
    const candidates = rows.slice(0, MAX_TITLES + 1)
    const header = [
      candidates.find((row) => !this.#isTitle(row, widest)),
      candidates.find((row) => filledCount(row) > 1),
    ].find(headsTable)
    if (!header) return first
    // A lone merged cell over some of the columns is a group's name; one that starts where the table does is a title.
    const left = header.cells.findIndex(isFilled)
    const above = this.at(header.line - 1)
    const [group] = above && filledCount(above) === 1 ? this.mergesIn(above.line, above.line) : []
    return group && group.left > left && this.bottomOf(group.top) > group.top ? group.top : header.line
  }

  /** A header goes on while one of its cells reaches further down, or spreads over names in the next row. */
  bottomOf(top: number): number {
    let bottom = top
    for (; bottom - top + 1 < MAX_FOUND_ROWS; bottom++) {
      const next = this.at(bottom + 1)
      const merges = this.mergesIn(top, bottom)
      const reachesDown = merges.some((merge) => merge.bottom > bottom)
      const isDivided = ({ left, right, bottom: end }: Merge): boolean =>
        end === bottom && (next?.cells.slice(left, right + 1).filter(isFilled).length ?? 0) > 1
      if (!reachesDown && !(next && merges.some(isDivided) && this.valueIn(next) === undefined)) break
    }
    return bottom
  }

  names(top: number, bottom: number): (string | undefined)[] {
    const rows = this.rows.filter(({ line }) => line >= top && line <= bottom)
    // Without merged cells, as after a trip through CSV, only the gaps show how far a group's name reaches.
    if (rows.length > 1 && this.mergesIn(top, bottom).length === 0) return joinHeaderRows(rows.map(textsOf))
    const parts: string[][] = []
    for (const { line, cells } of rows) {
      const spread = [...cells]
      for (const { left, right } of this.mergesIn(line, line)) {
        for (let column = left; column <= Math.min(right, MAX_SHEET_COLUMNS - 1); column++) spread[column] = cells[left]
      }
      spread.forEach((cell, column) => {
        const text = shownText(cell).replace(/\s+/g, ' ').trim()
        if (text !== '' && parts[column]?.at(-1) !== text) parts[column] = [...(parts[column] ?? []), text]
      })
    }
    return Array.from(parts, (texts) => texts?.join(' '))
  }
}

function doubtsAbout(
  head: Head,
  header: Omit<SheetHeader, 'doubts'>,
  read: ReadOptions,
  isExpected: boolean,
): Message[] {
  const { top, bottom, names } = header
  const doubts: Message[] = []
  const taken = top === bottom ? msg('sheet.header-row', { top }) : msg('sheet.header-rows', { top, bottom })
  const title = head.rows.find((row) => row.line < top && (!isExpected || filledCount(row) > 1))
  const last = head.at(bottom)
  if (read.headerRow === undefined && title) {
    doubts.push(msg('sheet.titles-left-out', { taken, start: startOf(title) }))
  } else if (read.headerRows === undefined && bottom > top && !isExpected) {
    const isCertain = head.mergesIn(top, bottom - 1).some((merge) => merge.bottom === bottom)
    if (!isCertain || (last && head.valueIn(last) !== undefined)) doubts.push(msg('sheet.merged-header', { taken }))
  }
  if (isExpected) return doubts
  if (read.headerRow === undefined && last && top === bottom) {
    const unnamed = head.rows.some((row) => row.line > top && filledCount(row) > 2 * filledCount(last))
    if (unnamed) doubts.push(msg('sheet.sparse-header', { taken }))
    else if (!head.verdictOn(last).isSure) doubts.push(msg('sheet.header-like-data', { taken, start: startOf(last) }))
  }
  const next = head.at(bottom + 1)
  const first = names.findIndex(Boolean)
  const namesTheGaps = next?.cells.some((cell, column) => column > first && isFilled(cell) && !names[column])
  if (read.headerRows === undefined && next && namesTheGaps && head.valueIn(next) === undefined) {
    doubts.push(msg('sheet.header-gaps', { row: next.line, rows: bottom - top + 2 }))
  }
  return doubts
}

export function findSheetHeader(survey: Survey, read: ReadOptions, isKnown: (header: string) => boolean): SheetHeader {
  const head = new Head(survey, read.lastRow ?? Number.POSITIVE_INFINITY)
  const spanning = (top: number): Omit<SheetHeader, 'doubts'> => {
    const bottom = read.headerRows ? top + read.headerRows - 1 : head.bottomOf(top)
    return { top, bottom, names: head.names(top, bottom) }
  }
  if (read.headerRow === 0) return { top: 0, bottom: 0, names: [], doubts: [] }
  if (read.columns && read.headerRow === undefined) {
    const first = spanning(head.rows[0]?.line ?? 1)
    const isHeader = first.names.filter(Boolean).join().toLowerCase() === read.columns.join().toLowerCase()
    return { ...(isHeader ? first : { top: 0, bottom: 0, names: [] }), doubts: [] }
  }
  const known = (names: SheetHeader['names']): number => new Set(names.filter((name) => name && isKnown(name))).size
  let header = spanning(read.headerRow ?? head.topByShape())
  if (read.headerRow === undefined) {
    for (const { line } of head.rows.slice(0, MAX_TITLES + 1))
      if (known(head.names(line, line)) > known(header.names)) header = spanning(line)
  }
  const isExpected = known(header.names) > 0
  const [first] = head.rows
  const isOpen = !isExpected && read.headerRow === undefined && read.headerRows === undefined
  if (isOpen && first && header.bottom === first.line && !head.verdictOn(first).isHeader) {
    const doubt = msg('sheet.no-header', { row: first.line, start: startOf(first) })
    return { top: 0, bottom: 0, names: [], doubts: [doubt] }
  }
  return { ...header, doubts: doubtsAbout(head, header, read, isExpected) }
}
