// For the catalogues of publishers that list nothing, so that addresses are built from the calendar.
import type { ListingContext } from '../archive/index.js'

export interface Month {
  readonly year: number
  readonly month: number
}

export const twoDigits = (value: number): string => String(value).padStart(2, '0')

/** `2024-01`. */
export const monthToken = ({ year, month }: Month): string => `${year}-${twoDigits(month)}`

export function yearsFrom(first: number, { now }: Pick<ListingContext, 'now'>, last = now.getUTCFullYear()): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at)
}

/** From a month such as `2019-03`, or the start of a year, to the present one. */
export function monthsFrom(first: string, context: Pick<ListingContext, 'now'>): Month[] {
  const last = context.now.toISOString().slice(0, 7)
  return yearsFrom(Number(first.slice(0, 4)), context)
    .flatMap((year) => Array.from({ length: 12 }, (_, at) => ({ year, month: at + 1 })))
    .filter((month) => monthToken(month) >= first && monthToken(month) <= last)
}

/** So many months after the end of a year, or of a month. */
export function dueAfter({ year, month = 12 }: { year: number; month?: number }, months: number): Date {
  return new Date(Date.UTC(year, month + months, 1))
}
