// The axis of time of a map. A period that no row has must be on it, since that gap is what people look for.
const PERIOD = /^(\d{4})(?:-([ST]?)(\d\d?))?$/
const PER_YEAR = { '': 12, T: 4, S: 2 } as const
const MOST_YEARS_BY_MONTH = 50
const MOST_YEARS_FILLED = 150

export interface TimeAxis {
  /** In order. The empty period, of rows that have none, is last. */
  readonly periods: readonly string[]
  /** The period of the axis in which one that was seen falls. */
  readonly placeOf: (seen: string) => string
}

function between(first: string, last: string): string[] {
  const [[, from, kind, part], [, to]] = [PERIOD.exec(first) ?? [], PERIOD.exec(last) ?? []]
  if (Number(to) - Number(from) > MOST_YEARS_FILLED) return []
  const parts = Array.from({ length: PER_YEAR[kind as keyof typeof PER_YEAR] ?? 1 }, (_, at) =>
    part ? `-${kind}${String(at + 1).padStart(kind ? 1 : 2, '0')}` : '',
  )
  return Array.from({ length: Number(to) - Number(from) + 1 }, (_, at) => String(Number(from) + at).padStart(4, '0'))
    .flatMap((year) => parts.map((ending) => year + ending))
    .filter((period) => period >= first && period <= last)
}

export function timeAxisOf(seen: readonly string[]): TimeAxis {
  const dated = seen.filter((period) => PERIOD.test(period)).sort()
  const years = Number.parseInt(dated.at(-1) ?? '', 10) - Number.parseInt(dated[0] ?? '', 10)
  const forms = new Set(dated.map((period) => period.replace(/\d/g, '9')))
  const isByYear = years > MOST_YEARS_BY_MONTH || forms.size > 1
  const placeOf = (period: string): string => (isByYear && PERIOD.test(period) ? period.slice(0, 4) : period)
  const filled = dated.length > 0 ? between(placeOf(dated[0] ?? ''), placeOf(dated.at(-1) ?? '')) : []
  const periods = [...new Set([...filled, ...seen.filter(Boolean).map(placeOf)])].sort()
  return { periods: seen.includes('') ? [...periods, ''] : periods, placeOf }
}
