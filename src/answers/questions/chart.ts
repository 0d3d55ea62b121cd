// The chart that suits an answer: a line over time, and bars for the rest.

import { groupBy, type Message, msg, sumOf } from '../../platform/index.js'
import { timeAxisOf } from '../explore/periods.js'
import { isYearAxis } from '../tables/files-held.js'
import type { Interval } from '../tables/weights.js'
import { type Dimension, type Figures, labelsOfPoint, type Point } from './question.js'

export interface Series {
  readonly name: string
  /** One for each category. Null leaves a gap. */
  readonly values: readonly (number | null)[]
  readonly intervals?: readonly (Interval | null)[]
  readonly few?: readonly boolean[]
}

export interface Chart {
  readonly type: 'line' | 'bar' | 'stack' | 'dot'
  /** Of the measure. */
  readonly title: Message
  readonly categories: readonly string[]
  readonly series: readonly Series[]
  /** What is only in the table. */
  readonly notes: readonly Message[]
}

const [MOST_SERIES, MOST_SIDE_BY_SIDE] = [27, 4]
const [MOST_BARS, MOST_STEPS] = [30, 5000]

/** A year with its month or quarter is one axis. */
function periodsIn(
  dimensions: readonly Dimension[],
): { places: number[]; nameOf(point: Point): string | undefined } | undefined {
  const year = dimensions.findIndex(({ name }) => isYearAxis(name))
  const suffix = dimensions[year]?.name.slice(3)
  const part = dimensions.findIndex(({ name }) =>
    ['mes', 'trimestre', 'semestre'].some((each) => name === each + suffix),
  )
  const first = year >= 0 ? year : dimensions.findIndex(({ isTime }) => isTime)
  if (first < 0) return undefined
  const letter = { m: '', t: 'T', s: 'S' }[dimensions[part]?.name[0] as 'm']
  return {
    places: part < 0 ? [first] : [year, part],
    nameOf({ keys, names }) {
      if (keys[first] === null || keys[part] === null) return undefined
      return part < 0
        ? names[first]
        : `${keys[year]}-${letter}${String(Number(keys[part])).padStart(letter ? 1 : 2, '0')}`
    },
  }
}

function chartOf({ dimensions, measures, points: all, subject, covers }: Figures, measure: number): Chart | Message {
  const points = all.filter((point) => point.measure === measure)
  const periods = periodsIn(dimensions)
  const isOverTime = periods !== undefined && new Set(points.map(periods.nameOf)).size > 1
  const sizeOf = (at: number): number => new Set(points.map(({ keys }) => keys[at])).size
  const across = Math.max(
    0,
    dimensions.findIndex((_, at) => sizeOf(at) > 1),
  )
  const places = isOverTime ? periods.places : [across]
  const categoryOf = (point: Point): string | undefined => (isOverTime ? periods.nameOf(point) : point.names[across])
  const bySeries = groupBy(points, ({ names }) => names.filter((_, at) => !places.includes(at)).join(' · '))
  if (bySeries.size > MOST_SERIES) return msg('question.many-series', { most: MOST_SERIES })

  const byCategory = groupBy(points, categoryOf)
  const notes = byCategory.delete(undefined) ? [msg('question.undated')] : []
  let categories = [...byCategory.keys()] as string[]
  const { name, isOrdered } = dimensions[places[0] as number] as Dimension
  const { title, isAdditive } = measures[measure] as Figures['measures'][number]
  if (isOverTime && subject.columns.has(name)) {
    const { periods: filled } = timeAxisOf(categories)
    const isNumbered = categories.every((each) => /^\d\d?$/.test(each))
    categories = isNumbered
      ? categories.sort((a, b) => Number(a) - Number(b))
      : categories.every((each) => filled.includes(each))
        ? [...filled]
        : categories.sort()
  } else if (!isOrdered) {
    const sizes = new Map(
      categories.map((each) => [each, sumOf(byCategory.get(each) ?? [], ({ value }) => Math.abs(value ?? 0))]),
    )
    categories.sort((a, b) => Number(sizes.get(b)) - Number(sizes.get(a)))
    if (categories.length > MOST_BARS)
      notes.push(msg('question.largest', { most: MOST_BARS, count: categories.length }))
    categories = categories.slice(0, MOST_BARS)
  }
  if (categories.length > MOST_STEPS) return msg('question.many-steps', { most: MOST_STEPS })

  const series = Array.from(bySeries, ([name, own]): Series => {
    const found = new Map(own.map((point) => [categoryOf(point), point]))
    const each = categories.map((category) => found.get(category))
    // A period that the lake has, and in which nothing happened, has no row.
    const blank = (category: string): 0 | null => {
      const parts = category.split(/-[TS]?/).map((part, at) => [dimensions[places[at] ?? -1]?.name, Number(part)])
      const isPeriod = isOverTime && /^(ano|mes)/.test(dimensions[places[0] as number]?.name ?? '')
      return isPeriod && isAdditive && covers?.({ ...labelsOfPoint(dimensions, own[0]), ...Object.fromEntries(parts) })
        ? 0
        : null
    }
    return {
      name,
      values: each.map((point, at) => (point ? point.value : blank(categories[at] as string))),
      intervals: bySeries.size === 1 ? each.map((point) => point?.interval ?? null) : undefined,
      few: each.map((point) => point?.isFew ?? false),
    }
  })
  // A DEF's categories may be subtotals of others.
  const isDisjoint = dimensions.every(({ name }, at) => at === across || subject.columns.has(name))
  const crowded = isAdditive && isDisjoint && points.every(({ value }) => Number(value) >= 0) ? 'stack' : 'dot'
  const type = isOverTime ? 'line' : series.length > MOST_SIDE_BY_SIDE ? crowded : 'bar'
  return { type, title, categories, series, notes }
}

/** One for each measure, since their units differ. Or else why there is none. */
export function chartsOf(figures: Figures): readonly Chart[] | Message {
  if (figures.dimensions.length === 0 || figures.points.length === 0) return msg('question.no-chart')
  const charts = figures.measures.map((_, at) => chartOf(figures, at))
  return charts.find((chart) => 'message' in chart) ?? (charts as Chart[])
}
