// What an answer rests on: its sources, the years and states that it covers, and those that it lacks.

import { provenanceOf } from '../../lake/index.js'
import { about, allOf, groupBy, type Message, msg, someOf, tryOr } from '../../platform/index.js'
import { BUILT_IN, STATE_LIST } from '../../sources/index.js'
import { readFooter } from '../../tables/index.js'
import { isGenerated, spansOf } from '../catalogue/references.js'
import { isYearAsked } from '../tables/files-held.js'
import { accepted, statesAsked } from '../tables/filters.js'
import type { Request } from '../tables/request.js'
import type { SubjectPart } from '../tables/subject.js'
import type { Figures } from './question.js'

type File = Figures['held'][number]

const ALL_STATES = STATE_LIST.map(({ uf }) => uf).sort()
const MOST_YEARS_NAMED = 60
const distinct = (values: readonly number[]): number[] => [...new Set(values)].filter(Boolean).sort((a, b) => a - b)

const statesIn = (files: readonly File[]): string[] =>
  ALL_STATES.filter((state) => files.some(({ uf }) => (uf ?? state) === state))

/** Years that have the same thing to say are said together. */
function byYears(files: readonly File[], say: (own: readonly File[]) => Message | undefined): Message[] {
  const years = Array.from(
    groupBy(files, ({ year }) => year),
    ([year, own]) => ({ year, text: say(own) }),
  )
  const alike = groupBy(
    years.sort((a, b) => a.year - b.year),
    ({ text }) => text?.message,
  )
  return [...alike.values()].flatMap((some) => {
    const [{ text }, spans] = [some[0], spansOf(distinct(some.map(({ year }) => year)))]
    return text ? (spans ? about(spans, text) : text) : []
  })
}

export const coverageIn = (files: readonly File[], among: readonly string[] = ALL_STATES): Message[] =>
  byYears(files, (own) => {
    const [states, months] = [
      statesIn(own).filter((state) => among.includes(state)),
      distinct(own.map(({ month }) => month)),
    ]
    if (states.length === 0) return undefined
    const others = ALL_STATES.filter((state) => !states.includes(state))
    const places =
      others.length === 0
        ? msg('question.nation')
        : others.length < 6
          ? msg('question.nation-but', { states: allOf(others) })
          : allOf(states)
    return months.length % 12 === 0
      ? places
      : msg('question.months', { places, months: spansOf(months), count: months.length })
  })

/** Of a table. An indicator's own warnings say the same. */
export function gapsIn(files: readonly File[], { subject, filters }: Request): Message[] {
  const [years, wanted] = [distinct(files.map(({ year }) => year)), statesAsked(filters)]
  const named = Array.from({ length: 300 }, (_, at) => 1900 + at).filter((year) => isYearAsked(filters, year))
  const isDated = years.length > 0 || files.length === 0
  const absent = named.filter(
    (year) =>
      !years.includes(year) &&
      ((isDated && named.length < MOST_YEARS_NAMED) || (year > Number(years[0]) && year < Number(years.at(-1)))),
  )
  const isOfMonths = subject.snapshots.includes('mes') || subject.view?.periods === 'latest'
  const isMonthAsked = (month: number): boolean =>
    accepted(filters, 'mes', month) && accepted(filters, 'mes_arquivo', month)
  const months = Array.from({ length: 12 }, (_, at) => at + 1).filter(isMonthAsked)
  const monthsLacking = (own: readonly File[]): Message | undefined => {
    if (isOfMonths || own.some(({ month }) => month === 0)) return undefined
    const states = statesIn(own).filter((state) => wanted.includes(state))
    const lacking = groupBy(states, (state) =>
      spansOf(months.filter((month) => !own.some((file) => file.month === month && (file.uf ?? state) === state))),
    )
    const texts = [...lacking].flatMap(([spans, some]) =>
      spans ? (lacking.size > 1 ? `${spans} (${some.join(' ')})` : spans) : [],
    )
    return texts.length > 0 ? msg('question.months-lacking', { months: texts.join('; ') }) : undefined
  }
  const statesLacking = (own: readonly File[]): Message | undefined => {
    const held = statesIn(own)
    const lacking = wanted.filter((state) => !held.includes(state)).sort()
    if (lacking.length === 0) return undefined
    return lacking.length > ALL_STATES.length / 2
      ? msg('question.only-states', { states: allOf(held) })
      : msg('question.states-lacking', { states: allOf(lacking) })
  }
  return [
    ...(absent.length > 0 ? [about(spansOf(absent), msg('question.year-lacking'))] : []),
    ...byYears(files, statesLacking),
    ...byYears(files, monthsLacking),
    ...byYears(files, (own) =>
      own.some(({ isPreliminary }) => isPreliminary) ? msg('question.preliminary') : undefined,
    ),
  ]
}

/** One line, for under a table or a picture. */
export function sourceLine(parts: readonly SubjectPart[], otherwise: string): Message {
  const isDemo = parts.some(({ dataset }) =>
    tryOr(false, () => provenanceOf(readFooter(dataset.locations[0] as string)).origins.some(isGenerated)),
  )
  if (isDemo) return msg('question.generated')
  const names = [...new Set(parts.map(({ name }) => name))].map((name) => name.split('/') as [string, string])
  const sources = Array.from(
    groupBy(names, ([sourceId]) => sourceId),
    ([sourceId, own]) =>
      msg('question.qualified', {
        text:
          BUILT_IN.get(sourceId)
            ?.publisher.replace(/^Brasil\. /, '')
            .replaceAll('. ', ', ') ?? sourceId,
        more: someOf(
          own.map(([, datasetId]) => datasetId),
          4,
        ),
      }),
  )
  return msg('question.source', { sources: sources.length > 0 ? allOf(sources) : otherwise })
}
