// A table as one query, with a row for each cell.
import { quoteLiteral } from '../../tables/index.js'
import { type Guard, isSpoilt } from '../sums/guards.js'
import { isByOtherPlace, ownStatesSql } from './elsewhere.js'
import { type Coded, isCoded, type Measure, type Request, type Variable } from './request.js'
import { keySql, stepsSql } from './steps.js'
import { sqlName } from './subject.js'

export const UNCLASSIFIED = 'Não classificados'

export const axesOf = ({ rows, column }: Request): Variable[] => [...rows, ...(column ? [column] : [])]

/** As in TabWin, short codes have no spelling of their own to be listed by. */
export const isListed = (variable: Variable, { unclassified }: Request): boolean =>
  unclassified === 'list' && isCoded(variable) && variable.list.mode !== 'short'

export const appliesTo = (guard: Guard, { of, count }: Measure): boolean =>
  isSpoilt(guard, of === undefined ? 'count' : count ? 'mean' : 'sum', of)

/** A published figure, price or rate is unknown where it has no record. A count or a sum of events is 0. */
export const isFigure = ({ subject }: Request, { of }: Measure): boolean =>
  of !== undefined &&
  [subject.figures, ...subject.guards.flatMap(({ column, measures }) => (column ? [] : measures))].some((names) =>
    names?.test(of),
  )

export const isElsewhere = (request: Request): boolean =>
  request.subject.view !== undefined &&
  isByOtherPlace(request.subject.view, namesShown(axesOf(request)), request.filters)

export const namesShown = (axes: readonly Variable[]): string[] => axes.flatMap(({ name }) => [name, `${name}_codigo`])

/** Those whose column must be shown, or have one value in the whole table. */
export const tableGuards = ({ subject, measures }: Request): Guard[] =>
  subject.guards.filter((guard) => !guard.per && measures.some((measure) => appliesTo(guard, measure)))

/** Those whose column must have one value among the table's rows. */
export function guardsOf(request: Request): Guard[] {
  const { subject, filters } = request
  const shown = namesShown(axesOf(request))
  const within = [...shown, ...filters.map(({ column }) => column)].flatMap(
    (name) => subject.columns.get(name)?.within ?? [],
  )
  const codes = Array.from(new Set(within), (column): Guard => ({ column, why: 'codes' }))
  return [...codes, ...tableGuards(request)].filter(({ column = '' }) => !shown.includes(column))
}

interface Item {
  /** Over the dataset's rows. */
  readonly sql: string
  readonly name: string
}

function nameIn(items: Item[], prefix: string, sql: string): string {
  const known = items.findIndex((item) => item.sql === sql)
  return `${prefix}_${known < 0 ? items.push({ sql, name: `${prefix}_${items.length}` }) - 1 : known}`
}

const select = (items: readonly Item[], from: string, conditions: readonly string[]): string =>
  [
    `SELECT ${items.map(({ sql, name }) => (sql === sqlName(name) ? sql : `${sql} AS ${sqlName(name)}`)).join(', ')}`,
    `FROM ${from}`,
    ...(conditions.length > 0 ? [`WHERE ${conditions.join(' AND ')}`] : []),
    'GROUP BY ALL',
  ].join('\n')

/**
 * For a reader, it has the labels and the measures. For `tabulate`, each axis has a value and what tells it apart, each
 * measure its sum and its count, and then come the first row, the flaws, both ends of each guard and a survey's replicates.
 */
