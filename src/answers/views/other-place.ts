// A state's files go either by residence or by occurrence. A count by the other place needs those of every state.
import { groupBy } from '../../platform/index.js'
import { STATE_LIST, type View } from '../../sources/index.js'
import type { Held } from './stored.js'

type File = Pick<Held, 'year' | 'uf'>

/** The view's own name for a publisher's column of municipalities, such as `munic_res`. Any other name stays. */
export function ownNameOf(view: View | undefined, name: string): string {
  if (!view || name in view.columns) return name
  const places = view.parts.flatMap(({ places = {} }) => Object.entries(places))
  return places.find(([, columns]) => columns.includes(name))?.[0].replace('uf', 'codigo_ibge6') ?? name
}

/** `isFiled` asks for the place that the view's files go by. */
export function isPlace(view: View, name: string, isFiled: boolean): boolean {
  const own = ownNameOf(view, name)
  return (
    /^(uf|regiao|municipio|codigo_ibge6)/.test(own) &&
    own in view.columns &&
    (own.endsWith('_ocorrencia') === Boolean(view.isFiledByOccurrence)) === isFiled
  )
}

export function statesLacking(files: readonly File[]): string[] {
  // Tocantins was a part of Goiás.
  const held = files.flatMap(({ year, uf }) => (uf === 'GO' && year < 1989 ? [uf, 'TO'] : [uf]))
  return held.includes(undefined) ? [] : STATE_LIST.flatMap(({ uf }) => (held.includes(uf) ? [] : uf))
}

/** The states of the years that have only some. */
export const someStates = (files: readonly File[]): { year: number; uf: string }[] =>
  [...groupBy(files, ({ year }) => year).values()].flatMap((own) =>
    statesLacking(own).length > 0 ? [...new Map(own.map(({ year, uf = '' }) => [uf, { year, uf }])).values()] : [],
  )
