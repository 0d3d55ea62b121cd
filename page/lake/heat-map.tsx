import { type CSSProperties, type KeyboardEvent, type ReactNode, useState } from 'react'
import { say } from '../language.js'
import { Scroller } from '../parts/table.js'

export interface HeatCell {
  /** From 0 to 1. Null is a gap, and undefined a cell with nothing to say. */
  readonly level: number | null | undefined
  readonly text: string
}

export interface HeatRow {
  readonly name: string
  readonly badge?: ReactNode
  readonly cells: readonly HeatCell[]
}

const MOST_NAMED_PERIODS = 14

export const periodName = (period: string): string => period || say('no period', 'sem período')

/** Where there is no room for each period's name, a heading covers a year, or a decade of years. */
function headingsOf(periods: readonly string[]): { name: string; span: number }[] {
  const headings: { name: string; span: number; group: string }[] = []
  for (const period of periods) {
    const isGrouped = periods.length > MOST_NAMED_PERIODS && /^\d{4}/.test(period)
    const group = isGrouped ? period.slice(0, period.length > 4 ? 4 : 3) : period
    const last = headings.at(-1)
    if (last?.group === group) last.span++
    else headings.push({ name: isGrouped ? period.slice(0, 4) : period || '—', span: 1, group })
  }
  return headings
}

/** The arrow keys and the pointer move through its cells, and a line below reads out the one that they are on. */
export function HeatMap({
  label,
  periods,
  rows,
  className,
}: {
  label: string
  periods: readonly string[]
  rows: readonly HeatRow[]
  className: string
}): ReactNode {
  const [[row, column], setSpot] = useState<readonly [number, number]>([-1, -1])
  const describe = (at: number, place: number): string => {
    const cell = rows[at]?.cells[place]
    return cell ? `${rows[at]?.name} · ${periodName(periods[place] ?? '')} · ${cell.text}` : ''
  }
  const move = (event: KeyboardEvent): void => {
    const [down, right] =
      { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? []
    if (down === undefined || right === undefined) return
    event.preventDefault()
    const within = (at: number, length: number): number => Math.max(0, Math.min(length - 1, at))
    const spot = [within(row + down, rows.length), within(column + right, periods.length)] as const
    setSpot(spot)
    event.currentTarget
      .querySelector('tbody')
      ?.rows[spot[0]]?.cells[spot[1] + 1]?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }
  return (
    <figure className={`heat ${className}`} onKeyDown={move}>
      <Scroller label={label}>
        <table style={{ '--periods': periods.length } as CSSProperties}>
          <thead>
            <tr>
              <td />
              {headingsOf(periods).map(({ name, span }) => (
                <th key={name} colSpan={span} scope="col" title={name}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, badge, cells }, at) => (
              <tr key={name}>
                <th scope="row" title={name}>
                  {name} {badge}
                </th>
                {cells.map(({ level }, place) => (
                  <td
                    key={periods[place]}
                    className={`${level === null ? 'gap' : level === undefined ? 'blank' : ''}${at === row && place === column ? ' spot' : ''}`}
                    style={{ '--level': level } as CSSProperties}
                    title={describe(at, place)}
                    onPointerDown={() => setSpot([at, place])}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <figcaption aria-live="polite">
        {describe(row, column) ||
          say('Point at a cell, or use the arrow keys.', 'Aponte para uma célula ou use as setas.')}
      </figcaption>
    </figure>
  )
}
