// A question for an indicator.

import { groupBy, msg, verbatim } from '../../platform/index.js'
import { computePlan, type IndicatorRow, inOrder } from '../indicators/indicator.js'
import { dividersOf, planOf } from '../indicators/plan.js'
import { mentions } from '../query/short-names.js'
import { FilesHeld, type Labels, partsAsked, placeIn } from '../tables/files-held.js'
import { partsOfView } from '../tables/subject.js'
import { UNCLASSIFIED } from '../tables/table-sql.js'
import { periodOf } from '../views/stored.js'
import { dimensionsOf, headingsOf } from './dimensions.js'
import { type Figures, type Point, type Question, type ShownTable, whereOf } from './question.js'
import { columnsShowing, isCode, titlesOf } from './titles.js'

/** Under this many events, a rate's standard error is about a quarter of it or more. It is the NCHS's rule. */
export const FEW_CASES = 20

const FIGURES = {
  numerador: msg('question.numerator'),
  denominador: msg('question.denominator'),
  valor: msg('question.value'),
  ic_inferior: msg('question.low'),
  ic_superior: msg('question.high'),
}

type Fields = Pick<ShownTable, 'headings' | 'rows' | 'few'>

/** As the command gives it, less the figures that no row has. */
function listed(
  rows: readonly IndicatorRow[],
  names: readonly string[],
  isFew: (row: IndicatorRow) => boolean,
): Fields {
  const has = (name: string): boolean => rows.some((row) => row[name] !== null)
  const figures = Object.entries(FIGURES).filter(
    ([name]) => name === 'valor' || has(name === 'numerador' ? 'denominador' : name),
  )
  const all = [...names, ...figures.map(([name]) => name)]
  return {
    headings: figures.map(([, heading]) => heading),
    rows: rows.map((row) =>
      all.map((name) => (names.includes(name) ? (row[name] ?? UNCLASSIFIED) : (row[name] ?? null))),
    ),
    few: rows.map((row) => (isFew(row) ? [all.indexOf('valor')] : [])),
  }
}

/** `across` has a row of each column, in their order. */
function crossed(
  rows: readonly IndicatorRow[],
  names: readonly string[],
  isFew: (row: IndicatorRow) => boolean,
  columnOf: (row: IndicatorRow) => string,
  across: readonly IndicatorRow[],
  blank: (labels: Labels) => 0 | null,
): Fields {
  const lines = Array.from(groupBy(rows, (row) => JSON.stringify(names.map((name) => row[name]))).values(), (own) => ({
    first: own[0],
    cells: across.map((column) => own.find((row) => columnOf(row) === columnOf(column))),
  }))
  return {
    headings: across.map((column) => verbatim(columnOf(column))),
    rows: lines.map(({ first, cells }) => [
      ...names.map((name) => first[name] ?? UNCLASSIFIED),
      ...cells.map(
        (row, at) =>
          row?.valor ?? blank({ ...across[at], ...Object.fromEntries(names.map((name) => [name, first[name]])) }),
      ),
    ]),
    few: lines.map(({ cells }) => cells.flatMap((row, at) => (row && isFew(row) ? names.length + at : []))),
  }
}

export async function rateFigures(question: Question, name: string, lakeDir: string): Promise<Figures> {
  const { rows: down = [], columns } = question
  const asked = await planOf(name, lakeDir, { by: [...down, ...(columns ? [columns] : [])], where: whereOf(question) })
  const { events: subject, indicator, filters, shelf } = asked
  const usable = dividersOf(indicator, asked.denominator.declared)
  // The periods of a stock are added to those that were asked for.
  const groups = asked.by.map((each) => columnsShowing(each, subject, usable))
  const plan = { ...asked, by: groups.flatMap((group) => group.filter((each, at) => at === 0 || !isCode(each))) }
  const { rows, covered, titleMessage, sql, warnings, warningMessages } = await computePlan(plan)

  const isFew = ({ numerador }: IndicatorRow): boolean => !indicator.isSum && numerador < FEW_CASES
  const { dimensions, labelsOf } = dimensionsOf(groups, subject)
  const shown = groups.flat()
  const labelsIn = (row: IndicatorRow): ReturnType<typeof labelsOf> => labelsOf(shown.map((each) => row[each] ?? null))
  const points = rows.map((row): Point => {
    const { valor: value, ic_inferior: low, ic_superior: high } = row
    const { keys, names } = labelsIn(row)
    return {
      keys,
      names,
      measure: 0,
      value,
      interval: low === null || high === null ? null : [low, high],
      isFew: isFew(row),
    }
  })
  const [held, cellsHeld] = [
    new FilesHeld({ subject, filters }),
    new Set(covered.flatMap(({ ano, uf }) => [`${ano} ${uf}`, `${ano} `, ` ${uf}`, ' '])),
  ]
  const covers = (labels: Labels): boolean => {
    const { year = '', state = '' } = placeIn(labels)
    return cellsHeld.has(`${year} ${state}`) && held.covers(labels)
  }
  // A total has no row where it is zero.
  const blank = (labels: Labels): 0 | null => (!indicator.denominator && covers(labels) ? 0 : null)
  const place = groups.findIndex(([first]) => first === columns)
  const rowGroups = groups.filter((_, at) => at !== place)
  const names = rowGroups.flat()
  const columnOf = (row: IndicatorRow): string => labelsIn(row).names[place] as string
  const { headings, ...cells } =
    place < 0 || names.length === 0
      ? listed(rows, groups.flat(), isFew)
      : crossed(
          rows,
          names,
          isFew,
          columnOf,
          Array.from(
            groupBy(inOrder([...rows], { ...plan, by: [columns as string] }), columnOf).values(),
            ([first]) => first,
          ),
          blank,
        )
  const shownGroups = names.length === 0 ? groups : rowGroups

  const title = plan.per === 1 ? titleMessage : msg('question.per', { title: titleMessage, per: plan.per })
  const years = new Set(covered.map(({ ano }) => ano))
  const sides = [...plan.numerators, plan.denominator].filter(({ view }) => mentions(sql, `br.${view}`))
  const parts = partsAsked(
    sides.flatMap(({ declared }) => partsOfView(declared, shelf)),
    filters,
  )
  return {
    ...{ subject, filters, title, dimensions, points, sql, warnings, warningMessages, by: plan.by, gaps: [] },
    table: {
      ...cells,
      headings: [...headingsOf(shownGroups, titlesOf(subject)), ...headings],
      labels: shownGroups.flat().length,
    },
    measures: [{ title, isAdditive: !indicator.denominator }],
    covers,
    held: covered.map(({ ano: year, uf }) => ({ year, month: 0, uf, isPreliminary: false })),
    parts: parts.filter(({ dataset }) => dataset.parquets.some((path) => years.has(periodOf(path).year))),
  }
}
