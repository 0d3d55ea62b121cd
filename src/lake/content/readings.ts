// What one value shows, beside what the file's name says.
import { type Message, remembered } from '../../platform/index.js'
import type { Partition } from '../plan.js'
import type { Clue, PlaceClue, Signs } from './signs.js'

/** What a name says of all the file's rows. */
export interface Place {
  readonly year: string | undefined
  readonly months: readonly number[] | undefined
  readonly states: readonly string[] | undefined
}

export interface Reading {
  readonly agrees: boolean
  /** A state, a period or a clue's meaning. A number is a month of no stated year. */
  readonly shows: string | number | Message
}

const STATE_CODES: Readonly<Record<string, string>> = Object.fromEntries(
  `11ro 12ac 13am 14rr 15pa 16ap 17to 21ma 22pi 23ce 24rn 25pb 26pe 27al 28se 29ba 31mg 32es 33rj 35sp 41pr 42sc 43rs
  50ms 51mt 52go 53df`
    .split(/\s+/)
    .map((pair) => [pair.slice(0, 2), pair.slice(2)]),
)
const STATES: ReadonlySet<string> = new Set(Object.values(STATE_CODES))
const SEMESTERS: Readonly<Record<string, readonly number[]>> = { 1: [1, 2, 3, 4, 5, 6], 2: [7, 8, 9, 10, 11, 12] }

/** From the values of its partition and its constant columns. `br` and `ate-2017` name no one state or year. */
export function placeOf({ ano, periodo, mes, semestre, uf, regiao }: Partition, { regions }: Signs): Place {
  const [year, area] = [String(ano ?? periodo), String(uf ?? regiao)]
  return {
    year: /^\d{4}$/.test(year) ? year : undefined,
    months: mes ? [Number(mes)] : SEMESTERS[String(semestre)],
    states: STATES.has(area) ? [area] : regions?.[area],
  }
}

const TOKENS: Readonly<Record<string, string>> = {
  // Publishers write 1900 for a date that they do not know.
  YYYY: '(?!1900)(?<year>(?:19|20)\\d\\d)',
  // No publisher has cut its years short since 2009, so the 19 or 20 of a whole year is never taken for one.
  YY: '(?<year>[07-9]\\d)',
  MM: '(?<month>0[1-9]|1[0-2])',
  M: '(?<month>0?[1-9]|1[0-2])',
  UU: '(?<code>\\d\\d)',
  UF: '(?<letters>[a-z]{2})',
  '?': '.',
  '*': '.*',
}

const expressionsOf = remembered((clue: Clue): RegExp[] =>
  'foreign' in clue
    ? [new RegExp(clue.foreign)]
    : clue.forms
        .split(' ')
        .map((form) => new RegExp(`^${form.replace(/YYYY|YY|MM?|U[UF]|[?*]/g, (token) => TOKENS[token] ?? '')}$`, 'i')),
)

function readPlace(clue: PlaceClue, value: string, place: Place): Reading | undefined {
  let groups: Record<string, string | undefined> | undefined
  for (const expression of expressionsOf(clue)) groups ??= expression.exec(value)?.groups
  const { year, month, code, letters } = groups ?? {}
  const state = code ? STATE_CODES[code] : letters?.toLowerCase()
  if (state && STATES.has(state))
    return place.states && { agrees: place.states.includes(state), shows: state.toUpperCase() }
  const whole = place.year && year?.padStart(4, year < '70' ? '20' : '19')
  if (!month || !place.months) return whole ? { agrees: whole === place.year, shows: whole } : undefined
  return {
    agrees: place.months.includes(Number(month)) && (!whole || whole === place.year),
    shows: whole ? `${whole}-${month}` : Number(month),
  }
}

/** Undefined if the value shows nothing that the name speaks of. */
export function readValue(clue: Clue, value: string, place: Place): Reading | undefined {
  if ('forms' in clue) return readPlace(clue, value, place)
  return { agrees: !expressionsOf(clue)[0]?.test(value), shows: clue.meaning }
}
