// States or municipalities, coloured by class.

import * as Plot from '@observablehq/plot'
import type { MultiPolygon } from 'geojson'
import type { MapLayer } from '../../src/answers/questions/map.js'
import type { Outline } from '../../src/answers/questions/outlines.js'
import { amount, say } from '../language.js'
import { type Drawing, type Palette, STRIPES } from './frame.js'

export interface Mapped {
  readonly layer: MapLayer
  readonly outlines: readonly Outline[]
  /** Drawn over municipalities. */
  readonly borders: readonly Outline[]
  readonly fewLabel: string
}

const GAINS = ['#d3edf2', '#93cfdc', '#4da9be', '#1b7a94', '#0a4a60']
const LOSSES = ['#a63603', '#e6731d', '#fdbe85']
const ZERO = '#fff6d0'

const shapeOf = (outlines: readonly Outline[]): MultiPolygon => ({
  type: 'MultiPolygon',
  coordinates: outlines.flatMap(({ polygons }) => polygons) as unknown as MultiPolygon['coordinates'],
})

/** With fewer classes than colours, they are spread over the whole ramp. */
function coloursOf({ classes }: MapLayer): string[] {
  const spread = (ramp: readonly string[], count: number): string[] =>
    Array.from(
      { length: count },
      (_, at) => ramp[Math.round(((ramp.length - 1) * (count > 1 ? at : 0.5)) / Math.max(1, count - 1))] as string,
    )
  const losses = classes.filter(([least]) => least < 0).length
  return [...spread(LOSSES, losses), ...spread(GAINS, classes.length - losses)]
}

type Bounds = [west: number, south: number, east: number, north: number]

function boundsOf(outlines: readonly Outline[]): Bounds {
  const bounds: Bounds = [Infinity, Infinity, -Infinity, -Infinity]
  for (const { polygons } of outlines) {
    for (const [outer = []] of polygons) {
      for (const point of outer) {
        bounds[0] = Math.min(bounds[0], point[0])
        bounds[1] = Math.min(bounds[1], point[1])
        bounds[2] = Math.max(bounds[2], point[0])
        bounds[3] = Math.max(bounds[3], point[1])
      }
    }
  }
  return bounds
}

export function drawMap({ layer, outlines, borders, fewLabel }: Mapped, width: number, palette: Palette): Drawing {
  const [colours, noData] = [coloursOf(layer), say('no data', 'sem dados')]
  const places = outlines.map((outline) => {
    const isZero = layer.zeroIn.some((start) => outline.code.startsWith(start))
    const { value, class: rank, isFew = false } = layer.places[outline.code] ?? { value: isZero ? 0 : undefined }
    const fill = value === undefined ? palette.blank : rank === undefined ? ZERO : colours[rank]
    const title = `${outline.name}: ${value === undefined ? noData : amount(value)}${isFew ? ` (${fewLabel})` : ''}`
    return { outline, value, isFew, fill, title }
  })
  // A map of municipalities shows the states that have data, and what lies between them.
  const states = new Set(places.flatMap(({ outline, value }) => (value === undefined ? [] : outline.code.slice(0, 2))))
  const focus = outlines.filter(({ code }) => code.length === 2 || states.size === 0 || states.has(code.slice(0, 2)))
  const [west, south, east, north] = boundsOf(focus)
  const height = Math.round(Math.max(240, Math.min(620, (width * (north - south)) / (east - west))))
  const reach = (Math.max(east - west, ((north - south) * width) / height) - (east - west)) / 2
  const isNear = (outline: Outline): boolean => {
    const [left, bottom, right, top] = boundsOf([outline])
    return right > west - reach - 1 && left < east + reach + 1 && top > south - 3 && bottom < north + 3
  }
  const shown = places.filter(({ outline }) => isNear(outline))
  const few = shown.filter(({ isFew }) => isFew).map(({ outline }) => outline)
  const plot = Plot.plot({
    ...{ width, height, color: { type: 'identity' } },
    // Flat, so that it does not matter which way a publisher's rings turn.
    projection: {
      type: 'reflect-y',
      clip: false,
      inset: 6,
      domain: {
        type: 'MultiPoint',
        coordinates: [
          [west, south],
          [east, north],
        ],
      },
    },
    marks: [
      Plot.geo(shown, {
        ...{ geometry: ({ outline }: (typeof shown)[number]) => shapeOf([outline]), fill: 'fill', title: 'title' },
        ...{ stroke: palette.surface, strokeWidth: focus.length > 1000 ? 0.15 : 0.6 },
      }),
      Plot.geo(shapeOf(few), { fill: STRIPES, pointerEvents: 'none' }),
      Plot.geo(shapeOf(borders.filter(isNear)), { stroke: palette.muted, strokeWidth: 0.7, pointerEvents: 'none' }),
    ],
  })
  plot.setAttribute('overflow', 'hidden')
  const ranges = layer.classes.map(([least, most], at) => ({
    label: amount(least) === amount(most) ? amount(least) : `${amount(least)} ${say('to', 'a')} ${amount(most)}`,
    fill: colours[at] as string,
  }))
  const zero = places.some(({ value }) => value === 0) ? [{ label: 'zero', fill: ZERO }] : []
  return {
    plot,
    legend: [
      ...ranges.toSpliced(layer.classes.filter(([least]) => least < 0).length, 0, ...zero),
      { label: noData, fill: palette.blank },
      ...(few.length > 0 ? [{ label: fewLabel, fill: GAINS[1] as string, pattern: STRIPES }] : []),
    ],
  }
}
