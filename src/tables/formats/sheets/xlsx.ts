// Finds the parts of an xlsx by its relationships, in the transitional and the strict dialect alike.

import { posix } from 'node:path'
import { msg } from '../../../platform/index.js'
import { numberFormatOf } from './number-formats.js'
import { damaged, sheetLabel, unreadable, type Workbook } from './workbook.js'
import { type XlsxBook, xlsxRows } from './xlsx-sheet.js'
import { SharedStrings, unescapeCell } from './xlsx-strings.js'
import { readXml, type Tag } from './xml.js'
import type { ZipParts } from './zip-parts.js'

interface Relationship {
  readonly id: string | undefined
  /** The last word of its type: `worksheet`, `styles`. */
  readonly kind: string
  readonly part: string
}

const isTrue = (value: string | undefined): boolean => value === '1' || value === 'true'

async function relationshipsOf(owner: string, parts: ZipParts, label: string): Promise<Relationship[]> {
  const folder = posix.dirname(`/${owner}`)
  const found: Relationship[] = []
  const open = (name: string, tag: Tag): void => {
    if (name !== 'Relationship') return
    const part = posix.resolve(folder, (tag.attribute('Target') ?? '').replaceAll('\\', '/')).slice(1)
    found.push({ id: tag.attribute('Id'), kind: posix.basename(tag.attribute('Type') ?? ''), part })
  }
  await readXml(parts.read(posix.join(folder, '_rels', `${posix.basename(owner)}.rels`).slice(1)), { open }, label)
  return found
}

async function stylesOf(part: string, parts: ZipParts, label: string): Promise<Pick<XlsxBook, 'formats' | 'indents'>> {
  const indents: number[] = []
  const codes = new Map<number, string>()
  const ids: number[] = []
  let section = ''
  const open = (name: string, tag: Tag): void => {
    if (name === 'numFmts' || name === 'cellXfs') section = name
    else if (name === 'xf' && section === 'cellXfs') ids.push(Number(tag.attribute('numFmtId') ?? 0))
    else if (name === 'alignment' && section === 'cellXfs' && Number(tag.attribute('indent')) > 0)
      indents[ids.length - 1] = Number(tag.attribute('indent'))
    else if (name === 'numFmt' && section === 'numFmts')
      codes.set(Number(tag.attribute('numFmtId')), tag.attribute('formatCode') ?? '')
  }
  const close = (name: string): void => {
    if (name === section) section = ''
  }
  await readXml(parts.read(part), { open, close }, label)
  return { formats: ids.map((id) => numberFormatOf(id, codes)), indents }
}

/** Undefined for an Office document of another kind. */
export async function openXlsx(parts: ZipParts, label: string): Promise<Workbook | undefined> {
  const main = (await relationshipsOf('', parts, label)).find(({ kind }) => kind === 'officeDocument')?.part
  if (main?.endsWith('.bin')) throw unreadable(label, msg('sheet.xlsb'))
  if (!main) return undefined
  const listed: { name: string; id: string | undefined; state?: string }[] = []
  const settings = { from1904: false, awaitsCalculation: false }
  const open = (name: string, tag: Tag): void => {
    if (name === 'sheet')
      listed.push({
        name: unescapeCell(tag.attribute('name') ?? ''),
        id: tag.attribute('id'),
        state: tag.attribute('state'),
      })
    else if (name === 'workbookPr') settings.from1904 ||= isTrue(tag.attribute('date1904'))
    else if (name === 'calcPr') settings.awaitsCalculation = isTrue(tag.attribute('fullCalcOnLoad'))
  }
  await readXml(parts.read(main), { open }, label)
  if (listed.length === 0) return undefined

  const related = await relationshipsOf(main, parts, label)
  const sheets = listed.map(({ name, id }) => {
    const part = related.find((relationship) => relationship.id === id)?.part
    if (!part) throw damaged(label, msg('sheet.missing', { name }))
    return { name, part }
  })
  const partOf = (kind: string): string | undefined =>
    [related.find((relationship) => relationship.kind === kind)?.part, `xl/${kind}.xml`].find(
      (part) => part && parts.has(part),
    )
  async function load(): Promise<XlsxBook> {
    const [strings, styles] = [partOf('sharedStrings'), partOf('styles')]
    return {
      ...settings,
      strings: strings ? await new SharedStrings().load(parts.read(strings), label) : new SharedStrings(),
      ...(styles ? await stylesOf(styles, parts, label) : { formats: [], indents: [] }),
    }
  }
  let book: XlsxBook | undefined
  return {
    format: 'xlsx',
    sheetNames: sheets.map(({ name }) => name),
    hiddenSheets: listed.filter(({ state = 'visible' }) => state !== 'visible').map(({ name }) => name),
    hasResults: () => Boolean(book?.hasResults),
    async *rows(sheet, surveyor) {
      const { name, part } = sheets[sheet] as (typeof sheets)[number]
      book = { ...(book ?? (await load())), hasResults: false }
      yield* xlsxRows(parts.read(part), book, sheetLabel(label, name), surveyor)
    },
  }
}
