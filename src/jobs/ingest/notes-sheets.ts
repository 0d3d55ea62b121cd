// A sheet of notes describes its workbook, and is no table of it.
import { sumOf } from '../../platform/index.js'
import {
  filledIn,
  type Grid,
  isLone,
  isValue,
  normalizeHeader,
  openTables,
  type ReadOptions,
} from '../../tables/index.js'

const NOTES_NAME =
  /^(notas?|notes?|leia_?me|read_?me|sobre|about|instruc|observac|obs|fontes?|metadados|informac|info|capa|legendas?)(?![b-df-km-np-z])/
export const MOST_NOTE_COLUMNS = 2
const MOST_ROWS = 200
const WORDS_IN_A_SENTENCE = 6

async function notesOf(name: string, grid: Grid): Promise<string[] | undefined> {
  const rows = grid.head().filter(({ line }) => line <= grid.header[1])
  for await (const some of grid.rows(MOST_NOTE_COLUMNS)) {
    rows.push(...some.filter((row) => 'cells' in row))
    if (rows.length > MOST_ROWS) return undefined
  }
  const lines = rows.map((row) => filledIn(row).join(' ')).filter(Boolean)
  const isProse = 2 * rows.filter((row) => isLone(row) || filledIn(row)[0]?.endsWith(':')).length >= lines.length
  const hasSentences = sumOf(lines, (line) => line.split(/\s+/).length) >= WORDS_IN_A_SENTENCE * lines.length
  // `Notas` may as well be invoices or grades, and `Legenda` a table of codes.
  const hasValues = 2 * rows.filter(({ cells }) => cells.some(isValue)).length >= lines.length - 1
  const isNamed = NOTES_NAME.test(normalizeHeader(name))
  return (isProse && (isNamed || hasSentences)) || (isNamed && !hasValues && !/^legenda/i.test(name))
    ? lines
    : undefined
}

/** The lines of those among the sheets that are notes, by sheet. */
export async function notesAmong(
  path: string,
  sheets: readonly string[],
  read: ReadOptions,
): Promise<Map<string, string[]>> {
  const found = new Map<string, string[]>()
  const options = { read: { encoding: read.encoding, sheets, headerRow: 0 }, isKnown: () => false }
  for await (const { table, member = '' } of sheets.length > 0 ? openTables(path, options) : []) {
    const notes = table.grid && (await notesOf(member, table.grid))
    if (notes) found.set(member, notes)
  }
  return found
}
