// What a period of a SIDRA table covers. Its code alone cannot tell: 202301 is a month, a quarter or a half.
import { normalizeHeader } from '../../tables/index.js'

export interface PeriodSpan {
  readonly ano?: number
  readonly mes?: number
  readonly trimestre?: number
  readonly data_inicio?: string
  readonly data_fim?: string
}

const MONTHS = ['jan', 'fev', 'mar', 'abr', 'mai', 'jun', 'jul', 'ago', 'set', 'out', 'nov', 'dez']
const MONTHS_IN: Readonly<Record<string, number>> = { bimestre: 2, trimestre: 3, quadrimestre: 4, semestre: 6 }
const BY_FREQUENCY: ReadonlyMap<string, number> = new Map(Object.entries({ mensal: 1, trimestral: 3, semestral: 6 }))

function ending(year: number, lastMonth: number, months: number): PeriodSpan {
  if (lastMonth < 1 || lastMonth > 12) return {}
  const day = (month: number, date: number): string => new Date(Date.UTC(year, month, date)).toJSON().slice(0, 10)
  return { ano: year, data_inicio: day(lastMonth - months, 1), data_fim: day(lastMonth, 0) }
}

function nth(year: number, place: number, months: number): PeriodSpan {
  const span = ending(year, place * months, months)
  return span.ano ? { ...span, mes: months === 1 ? place : undefined, trimestre: months === 3 ? place : undefined } : {}
}

/** Empty for a form that is not known. */
export function spanOf(code: string, literal: string, frequency: string): PeriodSpan {
  const words = normalizeHeader(literal.replace(/[º°]/g, ' '))
    .split('_')
    .filter((word) => word && word !== 'de')
  const year = Number(/^[12]\d{3}$/.exec(words.at(-1) ?? '')?.[0])
  const [first = '', second = ''] = words
  const months = words.slice(0, -1).map((word) => MONTHS.indexOf(word.slice(0, 3)) + 1)
  if (year && words.length === 1) return ending(year, 12, 12)
  if (year && words.length === 2 && /^[12]\d{3}$/.test(first) && Number(first) <= year)
    return ending(year, 12, 12 * (year - Number(first) + 1))
  if (year && words.length === 3 && Object.hasOwn(MONTHS_IN, second))
    return nth(year, Number.parseInt(first, 10) || 0, MONTHS_IN[second] ?? 0)
  if (year && months.every(Boolean)) {
    // In a rolling quarter, the year is that of the last month.
    const last = months.at(-1) ?? 0
    return { ...ending(year, last, ((last - (months[0] ?? 0) + 12) % 12) + 1), mes: last }
  }
  const [, codeYear, place] = /^([12]\d{3})(\d\d)?$/.exec(code) ?? []
  const length = BY_FREQUENCY.get(normalizeHeader(frequency))
  if (codeYear && place && length) return nth(Number(codeYear), Number(place), length)
  return codeYear && !place && /^anual$/i.test(frequency) ? ending(Number(codeYear), 12, 12) : {}
}
