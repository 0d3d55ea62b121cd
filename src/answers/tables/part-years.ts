// The years of a table that lack some of their months, and would pass for a fall.
import { type Message, msg, someOf } from '../../platform/index.js'
import { allRows } from '../query/query.js'
import { speltMonth } from '../views/months.js'
import type { FilesHeld } from './files-held.js'
import { monthsAsked, monthsNamed } from './filters.js'
import type { Request } from './request.js'
import { axesOf, isFigure } from './table-sql.js'
import { partialError } from './unheld.js'

/** As YYYYMM. */
function lackingMonths({ filters }: Request, held: FilesHeld): number[] {
  const years = [...new Set(held.files.map(({ year }) => year))].filter(Boolean).sort()
  const isLacking = (year: number, month: number): boolean =>
    !held.hasMonth(year, month) && filters.every(({ column, touches }) => column !== 'data' || touches?.(year, month))
  return years.flatMap((year) =>
    monthsAsked(filters).flatMap((month) => (isLacking(year, month) ? 100 * year + month : [])),
  )
}

/** Where one file holds the whole history, only its rows tell of a year that has fewer months than the others. */
async function shortYears(request: Request): Promise<string[]> {
  const { subject, filters, measures } = request
  const [year, part] = [
    ['year', 'ano'],
    ['month', 'quarter', 'mes'],
  ].map((names) => names.find((name) => subject.columns.has(name)))
  if (!year || !part || !measures.some((measure) => isFigure(request, measure))) return []
  const shown = axesOf(request).map(({ name }) => name)
  const isDated = [...shown, ...filters.map(({ column }) => column)].includes(year)
  if (!isDated || shown.includes(part) || shown.includes('data')) return []
  const where = (isOfYear: boolean): string =>
    filters.flatMap(({ column, sql }) => ((column === year) === isOfYear ? sql : [])).join(' AND ') || 'true'
  const sql = `SELECT "${year}" FROM ${subject.sql} WHERE ${where(false)} GROUP BY 1
    QUALIFY count(DISTINCT "${part}") < max(count(DISTINCT "${part}")) OVER () AND ${where(true)} ORDER BY 1`
  return (await allRows(sql, { lakeDir: subject.lakeDir, isExact: true })).map(String)
}

const partOfYear = (years: readonly string[]): Message[] =>
  years.length > 0 ? [msg('indicator.part-of-year', { cells: someOf(years, 8) })] : []

/** It fails where a figure would add up only some of the months that a filter names. */
export async function checkMonths(request: Request, held: FilesHeld): Promise<Message[]> {
  const { subject, filters } = request
  if (held.isKnown && held.files.every(({ year }) => !year)) return partOfYear(await shortYears(request))
  const [shown, filtered] = [axesOf(request).map(({ name }) => name), filters.map(({ column }) => column)]
  const isOfMonths = subject.snapshots.includes('mes') || subject.view?.periods === 'latest'
  const isByMonth = shown.some((name) => /^(mes|mes_arquivo|data)$/.test(name))
  const isDated = [...shown, ...filtered].some((name) => /^(ano|mes)(_arquivo)?$|^data$/.test(name))
  if (!held.isKnown || isOfMonths || isByMonth || !isDated) return []
  await held.readLastMonth()
  const lacking = lackingMonths(request, held)
  const years = [...new Set(lacking.map((month) => Math.floor(month / 100)))]
  const isPartial = (year: number): boolean => monthsNamed(filters).some((month) => held.hasMonth(year, month))
  if (years.some(isPartial)) throw partialError(someOf(lacking.map(speltMonth), 8))
  return partOfYear(years.map(String))
}
