// The years of a table that lack some of their months, and would pass for a fall.
import { type Message, msg, someOf } from '../../platform/index.js'
import { allRows } from '../query/query.js'
import { monthsOf, speltMonth } from '../views/months.js'
import type { FilesHeld } from './files-held.js'
import { accepted } from './filters.js'
import type { Request } from './request.js'
import { axesOf } from './table-sql.js'
import { partialError } from './unheld.js'

const MONTHS = Array.from({ length: 12 }, (_, at) => at + 1)

/** As YYYYMM. */
async function lackingMonths({ subject, filters }: Request, held: FilesHeld): Promise<number[]> {
  const years = [...new Set(held.files.map(({ year }) => year))].filter(Boolean).sort()
  const [latest = 0] = subject.view?.isGrowing ? subject.parts().flatMap(({ dataset }) => monthsOf(dataset)) : []
  const growing = years.find((year) => 100 * year === latest)
  const sql = `SELECT max(mes) FROM ${subject.sql} WHERE ano = ${growing}`
  const last = growing ? Number(await allRows(sql, { ...subject, isExact: true })) : 12
  const isAsked = (year: number, month: number): boolean =>
    accepted(filters, 'mes', month) &&
    accepted(filters, 'mes_arquivo', month) &&
    filters.every(({ column, touches }) => column !== 'data' || (touches?.(year, month) ?? true))
  const isHeld = (year: number, month: number): boolean =>
    year === growing ? month <= last : held.covers({ ano: year, mes: month })
  return years.flatMap((year) =>
    MONTHS.filter((month) => isAsked(year, month) && !isHeld(year, month)).map((month) => 100 * year + month),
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
  const lacking = await lackingMonths(request, held)
  const years = [...new Set(lacking.map((month) => Math.floor(month / 100)))]
  const named = MONTHS.filter((month) => accepted(filters, 'mes', month))
  const isPartial = (year: number): boolean => named.some((month) => !lacking.includes(100 * year + month))
  if (filtered.includes('mes') && years.some(isPartial)) throw partialError(someOf(lacking.map(speltMonth), 8))
  return years.length > 0 ? [msg('indicator.part-of-year', { cells: someOf(years.map(String), 8) })] : []
}
