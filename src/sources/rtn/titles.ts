// Tells which table each sheet of an edition is.
import { shownText, withWorkbook } from '../../tables/index.js'
import { slugOf } from '../slug.js'
import { EARLIER_SHEETS, SHEETS } from './sheets.js'

const TITLE_ROWS = 3

/** By the names of the sheets that are known tables. */
export async function tablesIn(path: string, names: readonly string[]): Promise<Map<string, string>> {
  const tables = new Map(names.filter((name) => SHEETS.has(slugOf(name))).map((name) => [name, slugOf(name)]))
  await withWorkbook(path, async (book) => {
    for (const name of names) {
      const earlier = EARLIER_SHEETS.get(slugOf(name))
      if (!earlier) continue
      for await (const rows of book.rows(book.sheetNames.indexOf(name))) {
        const top = rows.filter(({ line }) => line <= TITLE_ROWS)
        if (top.some(({ cells }) => earlier.title.test(shownText(cells[0])))) tables.set(name, earlier.table)
        if (top.length < rows.length) break
      }
    }
  })
  return tables
}
