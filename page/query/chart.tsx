import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js'
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react'
import type { ShownResult } from '../../src/web/jobs/query-jobs.js'
import { count, LOCALE, say } from '../language.js'
import { Select } from '../parts/controls.js'
import { textOf } from '../parts/data.js'
import { Empty } from '../parts/notices.js'

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
)
// These show on light and on dark.
Object.assign(Chart.defaults, { color: '#7a868c', borderColor: '#7a868c33', locale: LOCALE })
const COLOURS = ['#1098ad', '#f08c00', '#7048e8', '#37b24d', '#e64980', '#4c6ef5', '#a9844f', '#868e96']
const MOST_SERIES = 30
const MOST_ROWS = 5000

interface Axes {
  readonly x: string
  readonly y: string
  readonly series: string
}

interface Plot {
  readonly labels: string[]
  readonly series: Map<string, (number | null)[]>
}

/** A row is a mark. Nothing is added up or left out, so a result that would need it gets the reason instead. */
function plotOf({ columns, rows, hasMore }: ShownResult, axes: Axes): Plot | string {
  if (hasMore || rows.length > MOST_ROWS)
    return say(
      `A chart takes up to ${count(MOST_ROWS)} rows. Group them in the query.`,
      `Um gráfico aceita até ${count(MOST_ROWS)} linhas. Agrupe-as na consulta.`,
    )
  const [x = -1, y = -1, by = -1] = [axes.x, axes.y, axes.series].map((name) =>
    columns.findIndex((column) => column.name === name),
  )
  if (y < 0) return say('A chart needs a column of numbers.', 'Um gráfico precisa de uma coluna de números.')
  const names = rows.map((row) => textOf(row[x]))
  const labels = by < 0 ? names : [...new Set(names)]
  const series: Plot['series'] = new Map()
  for (const [at, row] of rows.entries()) {
    const [name, place] = by < 0 ? [axes.y, at] : [textOf(row[by]), labels.indexOf(textOf(row[x]))]
    const values = series.get(name) ?? []
    if (place in values || series.set(name, values).size > MOST_SERIES)
      return say(
        `It takes up to ${MOST_SERIES} series, with one row for each ${axes.x}. Group by both in the query.`,
        `São aceitas até ${MOST_SERIES} séries, com uma linha por ${axes.x}. Agrupe pelos dois na consulta.`,
      )
    values[place] = row[y] === null ? null : Number(row[y])
  }
  return { labels, series }
}

function Canvas({ type, plot, label }: { type: 'bar' | 'line'; plot: Plot; label: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null)
  useEffect(() => {
    const datasets = Array.from(plot.series, ([name, values], at) => {
      const colour = COLOURS[at] ?? `hsl(${at * 47} 55% 52%)`
      const data = plot.labels.map((_, place) => values[place] ?? null)
      return { label: name, data, backgroundColor: colour, borderColor: colour, maxBarThickness: 72 }
    })
    const chart = new Chart(canvas.current as HTMLCanvasElement, {
      ...{ type, data: { labels: plot.labels, datasets } },
      options: { animation: false, maintainAspectRatio: false, interaction: { mode: 'index', intersect: false } },
    })
    return () => chart.destroy()
  }, [type, plot])
  return (
    <div className="chart">
      <canvas ref={canvas} role="img" aria-label={label} />
    </div>
  )
}

export function ResultChart({ type, result }: { type: 'bar' | 'line'; result: ShownResult }): ReactNode {
  const names = result.columns.map(({ name }) => name)
  const numbers = result.columns.filter(({ isNumeric }) => isNumeric).map(({ name }) => name)
  const [asked, setAsked] = useState<Partial<Axes>>({})
  const known = (name: string | undefined, among: string[]): string | undefined => among.find((each) => each === name)
  const [x = '', y = '', series = ''] = [
    known(asked.x, names) ?? names[0],
    known(asked.y, numbers) ?? numbers.at(-1),
    known(asked.series, names),
  ]
  const plot = useMemo(() => plotOf(result, { x, y, series }), [result, x, y, series])
  const choose = (axis: keyof Axes) => (name: string) => setAsked({ ...asked, [axis]: name })
  return (
    <>
      <div className="fields">
        <Select label={say('Across', 'Eixo horizontal')} value={x} options={names} onChange={choose('x')} />
        <Select label={say('Value', 'Valor')} value={y} options={numbers} onChange={choose('y')} />
        <Select
          label={say('A series for each', 'Uma série por')}
          value={series}
          options={[['', '—'], ...names]}
          onChange={choose('series')}
        />
      </div>
      {typeof plot === 'string' ? (
        <Empty title={plot} />
      ) : (
        <Canvas {...{ type, plot }} label={`${y} ${say('by', 'por')} ${x}`} />
      )}
    </>
  )
}
