// An answer as a map: a class for each place, with zero apart from no data.

import { allOf, groupBy, type Message, msg, someOf } from '../../platform/index.js'
import { STATE_LIST, stateOfCode } from '../../sources/index.js'
import { statesAsked } from '../tables/filters.js'
import { folded } from '../tables/subject.js'
import { type Figures, type Label, labelsOfPoint, type Point } from './question.js'

export type MapLevel = 'uf' | 'municipio'

export interface MapLayer {
  readonly name: Message
  /** Of the values other than zero: the least and the greatest in each class, from low to high. */
  readonly classes: readonly (readonly [least: number, most: number])[]
  /** By IBGE's code, of two digits or six. Zero has no class. */
  readonly places: Readonly<
    Record<string, { readonly value: number; readonly class?: number; readonly isFew?: boolean }>
  >
  /** A place whose code starts with one of these has zero, unless it is in `places`. Any other has no data. */
  readonly zeroIn: readonly string[]
  /** What is only in the table. */
  readonly notes: readonly Message[]
}

export interface PlaceMap {
  readonly level: MapLevel
  readonly layers: readonly MapLayer[]
}

const MOST_LAYERS = 60
const CODES = new Map(
  STATE_LIST.flatMap(({ code, uf, name }) => [code, uf, name].map((key) => [folded(String(key)), String(code)])),
)
/** A DEF's label starts with its code. `120000` is the unknown municipality of a state. */
function codeOf(key: Label, level: MapLevel): string | undefined {
  const text = String(key).replace(/^[. ]+/, '')
  if (level === 'uf') return CODES.get(folded(text)) ?? CODES.get(/^\d\d(?= )/.exec(text)?.[0] ?? '')
  const [, code] = /^(\d\d(?!0000)\d{4})\d?\b/.exec(text) ?? []
  return code && stateOfCode(code) ? code : undefined
}

function levelOf({ dimensions, points, subject }: Figures): { at: number; level: MapLevel } | undefined {
  for (const [level, pattern] of [
    ['municipio', /mun|cidade|ibge|city/],
    ['uf', /(^|[_ ])(uf|estado|state)|^unid.*feder/],
  ] as const) {
    // Comex numbers four states' municipalities as IBGE numbers those of others.
    if (level === 'municipio' && subject.table?.sourceId === 'comex') continue
    const at = dimensions.findIndex(({ name }, place) => {
      const keys = pattern.test(folded(name)) ? [...new Set(points.map(({ keys }) => keys[place] ?? null))] : []
      const named = keys.filter((key) => key !== null)
      return 2 * named.filter((key) => codeOf(key, level)).length >= Math.max(1, named.length)
    })
    if (at >= 0) return { at, level }
  }
  return undefined
}

/** By quantiles, so that each colour has about as many places. No class has both gains and losses. */
function classesOf(values: readonly number[]): MapLayer['classes'] {
  const sides = [values.filter((value) => value < 0), values.filter((value) => value > 0)].filter(
    ({ length }) => length > 0,
  )
  const count = sides.length > 1 ? 3 : 5
  return sides.flatMap((side) => {
    side.sort((a, b) => a - b)
    const ends = new Set(
      Array.from({ length: count }, (_, at) => side[Math.ceil((side.length * (at + 1)) / count) - 1] as number),
    )
    return [...ends].map(
      (most, at, all) => [side.find((value) => value > (all[at - 1] ?? -Infinity)) as number, most] as const,
    )
  })
}

/** Or else why there is none. */
export function mapOf(figures: Figures): PlaceMap | Message {
  const { dimensions, measures, points, filters, covers } = figures
  const found = levelOf(figures)
  if (!found) return msg('question.no-map')
  const { at: place, level } = found
  const suffix = dimensions[place]?.name.endsWith('_ocorrencia') ? '_ocorrencia' : ''
  // A place's state and region add nothing to it.
  const others = dimensions.flatMap(({ name }, at) =>
    at === place || name === `uf${suffix}` || name === `regiao${suffix}` ? [] : at,
  )
  const othersIn = (names: readonly string[]): string[] => others.map((at) => names[at] as string)
  const groups = groupBy(points, ({ measure, names }) => `${measure} ${othersIn(names).join('\n')}`)
  if (groups.size > MOST_LAYERS) return msg('question.many-maps', { most: MOST_LAYERS })

  // No place has nobody.
  const isPopulation = figures.subject.view?.periods === 'first-part'
  const asked = statesAsked(filters, suffix)
  const listed = filters.filter(({ column }) => column === `codigo_ibge6${suffix}` && level === 'municipio')
  const layers = Array.from(groups.values(), (own) => {
    const [{ measure, names }] = own
    const { title, isAdditive } = measures[measure] as Figures['measures'][number]
    const period = Object.entries(labelsOfPoint(dimensions, own[0])).filter((_, at) => others.includes(at))
    const held = STATE_LIST.filter(({ uf }) => covers?.({ ...Object.fromEntries(period), uf }) ?? true).map(
      ({ uf }) => uf,
    )
    const isHeld = (uf = ''): boolean => held.includes(uf)
    const places = new Map<string, { value: number; isFew?: boolean }>()
    const [strays, outside] = [[] as Point[], [] as Point[]]
    for (const point of own.filter(({ value }) => value !== null)) {
      const code = codeOf(point.keys[place] ?? null, level)
      const earlier = places.get(code ?? '')
      if (!code || (earlier && !isAdditive)) strays.push(point)
      else if (!isHeld(stateOfCode(code))) outside.push(point)
      else places.set(code, { value: Number(point.value) + (earlier?.value ?? 0), isFew: point.isFew })
    }
    const whole = STATE_LIST.filter(({ uf }) => asked.includes(uf) && isHeld(uf)).map(({ code }) => String(code))
    const chosen = listed.flatMap(({ values, accepts }) => values.filter(accepts))
    const zeroIn = listed.length > 0 ? chosen.filter((code) => whole.includes(code.slice(0, 2))) : whole
    const namesOf = (some: readonly Point[]): string[] =>
      some.flatMap(({ names, value }) => (value ? (names[place] as string) : []))
    const named = othersIn(names)
    return {
      ...{ measure, places, zeroIn: covers && isAdditive && !isPopulation ? zeroIn : [] },
      name: allOf([
        ...(measures.length > 1 || named.length === 0 ? [title] : []),
        ...(named.length > 0 ? [named.join(' · ')] : []),
      ]),
      notes: [
        ...(namesOf(strays).length > 0 ? [msg('question.off-map', { names: someOf(namesOf(strays)) })] : []),
        ...(namesOf(outside).length > 0 ? [msg('question.outside', { names: someOf(namesOf(outside)) })] : []),
      ],
    }
  })
  // The layers of one measure share a legend, so that they can be compared.
  const legends = measures.map((_, at) =>
    classesOf(
      layers.flatMap(({ measure, places }) =>
        measure === at ? Array.from(places.values(), ({ value }) => value) : [],
      ),
    ),
  )
  return {
    level,
    layers: layers.map(({ measure, places, ...layer }) => {
      const classes = legends[measure] as MapLayer['classes']
      const classOf = (value: number): number | undefined =>
        value === 0 ? undefined : classes.findIndex(([, most]) => value <= most)
      return {
        ...layer,
        classes,
        places: Object.fromEntries(
          Array.from(places, ([code, own]) => [
            code,
            { value: own.value, class: classOf(own.value), isFew: own.isFew },
          ]),
        ),
      }
    }),
  }
}
