import { groupBy } from '../../platform/index.js'
import { type Count, STATE_LIST } from '../../sources/index.js'
import { quoteLiteral } from '../../tables/index.js'
import { sqlName } from '../tables/subject.js'
import { replicatesOf, weightedSum } from '../tables/weights.js'
import type { Covered } from './coverage.js'
import type { Plan, Side } from './plan.js'
import { shownBy } from './rate-sql.js'

// An indicator that adds up one view, as one scan.

/** Only the months that have a file of their own are whole. */
function coverSql({ cells, isNational }: Covered, { numerators: [side] }: Plan): string[] {
  const hasMonths = side?.declared.parts.some(({ from }) => from)
  const years = Array.from(
    groupBy(cells, ({ year }) => year),
    ([year, some]) => {
      const months = [...some[0].months].sort((a, b) => a - b)
      const states =
        isNational || some.length === STATE_LIST.length
          ? []
          : [`uf IN (${some.map(({ uf }) => quoteLiteral(uf)).join(', ')})`]
      return [
        `ano = ${year}`,
        ...(hasMonths && months.length < 12 ? [`mes IN (${months.join(', ')})`] : []),
        ...states,
      ].join(' AND ')
    },
  )
  return [`(${years.join(' OR ')})`]
}

/** After the groups come `numerador`, `denominador` and `valor`, and then, unless `isForReader`, the value under each replicate. */
export function sumSql(plan: Plan, covered: Covered, isForReader: boolean): string {
  const {
    filters,
    events,
    per,
    indicator,
    numerators: [numerator],
  } = plan
  const { view } = events
  const below = indicator.denominator
  const sum = ({ amount, where }: Count, weight?: string, isAlone = false): string =>
    where && !isAlone
      ? `coalesce(${weightedSum(view, amount, weight)} FILTER (${where}), 0)`
      : weightedSum(view, amount, weight)
  const sides = (weight?: string): [string, string] => [
    sum(numerator as Side, weight, !below),
    below ? sum(below, weight, true) : 'NULL',
  ]
  const ratio = ([above, under]: readonly string[]): string => (below ? `${per} * ${above} / ${under}` : `${above}`)
  const [above, under] = sides()
  const replicates = isForReader
    ? []
    : [
        `[${replicatesOf(events)
          .map((weight) => ratio(sides(weight)))
          .join(', ')}]`,
      ]
  const items = [
    ...shownBy(plan).map(sqlName),
    `${above} AS numerador`,
    `${under} AS denominador`,
    `${ratio([above, under])} AS valor`,
    ...replicates,
  ]
  const kept = (below ?? numerator)?.where
  const conditions = [...coverSql(covered, plan), ...filters.map(({ sql }) => sql), ...(kept ? [`(${kept})`] : [])]
  return `SELECT ${items.join(', ')}\nFROM ${events.sql}\nWHERE ${conditions.join(' AND ')}\nGROUP BY ALL${isForReader ? ' ORDER BY ALL' : ''}`
}

/** A total's rows just as they are shown, since there may be millions. */
export function totalSql(plan: Plan, covered: Covered): string {
  const names = shownBy(plan).map(sqlName)
  const order = shownBy(plan).map((name) => {
    const { labels, identity } = (name !== 'uf' && plan.events.columns.get(name)) || {}
    return labels
      ? `list_position([${labels.map(quoteLiteral)}], ${name})`
      : identity
        ? `strip_accents(${name})`
        : sqlName(name)
  })
  const figures =
    'numerador, NULL::DOUBLE AS denominador, valor, NULL::DOUBLE AS ic_inferior, NULL::DOUBLE AS ic_superior'
  return `SELECT ${[...names, figures].join(', ')} FROM (${sumSql(plan, covered, false)})${order.length > 0 ? ` ORDER BY ${order.join(', ')}` : ''}`
}
