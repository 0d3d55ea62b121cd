// Kept apart from the readers, which are loaded only when a workbook is met.
import { expects, type ReadOptions } from '../read-options.js'

export type WorkbookKind = 'zip' | 'compound' | 'early-xls' | 'xml' | 'html'

export const WORKBOOK_HEAD_BYTES = 2048

export const expectsWorkbook = (read: ReadOptions): boolean =>
  expects(read, 'xlsx') || expects(read, 'xls') || expects(read, 'ods')

/** A web page is taken for a workbook only under a workbook's name: under any other it is most likely an error page. */
export function workbookKind(head: Buffer, name: string): WorkbookKind | undefined {
  const start = head.toString('hex', 0, 8)
  if (start.startsWith('504b0304')) return 'zip'
  if (start === 'd0cf11e0a1b11ae1') return 'compound'
  if (/^09(0004|0206|0406|0808|0810)00/.test(start)) return 'early-xls'
  const text = head.toString('latin1').replaceAll('\0', '')
  if (!/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*<[!?a-z]/i.test(text)) return undefined
  if (/<(\w+:)?Workbook\s[^>]*urn:schemas-microsoft-com:office:spreadsheet/.test(text)) return 'xml'
  return /\.xlsx?$/i.test(name) ? 'html' : undefined
}
