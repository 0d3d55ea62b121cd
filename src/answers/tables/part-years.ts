// The years of a table that lack some of their months, and would pass for a fall.
import { type Message, msg, someOf } from '../../platform/index.js'
import { speltMonth } from '../views/months.js'
import type { FilesHeld } from './files-held.js'
import { monthsAsked, monthsNamed } from './filters.js'
import type { Request } from './request.js'
import { axesOf } from './table-sql.js'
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

/** It fails where a figure would add up only some of the months that a filter names. */
export async function checkMonths(request: Request, held: FilesHeld): Promise<Message[]> {
  const { subject, filters } = request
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
  return years.length > 0 ? [msg('indicator.part-of-year', { cells: someOf(years.map(String), 8) })] : []
}
