import { buffer } from 'node:stream/consumers'
import { DAMAGED_FILE_HINT, errorOf, msg } from '../../../platform/index.js'
import type { Context } from '../containers/entry.js'
import type { Source } from '../containers/source.js'
import { decodeText, decodingOf } from '../encoding.js'
import type { Encoding } from '../read-options.js'
import { odsEvents } from './ods.js'
import { type SheetEvents, serialWorkbook, sheetListOf } from './serial-workbook.js'
import type { WorkbookKind } from './signatures.js'
import { MAX_WHOLE_BYTES, PASSWORD, tooLarge, unreadable, type Workbook } from './workbook.js'
import { openXls } from './xls.js'
import { openXlsx } from './xlsx.js'
import { xmlSpreadsheetEvents } from './xml-spreadsheet.js'
import { zipParts } from './zip-parts.js'

export interface WorkbookFile {
  readonly source: Source
  readonly context: Context
  readonly label: string
  readonly encoding: Encoding | undefined
  /** Does costly work once for each version of the file. */
  remember<Result>(what: string, work: () => Promise<Result>): Promise<Result>
}

function whole({ source, label }: WorkbookFile): Buffer {
  if (source.size > MAX_WHOLE_BYTES)
    throw tooLarge(msg('sheet.xls-too-large', { file: label, limit: MAX_WHOLE_BYTES >> 20 }))
  return source.slice(0, source.size)
}

async function serial(format: Workbook['format'], file: WorkbookFile, start: () => SheetEvents): Promise<Workbook> {
  return serialWorkbook(format, await file.remember('names', () => sheetListOf(start())), start)
}

async function openZipped(file: WorkbookFile): Promise<Workbook | undefined> {
  const { label } = file
  const parts = await zipParts(file.source, file.context, label)
  if (!parts.has('mimetype')) return openXlsx(parts, label)
  if (!(await buffer(parts.read('mimetype'))).includes('opendocument.spreadsheet')) return undefined
  if ((await buffer(parts.read('META-INF/manifest.xml'))).includes('encryption-data')) throw unreadable(label, PASSWORD)
  return serial('ods', file, () => odsEvents(parts.read('content.xml'), label))
}

async function openPage(file: WorkbookFile): Promise<Workbook> {
  const { label, encoding } = file
  const bytes = whole(file)
  const utf16 = bytes[0] === 0xff || bytes[1] === 0 ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : undefined
  const page = utf16
    ? new TextDecoder(utf16).decode(bytes)
    : decodeText(bytes, encoding && encoding !== 'utf-8' ? encoding : decodingOf(bytes, 'windows-1252'))
  if (page.includes('Excel Workbook Frameset')) throw unreadable(label, msg('sheet.frameset'))
  if (!/<table[\s>]/i.test(page))
    throw errorOf('unsupported-format', 'sheet.no-table', { file: label }, DAMAGED_FILE_HINT)
  const { htmlEvents } = await import('./html.js')
  return serial('xls', file, () => htmlEvents(page, label))
}

export async function openWorkbook(kind: WorkbookKind, file: WorkbookFile): Promise<Workbook> {
  const { source, label } = file
  if (kind === 'early-xls') throw unreadable(label, msg('sheet.early-xls'))
  if (kind === 'html') return openPage(file)
  if (kind === 'xml') return serial('xls', file, () => xmlSpreadsheetEvents(source.range(0, source.size), label))
  const book = kind === 'zip' ? await openZipped(file) : openXls(whole(file), label)
  if (book) return book
  throw errorOf('unsupported-format', 'sheet.other-document', { file: label })
}
