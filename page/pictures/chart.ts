// Lines and bars. A category's place is a number, so that labels may repeat and time keeps its scale.

import * as Plot from '@observablehq/plot'
import type { Chart } from '../../src/answers/questions/chart.js'
import { amount, say } from '../language.js'
import { type Drawing, FONT, type Palette, STRIPES, type Swatch, widthOf } from './frame.js'

export interface Plotted extends Pick<Chart, 'type' | 'categories' | 'series'> {
  /** Where each category of a line lies. Default: at equal steps. */
  readonly positions?: readonly number[]
  /** Names the mark of a rate from few cases. */
  readonly fewLabel?: string
}

interface Mark {
  readonly at: number
  readonly series: number
  readonly value: number | null
  /** Where its bar starts and ends. */
  readonly from: number
  readonly to: number
  readonly low?: number
  readonly high?: number
  readonly isFew: boolean
  readonly text: string
}

// These show on light and on dark.
const COLOURS = ['#1098ad', '#f08c00', '#7048e8', '#37b24d', '#e64980', '#4c6ef5', '#a9844f', '#868e96']
const colourOf = (at: number): string => COLOURS[at] ?? `hsl(${(at * 47) % 360}, 55%, ${at % 2 ? 40 : 62}%)`
const fill = ({ series }: Mark): string => colourOf(series)
const MOST_LYING = 60

function marksOf({ type, categories, series, positions }: Plotted): Mark[] {
  const tops = categories.map(() => 0)
  return series.flatMap(({ name, values, intervals, few }, place) =>
    categories.map((category, at): Mark => {
      const [value, [low, high] = []] = [values[at] ?? null, intervals?.[at] ?? undefined]
      const from = type === 'stack' ? (tops[at] as number) : 0
      tops[at] = from + (value ?? 0)
      const interval = low === undefined ? '' : ` (${amount(low)} – ${amount(high ?? low)})`
      const text = `${[category, name].filter(Boolean).join(' · ')}: ${amount(value ?? 0)}${interval}`
      return {
        at: positions?.[at] ?? at,
        series: place,
        value,
        from,
        to: tops[at],
        low,
        high,
        isFew: few?.[at] ?? false,
        text,
      }
    }),
  )
}

function shortened(text: string, width: number): string {
  let length = text.length
  if (widthOf(text) <= width) return text
  while (length > 1 && widthOf(`${text.slice(0, length)}…`) > width) length = Math.min(length - 1, 200)
  return `${text.slice(0, length)}…`
}

/** As many as have room side by side. */
function ticksOf(
  { categories, positions = categories.map((_, at) => at) }: Plotted,
  width: number,
): Map<number, string> {
  const span = Number(positions.at(-1)) - Number(positions[0]) + 1
  const gap = (span * (Math.min(120, Math.max(...categories.map((each) => widthOf(each)))) + 14)) / width
  const ticks = new Map<number, string>()
  let last = -Infinity
  for (const [at, position] of positions.entries()) {
    if (position - last < gap) continue
    ticks.set(position, shortened(categories[at] as string, 120))
    last = position
  }
  return ticks
}

function lines(marks: readonly Mark[], { surface }: Palette, isDense: boolean): Plot.Markish[] {
  const own = { x: 'at', y: 'value', z: 'series', stroke: fill }
  const dots = marks.filter(({ value }) => value !== null)
  return [
    Plot.areaY(marks, { x: 'at', y1: 'low', y2: 'high', z: 'series', fill, fillOpacity: 0.15 }),
    Plot.lineY(marks, { ...own, strokeWidth: 2 }),
    Plot.dot(dots, {
      ...own,
      r: isDense ? 1 : 3.5,
      fill: (mark: Mark) => (mark.isFew ? surface : fill(mark)),
      title: 'text',
    }),
  ]
}

