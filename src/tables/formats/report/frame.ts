// Where a report's header really starts and ends, by its first rows. Its reader has only looked for one row of names.
import { joinHeaderRows } from '../header-or-data.js'
import type { ReadOptions } from '../read-options.js'
import type { Table } from '../table.js'
import { amountsOf, filledIn, hasThreeFilled, isSymbol, isValue, type Row, textOf } from './cells.js'
import { headerWithIndex } from './index-names.js'
import { mayStartGroup } from './nested.js'
import { otherTable, tableAmong } from './other-tables.js'
import { isWiderPlace, type Places, placesIn, widerPlacesIn } from './places.js'
import { rollupsAmong } from './rollups.js'
import { isEveryLabel } from './total-labels.js'
import { isKeyName } from './total-signs.js'

export interface Frame {
  /** The header's first and last lines. */
  readonly top: number
  readonly bottom: number
  readonly names: readonly string[]
  /** The texts of each row of the header, by which it is known again. */
  readonly headerRows: readonly string[]
  readonly unitLine: number | undefined
  /** By column, what that line says. */
  readonly units: readonly string[]
  readonly titles: readonly string[]
  readonly publisher: 'sidra' | 'tabnet' | undefined
  /** By column: it has numbers, or symbols in their place. */
  readonly measures: readonly boolean[]
  /** By column: it has texts or codes, and no amounts. */
  readonly isLabel: readonly boolean[]
  /** By column: every one of the first rows fills it. */
  readonly isFull: readonly boolean[]
  readonly places: Places | undefined
  /** The first rows alone show that it is more than a plain table. */
  readonly isReport: boolean
  /** They may be groups and their parts. */
  readonly mayHaveGroups: boolean
}

const MOST_EXTRA_ROWS = 3
const MOSTLY = 0.8
const SIDRA_TITLE = /^Tabela \d+ - /
const CODE_NAME = /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/
const UNIT =
  /^[([].{1,24}[)\]]$|^(em )?((mil|milh[õo]es|bilh[õo]es|1[. ]?000)( de)? ?)?(r\$|us\$|\$|€|%|reais|brl|usd|[kcm]?[gml][²³23]?|t|ton|toneladas?|ha|hectares?|un|und|unid|unidades?|qtde?|n[º°]|hab|habitantes|pessoas|anos|meses|dias|horas|h|min|s|litros|[kmg]wh?|[°º]c|hpa|d\d?d\W\w+\W\w+( hh\S*)?|[ay]{4}\Wmm\Wdd)\.?( ?(mil|milh[õo]es|bilh[õo]es)| ?\/ ?\S{1,10})?$/i

export const signatureOf = (row: Row): string => filledIn(row).join('\t')
/** It would become the name `20231`. */
const MARKED_YEAR = /(?<=\b(19|20)\d\d) ?[¹²³⁰⁴-⁹]+(?=\s*$)/
const textsOf = ({ cells }: Row): string[] => Array.from(cells, (cell) => textOf(cell).replace(/\s+/g, ' '))
/** A footnote's mark may have a cell of its own, before the text. */
export const isMarkedNote = (texts: readonly string[]): boolean =>
  texts.length === 2 && /^[¹²³⁰⁴-⁹]+$/.test(texts[0] ?? '')

export function isLone(row: Row): boolean {
  if (hasThreeFilled(row)) return false
  const texts = filledIn(row)
  return (texts.length === 1 || isMarkedNote(texts)) && !row.cells.some(isValue)
}

function columnsOf(rows: readonly Row[], width: number, fits: (cell: Row['cells'][number]) => boolean): boolean[] {
  return Array.from({ length: width }, (_, at) => {
    const filled = rows.map(({ cells }) => cells[at]).filter((cell) => textOf(cell) !== '')
    return (
      filled.length > 0 &&
      filled.filter((cell) => fits(cell) || isSymbol(textOf(cell))).length >= MOSTLY * filled.length
    )
  })
}

type Header = Pick<Frame, 'top' | 'bottom' | 'names' | 'unitLine'>

/** SIDRA puts a caption such as `Ano x Produto` over its values, and under it a row for each of these. */
function sidraHeader(head: readonly Row[]): Header | undefined {
  const start = head.findIndex((row) => row.cells.slice(1).some(textOf))
  const [first, ...below] = head.slice(start).map(textsOf)
  if (start < 1 || !first) return undefined
  const end = below.findIndex(([label]) => label !== '' && label !== first[0])
  if (end < 0) return undefined
  const labels = first.findLastIndex(Boolean)
  const levels = below.slice(0, end).map((texts) => texts.slice(labels))
  const values = end > 0 ? joinHeaderRows(levels) : first.slice(labels)
  const names = [...first.slice(0, labels), ...values].map((name, at) => name || (at === 0 ? 'Território' : ''))
  return { top: head[start]?.line ?? 0, bottom: head[start + end]?.line ?? 0, names, unitLine: undefined }
}

