import { type ReactNode, useState } from 'react'
import { count, say } from '../language.js'

export interface Column<Row> {
  readonly title: string
  /** Shown under the title. */
  readonly note?: string
  readonly isNumeric?: boolean
  readonly cell: (row: Row, at: number) => ReactNode
}

export function Pager({
  page,
  perPage,
  total,
  onPage,
}: {
  page: number
  perPage: number
  total: number
  onPage: (page: number) => void
}): ReactNode {
  if (total <= perPage) return null
  const end = Math.min(total, (page + 1) * perPage)
  return (
    <div className="pager">
      <button type="button" disabled={page === 0} onClick={() => onPage(page - 1)}>
        {say('Previous', 'Anterior')}
      </button>
      <span role="status">{`${count(page * perPage + 1)}–${count(end)} ${say('of', 'de')} ${count(total)}`}</span>
      <button type="button" disabled={end === total} onClick={() => onPage(page + 1)}>
        {say('Next', 'Próxima')}
      </button>
    </div>
  )
}

export function usePage<Row>(rows: readonly Row[], perPage: number): { shown: Row[]; start: number; pager: ReactNode } {
  const [asked, setPage] = useState(0)
  const page = Math.max(0, Math.min(asked, Math.ceil(rows.length / perPage) - 1))
  const start = page * perPage
  return {
    shown: rows.slice(start, start + perPage),
    start,
    pager: <Pager {...{ page, perPage }} total={rows.length} onPage={setPage} />,
  }
}

export const Scroller = ({ label, children }: { label: string; children: ReactNode }): ReactNode => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus
  <section className="scroller" aria-label={label} tabIndex={0}>
    {children}
  </section>
)

interface Props<Row> {
  readonly label: string
  readonly columns: readonly Column<Row>[]
  readonly rows: readonly Row[]
  readonly perPage?: number
  readonly className?: string
  /** For rows that hold controls and can move. Default: the row's place. */
  readonly keyOf?: (row: Row) => string
}

export function Table<Row>({ label, columns, rows, perPage = 50, className, keyOf }: Props<Row>): ReactNode {
  const { shown, start, pager } = usePage(rows, perPage)
  const keyed = columns.map((column, key) => ({ ...column, key, className: column.isNumeric ? 'number' : undefined }))
  return (
    <>
      <Scroller key={start} label={label}>
        <table className={className}>
          <thead>
            <tr>
              {keyed.map(({ key, title, note, className }) => (
                <th key={key} className={className} scope="col">
                  {title}
                  {note && <small>{note}</small>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, at) => (
              <tr key={keyOf?.(row) ?? start + at}>
                {keyed.map(({ key, cell, className, title }) => (
                  <td key={key} className={className} data-title={title}>
                    {cell(row, start + at)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {pager}
    </>
  )
}
