// `2021`, `2019-2021`, `2019-` and `last 3`.

import { listed, type OneOrMore } from './project-format.js'

export const YEARS = /^(?:((?:19|2[01])\d\d)(?: *(-) *((?:19|2[01])\d\d)?)?|(?:last|[uú]ltimos) +([1-9]\d?))$/

export const FIRST_YEAR = 1900

/** Some publishers file next year's first weeks in December. */
export function yearsFrom(first: number, last = new Date().getFullYear() + 1): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at)
}

export interface Years {
  readonly named: readonly number[]
  /** How many of the latest that the publisher has. */
  readonly last: number
  readonly isOpenEnded: boolean
}

export function parseYears(given: OneOrMore<string | number>): Years {
  const items = listed(given).map((item) => YEARS.exec(String(item)) ?? [])
  return {
    named: items.flatMap(([, first, dash, last = dash ? undefined : first]) =>
      first ? yearsFrom(Number(first), last ? Number(last) : undefined) : [],
    ),
    last: Math.max(0, ...items.map(([, , , , count = 0]) => Number(count))),
    isOpenEnded: items.some(([, , dash, last, count]) => count || (dash && !last)),
  }
}

/** `published` are the years that the publisher is known to have. */
export function yearsAmong({ named, last }: Years, published: readonly (number | undefined)[]): number[] {
  const latest = yearsFrom(FIRST_YEAR).filter((year) => published.includes(year))
  return [...new Set([...named, ...(last > 0 ? yearsFrom(latest.slice(-last)[0] ?? FIRST_YEAR) : [])])]
}
