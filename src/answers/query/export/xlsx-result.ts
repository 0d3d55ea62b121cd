// Streams a query's result into an xlsx.

import { createWriteStream } from 'node:fs'
import { PassThrough } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import yazl from 'yazl'
import { errorOf } from '../../../platform/index.js'
import { columnLetters, MAX_SHEET_COLUMNS } from '../../../tables/index.js'
import type { QueryBatch } from '../query.js'
import { textOf } from './text-formats.js'
import { XlsxCells } from './xlsx-cells.js'

const ROWS_PER_SHEET = 1_048_576
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
const SCHEMAS = 'http://schemas.openxmlformats.org'
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`
const SHEET_END = '</sheetData></worksheet>'

export interface XlsxSummary {
  readonly rows: number
  readonly sheets: number
  readonly keptAsText: number
}

/** A frozen header, over columns that are wide enough for the first rows: a narrow one shows a number as ####. */
function sheetStart({ columns, rows }: QueryBatch, cells: XlsxCells): string {
  const widths = columns.map(({ name }, at) => {
    const longest = rows.reduce((most, row) => Math.max(most, textOf(row[at] ?? '').length), name.length)
    return `<col min="${at + 1}" max="${at + 1}" width="${Math.min(60, Math.max(12, longest + 4))}" customWidth="1"/>`
  })
  const header = columns.map(({ name }, at) => `<c r="${columnLetters(at)}1"${cells.header(name)}`)
  const pane = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
  const view = `<sheetViews><sheetView workbookViewId="0">${pane}</sheetView></sheetViews>`
  return `${DECLARATION}<worksheet ${MAIN}>${view}<cols>${widths.join('')}</cols><sheetData><row r="1">${header.join('')}</row>`
}

function relationships(targets: readonly (readonly [type: string, target: string])[]): string {
  const each = targets.map(
    ([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  )
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join('')}</Relationships>`
}

function otherParts(sheetCount: number, cells: XlsxCells): Record<string, string> {
  const numbers = Array.from({ length: sheetCount }, (_, at) => at + 1)
  const parts = [
    ...numbers.map((number) => ['worksheet', `worksheets/sheet${number}.xml`] as const),
    ['styles', 'styles.xml'] as const,
  ]
  const types = [['sheet.main', 'workbook.xml'], ...parts].map(
    ([type, part]) =>
      `<Override PartName="/xl/${part}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  )
  const defaults =
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>'
  const sheets = numbers.map((number) => `<sheet name="Sheet${number}" sheetId="${number}" r:id="rId${number}"/>`)
  return {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">${defaults}${types.join('')}</Types>`,
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews><sheets>${sheets.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(parts),
    'xl/styles.xml': `<styleSheet ${MAIN}>${cells.styles()}</styleSheet>`,
  }
}

/** Each piece names its sheet, from 1. Every sheet repeats the header. */
async function* sheetPieces(
  batches: AsyncIterable<QueryBatch>,
  cells: XlsxCells,
): AsyncGenerator<{ sheet: number; xml: string; rows: number }> {
  let [sheet, line] = [1, 0]
  for await (const batch of batches) {
    const { columns } = batch
    if (columns.length > MAX_SHEET_COLUMNS)
      throw errorOf('limit-exceeded', 'query.too-wide', { count: columns.length, limit: MAX_SHEET_COLUMNS })
    const writers = columns.map((column, at) => ({
      start: `<c r="${columnLetters(at)}`,
      spell: cells.spellingOf(column),
    }))
    let xml = line === 0 ? sheetStart(batch, cells) : ''
    line ||= 1
    for (const row of batch.rows) {
      if (line === ROWS_PER_SHEET) {
        yield { sheet: sheet++, xml: xml + SHEET_END, rows: 0 }
        xml = sheetStart(batch, cells)
        line = 1
      }
      xml += `<row r="${++line}">`
      for (const [at, { start, spell }] of writers.entries()) {
        const value = row[at] ?? null
        if (value !== null) xml += `${start}${line}"${spell(value)}`
      }
      xml += '</row>'
    }
    yield { sheet, xml, rows: batch.rows.length }
  }
  yield { sheet, xml: SHEET_END, rows: 0 }
}

export async function writeXlsx(batches: AsyncIterable<QueryBatch>, path: string): Promise<XlsxSummary> {
  const zip = new yazl.ZipFile()
  const file = createWriteStream(path)
  const saved = pipeline(zip.outputStream, file)
  const cells = new XlsxCells()
  let [rows, sheets] = [0, 0]
  let part: PassThrough | undefined
  let wake = (): void => undefined
  let hasFailed = false
  // A full disk must end the wait for room.
  const settled = saved.catch(() => {
    hasFailed = true
    wake()
  })
  zip.on('error', (error) => file.destroy(error))
  try {
    for await (const piece of sheetPieces(batches, cells)) {
      if (hasFailed) await saved
      if (!part || piece.sheet > sheets) {
        part?.end()
        part = new PassThrough({ highWaterMark: 1 << 20 }).on('drain', () => wake())
        zip.addReadStream(part, `xl/worksheets/sheet${++sheets}.xml`, { compressionLevel: 3 })
      }
      rows += piece.rows
      if (!part.write(piece.xml)) {
        await new Promise<void>((resolve) => {
          wake = resolve
        })
      }
    }
    part?.end()
    for (const [name, xml] of Object.entries(otherParts(sheets, cells)))
      zip.addBuffer(Buffer.from(DECLARATION + xml), name)
    zip.end()
    await saved
    return { rows, sheets, keptAsText: cells.keptAsText }
  } finally {
    file.destroy()
    await settled
  }
}
