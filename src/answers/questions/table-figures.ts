// A question for counts, sums or means.

import { about, allOf, msg, verbatim } from '../../platform/index.js'
import { FilesHeld, isYearAxis } from '../tables/files-held.js'
import { requestOf } from '../tables/request.js'
import { subjectOf } from '../tables/subject.js'
import { checkWhole, type Intervals, tabulation } from '../tables/tabulate.js'
import { dimensionsOf, headingsOf } from './dimensions.js'
import { type Figures, type Label, type Point, type Question, type ShownTable, whereOf } from './question.js'
import { gapsIn } from './reach.js'
import { columnsShowing, measureTitle, subjectTitle, titlesOf } from './titles.js'

export async function tableFigures(question: Question, lakeDir: string): Promise<Figures> {
  const subject = await subjectOf(question.subject, { lakeDir })
  const { columns, measures: measure, unclassified, allRows: withEmpty = false } = question
  const groups = (question.rows ?? []).map((name) => columnsShowing(name, subject))
  const by = groups.flat()
  const request = await requestOf(subject, { rows: by, columns, measure, unclassified, where: whereOf(question) })
  const held = new FilesHeld(request)
  // The answer's gaps tell of what is only empty.
  await checkWhole(request, held)
  const { rowTotals, grandTotal = null, intervals, unsummed, ...found } = await tabulation(request, withEmpty, held)

  const titles = titlesOf(subject)
  const title = await subjectTitle(subject)
  const measures = request.measures.map((each) => ({
    title: measureTitle(each.name, titles),
    isAdditive: each.count === undefined && !unsummed.includes(each),
  }))
  const labels = Math.max(1, by.length)
  const { dimensions, labelsOf } = dimensionsOf([...groups, ...(columns ? [[columns]] : [])], subject)
  const points = found.rows.flatMap((row, line) =>
    found.columns.map((column, at): Point => {
      const { keys, names } = labelsOf([...row.slice(0, by.length), column])
      // The few rows that other years' files have of a year would draw a false trend.
      const year = keys[dimensions.findIndex(({ name }) => isYearAxis(name))]
      const cell = held.isKnown && year && !held.covers({ ano: year }) ? null : (row[labels + at] ?? null)
      return {
        keys,
        names,
        measure: columns ? 0 : at,
        value: cell === null ? null : Number(cell),
        interval: intervals?.rows[line]?.[at],
      }
    }),
  )

  const headings = columns ? found.columns.map(verbatim) : measures.map((each) => each.title)
  const ends = (some: Intervals = []): Label[] => some.flatMap((each) => each ?? [null, null])
  const endHeadings = headings.flatMap((text) =>
    [msg('question.low'), msg('question.high')].map((more) =>
      headings.length > 1 ? msg('question.qualified', { text, more }) : more,
    ),
  )
  const hasTotal = by.length > 0 && found.total.some((cell) => cell !== null)
  const table: ShownTable = {
    headings: [
      ...(by.length > 0 ? headingsOf(groups, titles) : [title]),
      ...[...headings, ...(rowTotals ? [verbatim('Total')] : []), ...(intervals ? endHeadings : [])],
    ],
    labels,
    rows: found.rows.map((row, at) => [...row, ...(rowTotals?.slice(at, at + 1) ?? []), ...ends(intervals?.rows[at])]),
    total: hasTotal
      ? [
          ...by.map((_, at) => (at === 0 ? 'Total' : '')),
          ...found.total,
          ...(rowTotals ? [grandTotal] : []),
          ...ends(intervals?.total),
        ]
      : undefined,
  }
  const isPlainCount = !measure?.length && !subject.view?.weight
  return {
    ...{ ...found, subject, filters: request.filters, table, dimensions, measures, points, by },
    title: isPlainCount ? title : about(title, allOf(measures.map((each) => each.title))),
    covers: held.isKnown ? (labels) => held.covers(labels) : undefined,
    ...{ held: held.files, parts: held.parts, gaps: held.isKnown ? gapsIn(held.files, request) : [] },
  }
}
