// The days that a user means by a year, a month, a date or a range of them.

/** In ISO 8601. `until` is the day after the last. */
export type DateSpan = readonly [from: string, until: string]

const PERIOD = String.raw`\d{4}(?:-\d\d){0,2}|(?:\d\d?/){1,2}\d{4}`
const RANGE = new RegExp(String.raw`^(${PERIOD})(?:\s*(?:-|–|:|\.\.|a)\s*(${PERIOD}))?$`)

function spanOf(period: string): DateSpan | undefined {
  const parts = (period.includes('/') ? period.split('/').reverse() : period.split('-')).map(Number)
  const dayOf = ([year = 0, month = 1, day = 1]: readonly number[]): string =>
    new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10)
  const from = dayOf(parts)
  const exists = parts.every((part, at) => part === Number(from.split('-')[at]))
  return exists ? [from, dayOf(parts.with(-1, Number(parts.at(-1)) + 1))] : undefined
}

export function dateSpanOf(typed: string): DateSpan | undefined {
  const [, first, last = first] = RANGE.exec(typed) ?? []
  const [[from] = [], [, until] = []] = [first, last].map((period) => (period ? spanOf(period) : undefined))
  return from && until && from < until ? [from, until] : undefined
}