/** `along` is the axis of the values. */
function bars(all: readonly Mark[], { type, series }: Plotted, along: 'x' | 'y', hasNumbers: boolean): Plot.Markish[] {
  const [marks, across] = [all.filter(({ value }) => value !== null), along === 'x' ? 'y' : 'x']
  if (type === 'dot')
    return [
      Plot.dot(marks, {
        [along]: 'value',
        [across]: 'at',
        fill,
        r: 4,
        title: 'text',
        fillOpacity: (mark: Mark) => (mark.isFew ? 0.2 : 1),
        stroke: fill,
      }),
    ]
  const thickness = 0.8 / (type === 'stack' ? 1 : series.length)
  const edge = (share: number) => (mark: Mark) =>
    mark.at - 0.4 + thickness * (share + (type === 'stack' ? 0 : mark.series))
  const box = {
    [`${along}1`]: 'from',
    [`${along}2`]: 'to',
    [`${across}1`]: edge(0),
    [`${across}2`]: edge(1),
    title: 'text',
  }
  const end = ({ to, high }: Mark): number => Math.max(0, high ?? to)
  return [
    Plot.rect(marks, { ...box, fill }),
    Plot.rect(
      marks.filter(({ isFew }) => isFew),
      { ...box, fill: STRIPES },
    ),
    (along === 'x' ? Plot.ruleY : Plot.ruleX)(marks, {
      [across]: edge(0.5),
      [`${along}1`]: 'low',
      [`${along}2`]: 'high',
    }),
    hasNumbers
      ? Plot.text(marks, { x: end, y: edge(0.5), text: ({ to }: Mark) => amount(to), textAnchor: 'start', dx: 5 })
      : null,
  ]
}

export function drawChart(chart: Plotted, width: number, palette: Palette): Drawing {
  const { type, categories, series, fewLabel } = chart
  const marks = marksOf(chart)
  const longest = Math.max(0, ...categories.map((each) => widthOf(each)))
  const numberWidth = widthOf(amount(marks.reduce((most, { to }) => (Math.abs(to) > Math.abs(most) ? to : most), 0)))
  const values = { grid: true, label: null, zero: true, nice: true, tickFormat: (value: number) => amount(value) }
  const common = {
    width,
    style: { fontSize: '12px', fontFamily: FONT },
    color: { type: 'identity' },
    opacity: { type: 'identity' },
    marginTop: 10,
  } as const
  const domain = type === 'line' ? undefined : [-0.6, categories.length - 0.4]
  const isUpright = type === 'line' || categories.length > MOST_LYING || (longest + 14) * categories.length < width - 80
  const ticks = ticksOf(chart, width - numberWidth - 50)
  const labelWidth = Math.min(longest + 12, 0.4 * width)
  const hasNumbers = type === 'bar'
  const plot = Plot.plot(
    isUpright
      ? {
          ...{ ...common, height: Math.min(400, width), marginLeft: numberWidth + 22, marginRight: 30, y: values },
          x: { domain, inset: 10, axis: null },
          marks: [
            Plot.axisX([...ticks.keys()], {
              tickFormat: (at: number) => ticks.get(at) ?? '',
              label: null,
            }),
            ...[
              ...(type === 'line' ? lines(marks, palette, categories.length > 80) : bars(marks, chart, 'y', false)),
              Plot.ruleY([0]),
            ],
          ],
        }
      : {
          ...{ ...common, marginLeft: labelWidth, marginRight: numberWidth + 14 },
          height: 44 + categories.length * (hasNumbers ? Math.max(22, 17 * series.length) : 22),
          x: { ...values, ticks: Math.max(2, Math.floor((width - labelWidth) / (numberWidth + 70))) },
          y: { domain, reverse: true, axis: null },
          marks: [
            Plot.axisY([...categories.keys()], {
              tickFormat: (at: number) => shortened(categories[at] ?? '', labelWidth - 10),
              tickSize: 0,
              label: null,
            }),
            ...[...bars(marks, chart, 'x', hasNumbers), Plot.ruleX([0])],
          ],
        },
  )
  const legend: Swatch[] = series.flatMap(({ name }, at) => (name ? { label: name, fill: colourOf(at) } : []))
  if (fewLabel && marks.some(({ isFew }) => isFew)) {
    const isHollow = type === 'line' || type === 'dot'
    const label = isHollow ? `${say('Hollow point', 'Ponto vazado')}: ${fewLabel}` : fewLabel
    legend.push({ label, fill: palette.surface, pattern: isHollow ? undefined : STRIPES })
  }
  return { plot, legend }
}