/** Takes in a row of codes, of units or of further names, if that is what lies under the header. */
function extended(header: Header, [row, ...below]: readonly Row[]): Header | undefined {
  const { names } = header
  if (!row || row.cells.length > names.length || below.length === 0) return undefined
  const texts = textsOf(row)
  const valued = columnsOf(below, names.length, isValue)
  const [over, beside] = [texts.filter((_, at) => valued[at]), texts.filter((_, at) => !valued[at])]
  const words = over.filter((text) => text !== '' && !isSymbol(text))
  const taken = { ...header, bottom: row.line }
  // Dashes, where the values have no unit.
  if (words.length === 0)
    return beside.length > 0 && !beside.some(Boolean) && !header.unitLine ? { ...taken, unitLine: row.line } : undefined
  const repeatsLabels = texts.every((text, at) => valued[at] || text === '' || text === names[at])
  const needsNames = names.some((name, at) => valued[at] && texts[at] && (name === '' || names.indexOf(name) < at))
  const areYears = words.every((text) => /^(19|20)\d\d$/.test(text)) && beside.length > 0 && repeatsLabels
  if (words.some(isValue) && !(needsNames && areYears)) return undefined
  if (words.every((text) => CODE_NAME.test(text)) && new Set(words).size === words.length)
    return { ...taken, names: names.map((name, at) => texts[at] || name) }
  // Under a year that spans them, `H` and `M` are no hours and metres.
  const areUnits =
    words.filter((text) => UNIT.test(text) && !(needsNames && /^[A-Z]$/.test(text))).length * 2 >= words.length
  // A first row of data has a label of its own, under a name that spans no other column.
  const hasOwnLabel = texts.some(
    (text, at) =>
      !valued[at] && text && names[at] && text !== names[at] && ![names[at], ''].includes(names[at + 1] ?? '?'),
  )
  if (needsNames && !areUnits && !hasOwnLabel)
    return { ...taken, names: joinHeaderRows([names, texts.map((text, at) => (text === names[at] ? '' : text))]) }
  return areUnits && header.unitLine === undefined ? { ...taken, unitLine: row.line } : undefined
}

const isTabnet = (titles: readonly string[]): boolean =>
  titles.some((title) => /^\s*Per[ií]odo ?:/.test(title)) && titles.some((title) => / (por|segundo) /.test(title))

/** Undefined for a format that has no room for titles and notes. Throws if the titles are a table of their own. */
export function frameOf(table: Table, read: ReadOptions): Frame | undefined {
  const { label, grid, columns, detected } = table
  if (!grid) return undefined
  const head = grid.head().filter((row) => row.cells.some(textOf))
  const isFree = read.headerRows === undefined && !read.columns
  const [top = 0, bottom = 0] = grid.header
  const found: Header = { top, bottom, names: columns.map(({ header }) => header), unitLine: undefined }
  const isSidra = isFree && read.headerRow === undefined && SIDRA_TITLE.test(textOf(head[0]?.cells[0]))
  const sidra = isSidra ? sidraHeader(head) : undefined
  const indexed = isFree && read.headerRow === undefined ? headerWithIndex(head) : undefined
  const known = sidra ?? (indexed && { ...indexed, unitLine: undefined })
  let header = known ?? found
  if (!known && read.headerRow === undefined && tableAmong(head.filter(({ line }) => line < top)))
    throw otherTable(label, top)
  const bodyOf = (): Row[] => head.filter((row) => row.line > header.bottom && !isLone(row))
  for (let extra = 0; isFree && !known && top > 0 && extra < MOST_EXTRA_ROWS; extra++) {
    const next = head.find(({ line }) => line > header.bottom)
    const longer = next && extended(header, [next, ...bodyOf().filter((row) => row !== next)])
    if (!longer) break
    header = longer
  }
  if (header.names.some((name) => MARKED_YEAR.test(name)))
    header = { ...header, names: header.names.map((name) => name.replace(MARKED_YEAR, '')) }
  const headerRows = head.filter(({ line }) => line >= header.top && line <= header.bottom).map(signatureOf)
  const notesAt = head.find((row) => row.line > header.bottom && /^Fonte:/.test(textOf(row.cells[0])))?.line ?? Infinity
  const body = bodyOf().filter((row) => row.line < notesAt && !headerRows.includes(signatureOf(row)))
  const titles = known ? head.filter(({ line }) => line < header.top).map(signatureOf) : (detected?.titles ?? [])
  const publisher = sidra ? 'sidra' : isTabnet(titles) ? 'tabnet' : undefined
  const places = placesIn(body)
  const hasWiderPlace =
    places &&
    (body.some(({ cells }) => widerPlacesIn(cells, places).length > 0) ||
      table.sample(places.column).some((text) => isWiderPlace(text, places)))
  const first = head.find(({ line }) => line > header.bottom)
  const width = header.names.length
  const measures = columnsOf(body, width, (cell) => amountsOf(cell) !== undefined)
  const isLabel = header.names.map((name, at) => !measures[at] || isKeyName(name))
  const startsNameless = Boolean(isLabel[0]) && isLabel.every((is, at) => !is || !textOf(body[0]?.cells[at]))
  const hasRollup = rollupsAmong(body, isLabel).length > 0
  return {
    ...{ ...header, headerRows, titles, publisher, places, measures, isLabel },
    units: head.filter(({ line }) => line === header.unitLine).flatMap(textsOf),
    mayHaveGroups:
      startsNameless || body.some((row) => filledIn(row).some(isEveryLabel)) || mayStartGroup(body, isLabel),
    isFull: header.names.map((_, at) => body.every(({ cells }) => textOf(cells[at]) !== '')),
    isReport: Boolean(
      header !== found || publisher || hasWiderPlace || hasRollup || (width > 1 && first && isLone(first)),
    ),
  }
}
