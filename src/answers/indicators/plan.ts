// What one indicator is asked for: its groups and filters, each on the sides that it belongs to.
import { posix } from 'node:path'
import { partitionIn } from '../../lake/index.js'
import { anyOf, commaParted, errorOf, msg, namesIn, someOf, suggest } from '../../platform/index.js'
import type { Count, Indicator, View } from '../../sources/index.js'
import type { QueryOptions } from '../query/query-session.js'
import { accepted, type Filter, filtersOf, type Where, wishesOf } from '../tables/filters.js'
import { columnCalled, folded, noVariable, type Subject, shelfOf, viewSubject } from '../tables/subject.js'
import { lackingError } from '../views/lacking.js'
import type { Shelf } from '../views/shelf.js'

export interface IndicatorOptions extends Pick<QueryOptions, 'lakeDir' | 'signal'> {
  /** Such as `uf`, `municipio`, `ano`, `sexo` and `faixa_etaria`. */
  readonly by?: string | readonly string[]
  readonly where?: Where
  /** In place of the indicator's own scale, such as 100000. */
  readonly per?: number
}

export interface Side extends Count {
  readonly declared: View
}

export interface Plan {
  readonly indicator: Indicator
  readonly shelf: Shelf
  readonly lakeDir: string
  readonly per: number
  readonly by: readonly string[]
  /** Those that the lake has. */
  readonly numerators: readonly Side[]
  readonly denominator: Side
  /** Its two sides are the same rows. */
  readonly isShare: boolean
  readonly filters: readonly Filter[]
  /** A group or a filter that the denominator takes no part in. */
  readonly isNarrow: (column: string) => boolean
  readonly events: Subject
}

const SHARED = [
  'ano',
  'regiao',
  'uf',
  'municipio',
  'municipio_codigo',
  'codigo_ibge6',
  'sexo',
  'raca_cor',
  'faixa_etaria',
  'idade_anos',
]
/** The columns that it can be grouped and filtered by. Undefined where its two sides are the same rows, and any will do. */
export function dividersOf({ numerator, apart, narrows = [] }: Indicator, below: View): string[] | undefined {
  if (numerator[0]?.view === below.name) return undefined
  return [...SHARED.filter((each) => each in below.columns && !apart?.includes(each)), ...narrows]
}

export async function indicatorCalled(name: string, lakeDir: string): Promise<{ indicator: Indicator; shelf: Shelf }> {
  const wanted = folded(name).replace(/[ _]/g, '-')
  const shelf = await shelfOf(lakeDir, wanted)
  const indicator = shelf.declared.indicators.get(wanted)
  if (indicator) return { indicator, shelf }
  throw errorOf('usage', 'indicator.unknown', { name }, suggest(wanted, [...shelf.declared.indicators.keys()]))
}

export async function planOf(name: string, lakeDir: string, options: IndicatorOptions): Promise<Plan> {
  const { indicator, shelf } = await indicatorCalled(name, lakeDir)
  const { per = indicator.per } = options
  if (!(per > 0) || (!indicator.denominator && per !== 1)) throw errorOf('usage', 'indicator.bad-scale')
  const sideOf = (count: Count): Side => ({ ...count, declared: shelf.declared.views.get(count.view) as View })
  const [all, denominator] = [
    indicator.numerator.map(sideOf),
    sideOf(indicator.denominator ?? (indicator.numerator[0] as Count)),
  ]
  const numerators = all.filter(({ declared }) => shelf.partsOf(declared).length > 0)
  if (!numerators[0])
    throw lackingError(
      indicator.name,
      all.flatMap(({ declared }) => declared.parts[0]?.dataset ?? []),
      lakeDir,
    )
  const events = await viewSubject(numerators[0].declared, shelf, lakeDir)
  const needed = indicator.numerator.find(({ amount = '' }) => events.absent.has(amount))?.amount
  if (needed) throw lackingError(indicator.name, events.absent.get(needed) ?? [], lakeDir)
  const isShare = numerators[0].view === denominator.view
  if (shelf.partsOf(denominator.declared).length === 0)
    throw lackingError(indicator.name, shelf.lacking(denominator.declared), lakeDir)

  const narrows = isShare ? [] : (indicator.narrows ?? [])
  const dividers = dividersOf(indicator, denominator.declared)
  const columnOf = (typed: string): NonNullable<ReturnType<typeof columnCalled>> => {
    const column = columnCalled(events, typed)
    if (!column) throw noVariable(events, typed)
    if (!dividers || dividers.includes(column.name)) return column
    const choices = dividers.filter((each) => each !== 'codigo_ibge6' && each in (events.view?.columns ?? {}))
    throw errorOf(
      'usage',
      'indicator.one-sided',
      { name: indicator.name, column: column.name },
      msg('indicator.choices', { choices: anyOf(choices) }),
    )
  }
  const asTyped = [options.by ?? []].flat().flatMap((names) => commaParted(names))
  const names = asTyped.flatMap((text) => namesIn(text, (name) => columnCalled(events, name)))
  const by = [...new Set(names.map((typed) => columnOf(typed).name))]
  const filters = await filtersOf(
    wishesOf(options.where).map((wish) => {
      const column = columnOf(wish.name)
      return [{ ...column, openEnd: denominator.declared.columns[column.name]?.openEnd }, wish] as const
    }),
    events,
  )
  const { openEnd } = denominator.declared.columns.idade_anos ?? {}
  if (openEnd && by.includes('idade_anos')) throw errorOf('usage', 'indicator.open-age')
  const { only = {} } = numerators[0]
  // Periods of a stock are never added up.
  const held = shelf
    .partsOf(numerators[0].declared)
    .flatMap(
      ({ part, dataset }) =>
        (Object.entries(only).every(([name, value]) => part.constants?.[name] === value) && dataset?.parquets) || [],
    )
    .map((path) => partitionIn(posix.dirname(path)))
  const asked = held.filter((partition) =>
    events.snapshots.every((name) => accepted(filters, name, Number(partition[name]))),
  )
  if (
    indicator.isSum &&
    held.length > 0 &&
    !held.some((partition) =>
      ['ano', 'mes', 'trimestre'].every(
        (name) => !(name in partition) || accepted(filters, name, Number(partition[name])),
      ),
    )
  )
    throw errorOf('not-found', 'indicator.no-period', {
      name: indicator.name,
      periods: someOf(
        [
          ...new Set(
            held.map(({ ano, mes, trimestre }) => [ano, mes ?? trimestre].filter(Boolean).join(mes ? '-' : '-T')),
          ),
        ]
          .sort()
          .reverse(),
      ),
    })
  by.unshift(
    ...events.snapshots.filter((name) => !by.includes(name) && new Set(asked.map((each) => each[name])).size > 1),
  )
  if (indicator.standard && by.includes('faixa_etaria')) throw errorOf('usage', 'indicator.standard-by-age')
  // A part of a group would get the weight of all of it.
  const cut = Object.keys(indicator.standard ?? {}).find((group) => {
    const [first = 0, last = first] = group.match(/\d+/g)?.map(Number) ?? []
    const kept = Array.from({ length: last - first + 1 }, (_, at) => accepted(filters, 'idade_anos', first + at))
    return kept.includes(true) && kept.includes(false) && accepted(filters, 'faixa_etaria', group)
  })
  if (cut) throw errorOf('usage', 'indicator.standard-cut', { group: cut })
  return {
    indicator,
    shelf,
    lakeDir,
    per,
    by,
    numerators,
    denominator,
    isShare,
    filters,
    events,
    isNarrow: (column) => narrows.includes(column),
  }
}
