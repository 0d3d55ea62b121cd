// The agency's monthly series fill the rest of the year with zeros, which would pass for months with no output.
import type { ReaderRequest } from '../../lake/index.js'
import {
  type Cell,
  cellText,
  type OpenedTable,
  rowTable,
  type SourceRow,
  type Table,
  wrongWidth,
} from '../../tables/index.js'
import { surveyed } from '../reports/survey.js'

const MONTHS = 'jan fev mar abr mai jun jul ago set out nov dez'.split(' ')
const NOT_ZERO = /^-?[\d.,]*[1-9][\d.,]*(e[+-]?\d+)?$/i

/** The month of a row, counted from the year 0, and whether it has a figure. Undefined for a table of another kind. */
function readerOf({ columns }: Table): ((cells: readonly Cell[]) => [month: number, hasFigure: boolean]) | undefined {
  const [year = -1, month = -1] = [/^ano$/i, /^m.{1,2}s$/i].map((name) =>
    columns.findIndex(({ header }) => name.test(header.trim())),
  )
  if (year < 0 || month < 0) return undefined
  return (cells) => {
    const texts = cells.map((cell) => cellText(cell).trim().toLowerCase())
    const own = MONTHS.indexOf(`${texts[month]}`.slice(0, 3)) + 1 || Number(texts[month])
    return [
      12 * Number(texts[year]) + own,
      texts.some((text, at) => at !== year && at !== month && NOT_ZERO.test(text)),
    ]
  }
}

async function* bodyOf({ grid, columns }: Table): AsyncGenerator<SourceRow[]> {
  for await (const rows of grid?.rows(columns.length) ?? [])
    yield rows.filter(({ line }) => line > Number(grid?.header[1]))
}

/** The last month with a figure, if only zeros follow it. More than a year of them is a series that has ended. */
async function lastPublished(table: Table): Promise<number | undefined> {
  const read = readerOf(table)
  if (!read) return undefined
  let [published, last] = [0, 0]
  for await (const rows of bodyOf(table))
    for (const [month, hasFigure] of rows.flatMap((row) => ('cells' in row ? [read(row.cells)] : []))) {
      if (month > last) last = month
      if (hasFigure && month > published) published = month
    }
  return last > published && last - published <= 12 ? published : undefined
}

async function* unpadded(table: Table, published: number): AsyncGenerator<SourceRow[]> {
  const [read, width] = [readerOf(table), table.columns.length]
  for await (const rows of bodyOf(table))
    yield rows.map((row) => {
      if (!('cells' in row)) return row
      const { line, cells } = row
      if (table.layout.kind === 'delimited' && cells.length !== width)
        return { line, rejected: wrongWidth(cells.length, width), text: cells.map(cellText).join(';') }
      return Number(read?.(cells)[0]) > published ? { line, dropped: 'future_month' } : row
    })
}

export async function* readTables(request: ReaderRequest): AsyncGenerator<OpenedTable> {
  const encodings = new Map(request.options.encodings)
  const ends = request.options.headsOnly
    ? []
    : await surveyed(request, encodings, async (tables) => {
        const found: (number | undefined)[] = []
        for await (const { table } of tables) found.push(await lastPublished(table))
        return found
      })
  for await (const { member, table } of request.open({ encodings })) {
    const [end, { label, columns, preamble, detected }] = [ends.shift(), table]
    yield {
      member,
      table: end ? await rowTable({ label, columns, preamble, detected, rows: unpadded(table, end) }) : table,
    }
  }
}
