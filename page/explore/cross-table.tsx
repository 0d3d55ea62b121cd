import { type ReactNode, useMemo } from 'react'
import type { Label, ShownTable } from '../../src/answers/questions/question.js'
import { amount, IS_PORTUGUESE, LOCALE, say } from '../language.js'
import { Empty, Problem } from '../parts/notices.js'
import { Scroller, usePage } from '../parts/table.js'
import { fileNameOf, saveExport } from '../save.js'
import { useAction } from '../use-job.js'

const FORMATS = { xlsx: say('Save for Excel', 'Salvar para Excel'), csv: say('Save as CSV', 'Salvar em CSV') }

const labelText = (label: Label): string =>
  typeof label === 'boolean' ? (label ? say('Yes', 'Sim') : say('No', 'Não')) : String(label ?? '')

/** By heading, so that it stays with its column when the lake or a filter brings others. Repeated ones are numbered. */
function sortKeysOf(names: readonly string[]): string[] {
  const seen = new Map<string, number>()
  return names.map((name) => {
    const nth = (seen.get(name) ?? 0) + 1
    seen.set(name, nth)
    return nth > 1 ? `${name}~${nth}` : name
  })
}

/** What has no number comes last, either way. */
function orderOf({ rows, labels }: ShownTable, at: number, sign: number): number[] {
  const order = [...rows.keys()]
  if (at < 0) return order
  const collator = new Intl.Collator(LOCALE, { numeric: true })
  return order.sort((a, b) => {
    const [first = null, second = null] = [rows[a]?.[at], rows[b]?.[at]]
    if (first === null || second === null) return Number(first === null) - Number(second === null)
    return sign * (at < labels ? collator.compare(String(first), String(second)) : Number(first) - Number(second))
  })
}

export function CrossTable({
  table,
  title,
  fewLabel,
  notes,
  sort = '',
  onSort,
}: {
  table: ShownTable
  title: string
  fewLabel: string
  /** What a workbook says under the table. */
  notes: readonly string[]
  sort: string | undefined
  onSort: (sort: string | undefined) => void
}): ReactNode {
  const { rows, labels, total, few } = table
  const names = table.headings.map(({ message }) => message)
  const keys = sortKeysOf(names)
  const sorted = keys.findIndex((key) => sort === `asc:${key}` || sort === `desc:${key}`)
  const sign = sort.startsWith('asc:') ? 1 : -1
  const order = useMemo(() => orderOf(table, sorted, sign), [table, sorted, sign])
  const { shown, start, pager } = usePage(order, Math.max(10, Math.min(100, Math.floor(5000 / names.length))))
  const hasFractions = useMemo(
    () => table.headings.map((_, at) => table.rows.some((row) => !Number.isInteger(Number(row[at])))),
    [table],
  )
  const hasFew = few?.some(({ length }) => length > 0) ?? false
  const saving = useAction('export-table')

  async function save(kind: keyof typeof FORMATS): Promise<void> {
    // The star would turn a number into text, so it gets a column of its own.
    const marked = (row: readonly Label[], mark: string | null): Label[] => (hasFew ? [...row, mark] : [...row])
    const markOf = (columns: readonly number[] = []): string | null =>
      columns.length > 0 ? `${fewLabel} (${columns.map((column) => names[column]).join('; ')})` : null
    const done = await saving.start({
      format: kind === 'csv' && IS_PORTUGUESE ? 'csv-br' : kind,
      names: marked(names, say('Note', 'Observação')) as string[],
      labels,
      rows: [
        ...order.map((at) => marked(rows[at] ?? [], markOf(few?.[at]))),
        ...(total ? [marked(total, null)] : []),
        ...(kind === 'xlsx' ? [[], ...notes.map((text) => [text])] : []),
      ],
    })
    if (done) saveExport(done.file, fileNameOf(title))
  }

  if (rows.length === 0) return <Empty title={say('No row passes the filters.', 'Nenhuma linha atende aos filtros.')} />
  const cellsOf = (row: readonly Label[], marks: readonly number[] = []): ReactNode =>
    names.map((name, at) => {
      const [key, value] = [`${at} ${name}`, row[at] ?? null]
      if (at < labels) return <td key={key}>{labelText(value)}</td>
      return (
        <td key={key} className="number">
          {value === null ? (
            <span className="null">{say('no data', 'sem dados')}</span>
          ) : (
            amount(value as number, hasFractions[at])
          )}
          {marks.includes(at) && <abbr title={fewLabel}>*</abbr>}
        </td>
      )
    })
  return (
    <>
      <Scroller key={start} label={say('Table', 'Tabela')}>
        <table className="grid crossed">
          <thead>
            <tr>
              {[...names.entries()].map(([at, name]) => (
                <th
                  key={at}
                  scope="col"
                  className={at < labels ? undefined : 'number'}
                  aria-sort={sorted === at ? (sign > 0 ? 'ascending' : 'descending') : undefined}
                >
                  <button
                    type="button"
                    onClick={() =>
                      onSort(sorted === at ? (sign < 0 ? `asc:${keys[at]}` : undefined) : `desc:${keys[at]}`)
                    }
                  >
                    {name}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((at) => (
              <tr key={at}>{cellsOf(rows[at] ?? [], few?.[at])}</tr>
            ))}
          </tbody>
          {total && (
            <tfoot>
              <tr>{cellsOf(total)}</tr>
            </tfoot>
          )}
        </table>
      </Scroller>
      {pager}
      {hasFew && <p className="legend">* {fewLabel}</p>}
      <div className="fields">
        {(['xlsx', 'csv'] as const).map((kind) => (
          <button key={kind} type="button" disabled={saving.isBusy} onClick={() => save(kind)}>
            {FORMATS[kind]}
          </button>
        ))}
      </div>
      {saving.failure && <Problem failure={saving.failure} />}
    </>
  )
}
