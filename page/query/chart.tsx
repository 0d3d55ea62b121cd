import { type ReactNode, useMemo, useState } from 'react'
import type { ShownResult } from '../../src/web/jobs/query-jobs.js'
import { count, LOCALE, say } from '../language.js'
import { Select } from '../parts/controls.js'
import { textOf } from '../parts/data.js'
import { Empty } from '../parts/notices.js'
import { drawChart, type Plotted } from '../pictures/chart.js'
import type { Picture } from '../pictures/frame.js'
import { Drawn } from '../pictures/picture.js'

const MOST_SERIES = 30
const MOST_ROWS = 5000
const PERIOD = /^\d{4}(-[\dTS][\d:.TZ -]*)?$/

interface Axes {
  readonly x: string
  readonly y: string
  readonly series: string
}

const isTime = ({ columns, rows }: ShownResult, at: number): boolean =>
  /^(DATE|TIMESTAMP)/.test(columns[at]?.type ?? '') ||
  (/^(ano|mes|year|month|periodo|data)/i.test(columns[at]?.name ?? '') &&
    rows.every((row) => row[at] === null || /^\d/.test(String(row[at])))) ||
  (!columns[at]?.isNumeric && rows.every((row) => PERIOD.test(String(row[at]))))

/** Time goes across, and where its values repeat, another column tells the series apart. */
function usualAxes(result: ShownResult, asked: Partial<Axes>): Axes {
  const { columns, rows } = result
  const names = columns.map(({ name }) => name)
  const time = names.find((_, at) => isTime(result, at))
  const y = asked.y ?? columns.findLast(({ name, isNumeric }) => isNumeric && name !== time)?.name ?? ''
  const x = asked.x ?? time ?? names.find((name) => name !== y) ?? y
  const distinct = (...some: string[]): number =>
    new Set(rows.map((row) => JSON.stringify(some.map((name) => row[names.indexOf(name)])))).size
  const parting =
    distinct(x) < rows.length ? names.find((name) => name !== x && name !== y && distinct(x, name) === rows.length) : ''
  return { x, y, series: asked.series ?? parting ?? '' }
}

/** A row is a mark. Nothing is added up or left out, so a result that would need it gets the reason instead. */
function plotOf(result: ShownResult, type: 'bar' | 'line', axes: Axes): Plotted | string {
  const { columns, rows, hasMore } = result
  if (hasMore || rows.length > MOST_ROWS)
    return say(
      `A chart takes up to ${count(MOST_ROWS)} rows. Group them in the query.`,
      `Um gráfico aceita até ${count(MOST_ROWS)} linhas. Agrupe-as na consulta.`,
    )
  const [x = -1, y = -1, by = -1] = [axes.x, axes.y, axes.series].map((name) =>
    columns.findIndex((column) => column.name === name),
  )
  if (y < 0 || rows.length === 0)
    return say('A chart needs a column of numbers.', 'Um gráfico precisa de uma coluna de números.')
  const categories = [...new Set(rows.map((row) => textOf(row[x])))]
  const isScale = isTime(result, x) || (type === 'line' && columns[x]?.isNumeric)
  const positionOf = (text: string): number => (/^\d{4}-/.test(text) ? Date.parse(text) / 86_400_000 : Number(text))
  const hasPositions = isScale && categories.every((each) => Number.isFinite(positionOf(each)))
  if (isScale)
    categories.sort(
      hasPositions ? (a, b) => positionOf(a) - positionOf(b) : new Intl.Collator(LOCALE, { numeric: true }).compare,
    )
  const places = new Map(categories.map((category, at) => [category, at]))
  const series = new Map<string, (number | null)[]>()
  for (const row of rows) {
    const [name, place] = [by < 0 ? '' : textOf(row[by]), places.get(textOf(row[x])) as number]
    const values = series.get(name) ?? []
    if (place in values || series.set(name, values).size > MOST_SERIES)
      return say(
        `It takes up to ${MOST_SERIES} series, with one row for each ${axes.x}. Group by both in the query.`,
        `São aceitas até ${MOST_SERIES} séries, com uma linha por ${axes.x}. Agrupe pelos dois na consulta.`,
      )
    values[place] = row[y] === null || !Number.isFinite(Number(row[y])) ? null : Number(row[y])
  }
  const positions = hasPositions && type === 'line' ? categories.map(positionOf) : undefined
  return { type, categories, positions, series: Array.from(series, ([name, values]) => ({ name, values })) }
}

export function ResultChart({ type, result }: { type: 'bar' | 'line'; result: ShownResult }): ReactNode {
  const names = result.columns.map(({ name }) => name)
  const numbers = result.columns.filter(({ isNumeric }) => isNumeric).map(({ name }) => name)
  const [asked, setAsked] = useState<Partial<Axes>>({})
  const { x, y, series } = useMemo(() => usualAxes(result, asked), [result, asked])
  const picture = useMemo((): Picture | string => {
    const plot = plotOf(result, type, { x, y, series })
    if (typeof plot === 'string') return plot
    return {
      ...{ title: `${y} ${say('by', 'por')} ${x}`, subtitle: '' },
      notes: [...result.notices, result.source].map(({ message }) => message),
      draw: (width, palette) => drawChart(plot, width, palette),
    }
  }, [result, type, x, y, series])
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
      {typeof picture === 'string' ? <Empty title={picture} /> : <Drawn picture={picture} />}
    </>
  )
}
