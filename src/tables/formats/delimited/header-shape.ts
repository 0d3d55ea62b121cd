// Finds where a table starts when no contract knows its names.
import { type HeaderVerdict, isCaption, judgeHeader } from '../header-or-data.js'

interface Line {
  readonly cells: readonly string[]
}

const COMMA = 0x2c

export const filledCells = ({ cells }: Line): number => cells.filter((cell) => cell.trim() !== '').length

/** Its width without the empty cells at its end. */
const reachOf = ({ cells }: Line): number => cells.findLastIndex((cell) => cell.trim() !== '') + 1

export function verdictAt(lines: readonly Line[], at: number): HeaderVerdict {
  const [first = [], ...below] = lines.slice(at).map(({ cells }) => cells)
  return judgeHeader(
    first,
    below.filter((cells) => Math.abs(cells.length - first.length) <= 1),
  )
}

/** The width of most lines, or of the earliest on a tie. */
export function usualWidth(lines: readonly Line[]): number {
  const widths = lines.map(({ cells }) => cells.length)
  const counts = widths.map((width) => widths.filter((other) => other === width).length)
  return widths[counts.indexOf(Math.max(...counts))] ?? 0
}

/** Whether the lines from `at` on are mostly of its width, give or take a separator at the end. */
function startsTable(lines: readonly Line[], at: number): boolean {
  const first = lines[at] as Line
  const fits = (line: Line): boolean => {
    const [shorter, longer] = line.cells.length < first.cells.length ? [line, first] : [first, line]
    const extra = longer.cells.length - shorter.cells.length
    return extra === 0 || (extra === 1 && longer.cells.at(-1) === '')
  }
  const alike = lines.slice(at).filter(fits).length
  return alike > 1 && alike * 2 > lines.length - at
}

/** A title or a note such as `UF:;SP`, which a spreadsheet may have padded to the table's width. */
function isNoteAbove(line: Line, header: Line): boolean {
  const [reach, full] = [reachOf(line), reachOf(header)]
  if (filledCells(line) <= 1 || (reach === 2 && /:\s*$/.test(line.cells[0] as string))) return true
  return isCaption(line.cells) || line.cells.length < full || reach * 2 <= full
}

/** The position of the table's first line, be it a header or data. */
export function tableStart(lines: readonly Line[], separator: number): number {
  const wideAt = lines.findIndex((line) => filledCells(line) > 1)
  const wide = lines[wideAt]
  if (!wide) return 0
  // Lines of several cells are passed over only for a header that leaves no doubt.
  const proven = lines.findIndex(
    (line, at) =>
      at > wideAt &&
      lines.slice(wideAt, at).every((above) => isNoteAbove(above, line)) &&
      filledCells(line) > 1 &&
      startsTable(lines, at) &&
      verdictAt(lines, at).isSure,
  )
  if (proven >= 0) return proven
  if (wideAt === 0 || !startsTable(lines, wideAt)) return 0
  const { isHeader, isSure } = verdictAt(lines, wideAt)
  // A header such as `;valor`, or a first row that is nearly empty.
  if (!isSure && lines[0]?.cells.length === wide.cells.length && (!isHeader || lines[0].cells[0]?.trim() === ''))
    return 0
  // One column of `1,5` or of `Silva, Maria`.
  const isProse =
    wideAt === 1 && wide.cells.slice(1).every((cell) => cell.startsWith(' ')) && (wide.cells.length === 2 || !isSure)
  return separator === COMMA && (isProse || (!isHeader && wide.cells.length <= 3)) ? 0 : wideAt
}
