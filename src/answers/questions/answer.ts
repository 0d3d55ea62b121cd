// Everything that a page shows of one question.

import { allOf, errorOf, type Message, msg, type Warned } from '../../platform/index.js'
import { statesAsked } from '../tables/filters.js'
import { type Chart, chartsOf } from './chart.js'
import { mapOf, type PlaceMap } from './map.js'
import type { Question, ShownTable } from './question.js'
import { FEW_CASES, rateFigures } from './rate-figures.js'
import { coverageIn, sourceLine } from './reach.js'
import { tableFigures } from './table-figures.js'
import { filtersInWords } from './values.js'

export interface Answer extends Warned {
  readonly title: Message
  /** The filters, in words. */
  readonly filters: readonly Message[]
  readonly table: ShownTable
  /** Each is a message where the question has none. */
  readonly charts: readonly Chart[] | Message
  readonly map: PlaceMap | Message
  readonly source: Message
  /** The years and states of the files that were read. */
  readonly coverage: readonly Message[]
  /** The same, of only the states that were asked for. */
  readonly scope: readonly Message[]
  readonly gaps: readonly Message[]
  /** A rate with fewer events is marked. */
  readonly fewCases: number
  /** The variables as `tabulate` or `computeIndicator` takes them. */
  readonly by: readonly string[]
  readonly sql: string
}

/** What a browser holds with ease. */
const MOST_CELLS = 500_000

export async function answerOf(question: Question, lakeDir: string): Promise<Answer> {
  const { indicator } = question
  const figures = await (indicator ? rateFigures(question, indicator, lakeDir) : tableFigures(question, lakeDir))
  const { title, table, dimensions, gaps, by, sql, warnings, warningMessages } = figures
  if (table.rows.length * table.headings.length > MOST_CELLS)
    throw errorOf('limit-exceeded', 'tab.too-large', { most: MOST_CELLS })
  const divisions = allOf(dimensions.map((dimension) => dimension.title))
  return {
    ...{ table, gaps, by, sql, warnings, warningMessages, fewCases: FEW_CASES },
    title: dimensions.length > 0 ? msg('question.by', { title, divisions }) : title,
    filters: await filtersInWords(question, figures.subject),
    charts: chartsOf(figures),
    map: mapOf(figures),
    source: sourceLine(figures.parts.length > 0 ? figures.parts : figures.subject.parts(), figures.subject.name),
    coverage: coverageIn(figures.held),
    scope: coverageIn(figures.held, statesAsked(figures.filters)),
  }
}
