// Turns a sheet, which has a row for each account and a column for each period, into a row for each of the two.
import type { ReaderRequest } from '../../lake/index.js'
import { DAMAGED_FILE_HINT, errorOf, msg } from '../../platform/index.js'
import {
  type Cell,
  type Doubt,
  isFilled,
  type OpenedTable,
  rowTable,
  type SheetCell,
  type SheetRow,
  type SourceRow,
  shownText,
  withWorkbook,
} from '../../tables/index.js'
import { type AccountRow, accountsOf } from './accounts.js'
import { columnsOf, FAMILY, type Frequency, TABLES } from './sheets.js'

/** The real sheets have under 100,000. */
const MAX_CELLS = 5_000_000
const FEWEST_PERIODS = 3
const QUARTERS = ['i', 'ii', 'iii', 'iv']
const NO_ACCOUNT = /^(obs\.|fonte:|memorando|deflator|\d+\/)|pib nominal/i
const NO_VALUE = /^(-|n\.?[ad]\.?|n[ãa]o disp.*)?$/i

interface Header {
  readonly line: number
  /** Each with its column, and its year and then its month or quarter. */
  readonly periods: readonly { readonly column: number; readonly values: readonly number[] }[]
}

/** A footnote's mark, such as `1/`, is raised in some cells and not in others. */
const textOf = (cell: SheetCell): string =>
  shownText(cell)
    .replace(/[¹²³⁰⁴-⁹]/g, (digit) => digit.normalize('NFKC'))
    .trim()

function periodOf(cell: SheetCell, frequency: Frequency): number[] | undefined {
  const text = textOf(cell)
  if (frequency === 'year') return /^\d{4}$/.test(text) && +text >= 1900 && +text <= 2200 ? [+text] : undefined
  const [, year, part] =
    (frequency === 'month' ? /^(\d{4})-(\d\d)-\d\d/ : /^(\d{4})\s*-\s*(i{1,3}|iv|[1-4])$/i).exec(text) ?? []
  return year && part ? [+year, +part || QUARTERS.indexOf(part.toLowerCase()) + 1] : undefined
}

function headerOf({ line, cells }: SheetRow, frequency: Frequency): Header | undefined {
  const all = Array.from(cells, (cell) => periodOf(cell, frequency))
  const first = all.findIndex(Boolean)
  const end = all.indexOf(undefined, first)
  const run = first < 1 ? [] : all.slice(first, end < 0 ? undefined : end)
  const periods = run.map((values = [], at) => ({ column: first + at, values }))
  return periods.length >= FEWEST_PERIODS ? { line, periods } : undefined
}

/** Text that is no number goes on as it is, to be counted and kept as a failed value. */
function amountOf(cell: SheetCell, isInMillions: boolean): Cell {
  const stored =
    typeof cell === 'object' && cell.kind === 'flawed'
      ? (cell.value ?? (cell.text || 'formula without a result'))
      : cell
  if (typeof stored !== 'object') return NO_VALUE.test(textOf(stored)) ? null : stored
  if (!isInMillions || stored.kind !== 'number') return stored
  return { kind: 'number', text: String(Math.round(Number(stored.text) * 1e6)) }
}

function longRows(
  rows: readonly SheetRow[],
  { line: headerLine, periods }: Header,
  hasCodeColumn: boolean,
): SourceRow[] {
  const unit = rows.filter(({ line }) => line < headerLine).flatMap(({ cells }) => cells.map(textOf))
  const isInMillions = unit.some((text) => text.includes('R$') && /milh/i.test(text))
  const labelColumn = Number(hasCodeColumn)
  const dropped: SourceRow[] = []
  const kept: (AccountRow & SheetRow)[] = []
  for (const row of rows.filter(({ line }) => line > headerLine)) {
    const { line, cells } = row
    const [label, first] = [textOf(cells[labelColumn]), textOf(cells[0])]
    const hasValues = periods.some(({ column }) => isFilled(cells[column]))
    if (!hasValues || NO_ACCOUNT.test(label) || NO_ACCOUNT.test(first)) dropped.push({ line, dropped: 'note' })
    else if (label === '') dropped.push({ line, dropped: 'no_label' })
    else kept.push({ ...row, label, code: hasCodeColumn ? first : undefined, indent: row.indents?.[labelColumn] ?? 0 })
  }
  const accounts = accountsOf(kept).flatMap(({ code, name, level }, at): SourceRow[] => {
    const { line, cells } = kept[at] as SheetRow
    return periods.map(({ column, values }) => ({
      line,
      cells: [...values.map(String), code, name, String(level), amountOf(cells[column], isInMillions)],
    }))
  })
  return [...accounts, ...dropped]
}

async function rowsOf(path: string, sheet: string, label: string): Promise<SheetRow[]> {
  const rows = await withWorkbook(path, async (book) => {
    const all: SheetRow[] = []
    let cells = 0
    for await (const some of book.rows(book.sheetNames.indexOf(sheet))) {
      for (const row of some) if (all.push(row)) cells += row.cells.length
      if (cells > MAX_CELLS) throw errorOf('limit-exceeded', 'rtn.too-many-cells', { label, most: MAX_CELLS })
    }
    return all
  })
  if (rows) return rows
  throw errorOf('unsupported-format', 'rtn.not-in-workbook', { label }, DAMAGED_FILE_HINT)
}

export async function* readTables({ datasetId, input, options }: ReaderRequest): AsyncGenerator<OpenedTable> {
  const [sheet = ''] = options.read.sheets ?? []
  const label = `${input.file.name}/${sheet}`
  const frequency = TABLES.get(datasetId.slice(FAMILY.length + 1)) as Frequency
  const columns = columnsOf(frequency).map((header) => ({ header }))
  const rows = options.headsOnly ? [] : await rowsOf(input.file.path, sheet, label)
  const header = rows.map((row) => headerOf(row, frequency)).find(Boolean)
  if (!header && !options.headsOnly) throw errorOf('contract-violation', 'rtn.no-header', { label, frequency })

  const { line = 1, periods = [] } = header ?? {}
  const later = rows.find((row) => row.line === line)?.cells.slice((periods.at(-1)?.column ?? 0) + 1) ?? []
  const stranded = later.find((cell) => periodOf(cell, frequency))
  const doubts: Doubt[] = stranded
    ? [{ kind: 'doubtful-header', ...msg('rtn.stranded-periods', { label, period: textOf(stranded) }) }]
    : []
  async function* batches(): AsyncGenerator<SourceRow[]> {
    if (header) yield longRows(rows, header, frequency === 'quarter' && (periods[0]?.column ?? 0) > 1)
  }
  yield {
    member: sheet,
    table: await rowTable({ label, columns, preamble: line - 1, rows: batches(), doubts: () => doubts }),
  }
}
