const DAY_MS = 86_400_000
export const DAY_MINUTES = 1440

/** Days since 1970, of a day that exists, written year first. */
export function dayOf(text: string): number | undefined {
  const [, year, month, day] = /^(\d{4})[-/](\d\d)[-/](\d\d)$/.exec(text) ?? []
  const date = new Date(`${year}-${month}-${day}T00:00:00Z`)
  return date.getUTCDate() === Number(day) ? date.getTime() / DAY_MS : undefined
}

/** Minutes since midnight, of `13:00` or `1300 UTC`. */
export function minuteOf(text: string): number | undefined {
  const [, hour, minute] = /^([01]\d|2[0-3]):?([0-5]\d)(?::00)?(?: UTC)?$/i.exec(text) ?? []
  return hour ? 60 * Number(hour) + Number(minute) : undefined
}

/** A founding date, which from 2019 has the day first and a short year. Any other text is left as it is. */
export function isoDate(text: string): string {
  const [, day, month, year] = /^(\d\d)\/(\d\d)\/(\d\d|\d{4})$/.exec(text) ?? []
  if (!year) return /^\d{4}\/\d\d\/\d\d$/.test(text) ? text.replaceAll('/', '-') : text
  return `${year.padStart(4, year < '70' ? '20' : '19')}-${month}-${day}`
}

/** The moments that one station has given. */
export class MomentSet {
  /** For each day, a bit for each hour. */
  readonly #hours = new Map<number, number>()
  readonly #offTheHour = new Set<number>()

  /** False if it was there already. */
  add(day: number, minute: number): boolean {
    if (minute % 60 !== 0) return this.#offTheHour.size < this.#offTheHour.add(day * DAY_MINUTES + minute).size
    const [hours, bit] = [this.#hours.get(day) ?? 0, 1 << (minute / 60)]
    this.#hours.set(day, hours | bit)
    return (hours & bit) === 0
  }
}