export function tableSql(request: Request, isForReader: boolean): string {
  const { subject, measures, filters, choices, unclassified } = request
  const axes = axesOf(request)
  const coded = [...axes.filter(isCoded), ...choices.map(({ variable }) => variable)]
  const inner: Item[] = []
  const late: Item[] = []
  const perGroupOf = (name: string): string | undefined =>
    isForReader ? undefined : subject.columns.get(name)?.perGroup
  const isInSteps = coded.length > 0 || axes.some(({ name }) => perGroupOf(name))
  /** With lists and names, the rows are first counted by their codes, and only those are looked up. */
  const taken = (sql: string, again?: string): string => {
    if (!isInSteps) return sql
    const name = nameIn(inner, 'c', sql)
    return again ? `${again}(${name})` : name
  }
  const shownAs = (name: string): string => {
    const sql = perGroupOf(name)?.replace(/\{(.+?)\}/g, (_, key: string) => taken(key))
    return sql ? nameIn(late, 'l', sql) : taken(sqlName(name))
  }
  const codes = coded.map(({ code }) => taken(code))
  const stepsOf = (variable: Coded): string => `list_${coded.indexOf(variable)}`

  const items = axes.flatMap((variable): Item[] => {
    const { name } = variable
    if (!isCoded(variable)) {
      const identity = variable.identity ? [{ name: variable.identity, sql: shownAs(variable.identity) }] : []
      const isShown = axes.some((each) => each.name === variable.identity)
      return [
        { name, sql: shownAs(name) },
        ...(isForReader ? (isShown ? [] : identity) : [identity[0] ?? { name, sql: 'NULL' }]),
      ]
    }
    const [list, code] = [stepsOf(variable), `trim(CAST(${codes[coded.indexOf(variable)]} AS VARCHAR))`]
    const stray = isListed(variable, request) ? `CASE WHEN ${list}.category IS NULL THEN ${code} END` : 'NULL'
    if (!isForReader) return [`${list}.category`, stray].map((sql) => ({ name, sql }))
    return [
      { name, sql: `coalesce(${list}.label, ${stray === 'NULL' ? '' : `${code}, `}${quoteLiteral(UNCLASSIFIED)})` },
    ]
  })
  for (const { name, sum, count } of measures) {
    const [total, divisor] = [taken(sum, 'sum'), count && taken(count, 'sum')]
    if (isForReader) items.push({ name, sql: divisor ? `${total} / ${divisor}` : total })
    else items.push({ name, sql: total }, { name, sql: divisor ?? 'NULL' })
  }
  const isNumbered = !isForReader && axes.some((variable) => isListed(variable, request))
  if (!isForReader) {
    const checks = [
      isNumbered ? taken('min(_row)', 'min') : 'NULL',
      ...coded.map((variable) => `min(${stepsOf(variable)}.category)`),
      ...guardsOf(request).flatMap(({ column = '' }) =>
        ['min', 'max'].map((end) => taken(`${end}(${sqlName(column)})`, end)),
      ),
    ]
    for (const { replicates = [] } of measures.filter((each) => each.replicates?.length))
      checks.push(`[${replicates.map(({ sum, count = 'NULL' }) => `[${sum}, ${count}]`).join(', ')}]`)
    items.push(...checks.map((sql) => ({ name: '', sql })))
  }
  const named = isForReader ? items : items.map(({ sql }, at) => ({ sql, name: `x_${at}` }))

  const isDropped = (variable: Variable): boolean =>
    isForReader &&
    (unclassified === 'ignore' || (unclassified === 'list' && isCoded(variable) && !isListed(variable, request)))
  const conditions = [
    ...filters.map(({ sql }) => sql),
    ...(isElsewhere(request) ? ownStatesSql(subject) : []),
    ...axes.flatMap((each) => (isDropped(each) && !isCoded(each) ? `${sqlName(each.name)} IS NOT NULL` : [])),
  ]
  const from = isNumbered ? `(SELECT *, row_number() OVER () AS _row FROM ${subject.sql})` : subject.sql
  const order = isForReader && axes.length > 0 ? '\nORDER BY ALL' : ''
  if (!isInSteps) return select(named, from, conditions) + order

  const lists = coded.map((variable) => `${stepsOf(variable)} AS (${stepsSql(variable.steps, variable.list)})`)
  const joins = coded.map(
    (variable, at) =>
      `\nASOF LEFT JOIN ${stepsOf(variable)} ON ${keySql(codes[at] as string, variable.list)} >= ${stepsOf(variable)}.start`,
  )
  const chosen = [
    ...choices.map(({ variable, categories, isNegated }) => {
      const category = `${stepsOf(variable)}.category`
      const test = `(${category} IN (${categories.join(', ')})) IS${isNegated ? ' NOT' : ''} TRUE`
      return isForReader ? test : `(${test} OR ${category} < 0)`
    }),
    ...axes.flatMap((each) => (isDropped(each) && isCoded(each) ? `${stepsOf(each)}.category IS NOT NULL` : [])),
  ]
  const source =
    late.length > 0 ? `(SELECT *, ${late.map(({ sql, name }) => `${sql} AS ${name}`)} FROM counted)` : 'counted'
  const counted = `counted AS (\n${select(inner, from, conditions)}\n)`
  return `WITH ${[counted, ...lists].join(',\n')}\n${select(named, source + joins.join(''), chosen)}${order}`
}
