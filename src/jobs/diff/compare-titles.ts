// Compares the lines above the headers, where the same figures may get another unit or period.

import type { Work } from '../../lake/delta/index.js'
import { TABLE_COLUMN } from '../ingest/index.js'
import type { Side } from './compare-tables.js'
import type { TitleChange } from './report.js'

/** A title's cells are joined by the file's separator, which is no part of what it says. */
const wordsOf = (title: string): string => title.replace(/[\s;,|"]+/g, ' ').trim()

const linesOf = (titles: readonly string[]): string[] => titles.flatMap((title) => title.split('\n')).filter(wordsOf)

function changeIn(table: string, earlier: readonly string[], later: readonly string[]): TitleChange[] {
  const said = (titles: readonly string[]): string =>
    [...new Set(titles.map(wordsOf).filter(Boolean))].sort().join('\n')
  if (said(earlier) === said(later)) return []
  return [{ table, before: linesOf(earlier).join('\n'), after: linesOf(later).join('\n') }]
}

/** Those of a table, sheet or member that only one side has are no change: its rows are. */
export async function compareTitles(work: Work, before: Side, after: Side): Promise<TitleChange[]> {
  if (!before.sql || !after.sql) return []
  if (!before.columns.has(TABLE_COLUMN) || !after.columns.has(TABLE_COLUMN))
    return changeIn('', before.titles, after.titles)
  const titled = ({ sql }: Side): string =>
    `(SELECT DISTINCT ${TABLE_COLUMN}, coalesce(_title, '') AS title FROM (${sql}))`
  const pairs = await work.run<[string, string, string]>(`SELECT ${TABLE_COLUMN}, a.title, b.title
    FROM ${titled(before)} a JOIN ${titled(after)} b USING (${TABLE_COLUMN}) ORDER BY ALL`)
  return pairs.flatMap(([table, earlier, later]) => changeIn(table, [earlier], [later]))
}
