// Which datasets and which of their files were asked for.

import { errorOf, LagoaError, type Message, msg, someOf, suggest } from '../../../platform/index.js'
import type { Slice } from '../../raw/published.js'
import type { Catalog, Described, Selection } from '../catalog.js'

const NATION = 'br'

const askForId = ({ description, descriptionMessage }: Described): Message =>
  msg('sync.give-open-id', { id: descriptionMessage ?? description })

/** In the catalogue's order. An id comes before an alias of the same spelling. */
export function chooseDatasets(
  sourceId: string,
  { datasets, openIds }: Catalog,
  names: readonly string[] = [],
): string[] {
  const usual = datasets.filter(({ onRequest }) => !onRequest).map(({ id }) => id)
  if (names.length === 0 && usual.length > 0) return usual
  if (names.length === 0)
    throw errorOf('usage', 'sync.which-datasets', { sourceId }, openIds ? askForId(openIds) : msg('sync.give-dataset'))
  const chosen = names.flatMap((typed) => {
    const name = typed.toLowerCase()
    if (datasets.some(({ id }) => id === name) || openIds?.pattern.test(name)) return name
    const meant = datasets.filter(({ aliases }) => aliases?.includes(name)).map(({ id }) => id)
    if (meant.length > 0) return meant
    const known = datasets.flatMap(({ id, aliases = [] }) => [id, ...aliases])
    const hint = openIds ? askForId(openIds) : suggest(name, known)
    throw new LagoaError(msg('sync.unknown-dataset', { sourceId, name: typed }), { code: 'not-found', hint })
  })
  return [...new Set(chosen)]
}

const holdsState = ({ uf, states }: Slice, state: string): boolean => uf === state || Boolean(states?.includes(state))
const periodOf = ({ year, month }: Slice): string => `${year}-${month}`

/** A file is left out only where it is known to hold nothing of what was asked. */
export function askedAmong(
  slices: readonly Slice[],
  { years, months, ufs }: Omit<Selection, 'options'>,
): (slice: Slice) => boolean {
  const byState = new Set(slices.filter(({ uf }) => uf && uf !== NATION).map(periodOf))
  return (slice) => {
    const { year, month, semester, uf } = slice
    const holdsMonth = (asked: number): boolean =>
      (month ?? asked) === asked && (!semester || semester === Math.ceil(asked / 6))
    // The nation's file is the only way to a state that has none of its own.
    const standsForStates = uf === undefined || (uf === NATION && !byState.has(periodOf(slice)))
    return (
      (!years || year === undefined || years.includes(year)) &&
      (!months || months.some(holdsMonth)) &&
      (!ufs || standsForStates || ufs.some((state) => holdsState(slice, state)))
    )
  }
}

/** What was asked for and matches no file. */
export function unmetWishes(
  datasetId: string,
  asked: readonly Slice[],
  { years: all = [], months = [], ufs = [], isOpenEnded }: Selection & { readonly isOpenEnded?: boolean },
): Message[] {
  const years = isOpenEnded ? all.filter((year) => asked.some((slice) => (slice.year ?? 0) >= year)) : all
  if (asked.length === 0) return [msg('sync.nothing-for-choice', { datasetId })]
  const lacks = <Value>(wanted: readonly Value[], holds: (slice: Slice, value: Value) => boolean): string[] =>
    wanted.filter((value) => !asked.some((slice) => holds(slice, value))).map(String)
  const unmet = [
    ...lacks(years, ({ year }, wanted) => (year ?? wanted) === wanted),
    ...lacks(months, ({ month }, wanted) => (month ?? wanted) === wanted).map((month) => msg('sync.month', { month })),
    ...lacks(ufs, (slice, state) => (slice.uf ?? NATION) === NATION || holdsState(slice, state)),
  ]
  const isNational = ufs.length > 0 && asked.every(({ uf }) => uf === undefined)
  return [
    ...(unmet.length > 0 ? [msg('sync.nothing-for', { datasetId, unmet: someOf(unmet, 12) })] : []),
    ...(isNational ? [msg('sync.not-by-state', { datasetId })] : []),
  ]
}
