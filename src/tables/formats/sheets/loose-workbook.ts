// A workbook that is a file of its own, for code that wants its cells and not its tables.
import { basename } from 'node:path'
import { fileSource } from '../containers/source.js'
import { isOfficeDocument } from '../containers/zip.js'
import { readZipDirectory } from '../containers/zip-directory.js'
import { openWorkbook } from './open-workbook.js'
import { WORKBOOK_HEAD_BYTES, workbookKind } from './signatures.js'
import { isFilled, type Workbook } from './workbook.js'

/** Undefined if the file is no workbook. */
export async function withWorkbook<Result>(
  path: string,
  use: (book: Workbook) => Promise<Result>,
): Promise<Result | undefined> {
  const context = { file: path, member: '' }
  const source = fileSource(path, context)
  let book: Workbook | undefined
  try {
    const kind = workbookKind(source.slice(0, WORKBOOK_HEAD_BYTES), path)
    if (!kind || (kind === 'zip' && !isOfficeDocument(await readZipDirectory(source, context)))) return undefined
    book = await openWorkbook(kind, {
      source,
      context,
      label: basename(path),
      encoding: undefined,
      remember: (_, work) => work(),
    })
    return await use(book)
  } finally {
    await book?.close?.()
    source.close()
  }
}

async function hasValue(book: Workbook, sheet: number): Promise<boolean> {
  for await (const rows of book.rows(sheet)) if (rows.some(({ cells }) => cells.some(isFilled))) return true
  return false
}

/** The names of the sheets that have a value. Each is read only as far as its first. */
export function filledSheets(path: string): Promise<string[] | undefined> {
  return withWorkbook(path, async (book) => {
    const names: string[] = []
    for (const [sheet, name] of book.sheetNames.entries()) if (await hasValue(book, sheet)) names.push(name)
    return names
  })
}
