// A state's files go either by residence or by occurrence. A count by the other place needs those of every state.
import { groupBy } from '../../platform/index.js'
import { STATE_LIST, type View } from '../../sources/index.js'
import type { Held } from './stored.js'

type File = Pick<Held, 'year' | 'uf'>

/** `isFiled` asks for the place that the view's files go by. */
export const isPlace = (view: View, name: string, isFiled: boolean): boolean =>
  /^(uf|regiao|municipio|codigo_ibge6)/.test(name) &&
  name in view.columns &&
  (name.endsWith('_ocorrencia') === Boolean(view.isFiledByOccurrence)) === isFiled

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
