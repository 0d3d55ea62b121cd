// A station's file is named after the days that it covers, and one year may hold two cuts of the same station.

export interface Cut {
  readonly station: string
  /** As `YYYYMMDD`. */
  readonly first: string
  readonly last: string
}

const DAY = String.raw`(\d\d)-(\d\d)-(\d{4})`
const NAME = new RegExp(`(?:^|/)INMET_[A-Z]+_[A-Z]{2}_([A-Z0-9]+)_[^/]*_${DAY}_A_${DAY}[^/]*$`, 'i')

export function cutOf(path: string): Cut | undefined {
  const [, station, ...parts] = NAME.exec(path) ?? []
  if (!station) return undefined
  const day = (at: number): string => `${parts[at + 2]}${parts[at + 1]}${parts[at]}`
  return { station: station.toUpperCase(), first: day(0), last: day(3) }
}

/** Every day that it spans. Days that no month has do no harm. */
export function daysOf({ first, last }: Cut): string[] {
  const days: string[] = []
  for (let day = Number(first); day <= Number(last); day += day % 100 >= 31 ? 101 - (day % 100) : 1)
    days.push(String(day))
  return days
}

export const covers = (wide: Cut, cut: Cut): boolean =>
  wide.station === cut.station && wide.first <= cut.first && wide.last >= cut.last

export const overlaps = (one: Cut, other: Cut): boolean =>
  one.station === other.station && one.first <= other.last && other.first <= one.last

/** Ending later is not enough: the two halves of a year are both needed. */
export const supersedes = (later: Cut, cut: Cut): boolean => covers(later, cut) && later.last > cut.last
