import type { ReactNode } from 'react'
import { usePage } from './table.js'

export interface Tile {
  readonly href: string
  readonly title: string
  readonly text: string
  readonly badge?: ReactNode
}

/** Links, each with a line about it. With none, the title goes too. */
export function Tiles({ title, tiles }: { title?: string; tiles: readonly Tile[] }): ReactNode {
  const { shown, pager } = usePage(tiles, 60)
  if (tiles.length === 0) return null
  return (
    <section aria-label={title}>
      {title && <h2>{title}</h2>}
      <ul className="tiles">
        {shown.map(({ href, title, text, badge }) => (
          <li key={href}>
            <a href={href}>{title}</a> {badge}
            <small>{text}</small>
          </li>
        ))}
      </ul>
      {pager}
    </section>
  )
}
