// Values of the lake. They are never rounded, and numbers are spelt as on the rest of the page.
import type { ReactNode } from 'react'
import type { Reject } from '../../src/tables/convert/report.js'
import type { ShownResult } from '../../src/web/jobs/query-jobs.js'
import { exactly, say } from '../language.js'
import { Badge } from './notices.js'
import { Table } from './table.js'

const SHOWN_CHARACTERS = 200
const MOST_CELLS = 10_000

export const textOf = (value: unknown): string => (typeof value === 'object' ? JSON.stringify(value) : String(value))

export function Value({ value }: { value: unknown }): ReactNode {
  if (value === null || value === undefined) return <span className="null">null</span>
  const text = textOf(value)
  if (text.length <= SHOWN_CHARACTERS) return <span className="value">{text}</span>
  return (
    <details className="value">
      <summary>{text.slice(0, SHOWN_CHARACTERS / 4)}…</summary>
      {text}
    </details>
  )
}

/** Years and codes read badly with their thousands apart. */
const NOT_AN_AMOUNT = /(^|_)(ano|year|id|cod|codigo|code|cd|co|cep|cnpj|cpf|nr|num|numero|mun|municipio)(_|\d|$)/i

function Cell({
  value,
  column: { name, type, isNumeric },
}: {
  value: unknown
  column: ShownResult['columns'][number]
}): ReactNode {
  if (!isNumeric || value === null) return <Value value={value} />
  const isAmount = !type.includes('INT') || !(NOT_AN_AMOUNT.test(name) || /^(19|20)\d\d$/.test(String(value)))
  return <Value value={exactly(String(value), isAmount)} />
}

export function Grid({
  columns,
  rows,
}: Pick<ShownResult, 'columns'> & { rows: readonly (readonly unknown[])[] }): ReactNode {
  return (
    <Table
      className="grid"
      label={say('Rows', 'Linhas')}
      perPage={Math.min(100, Math.ceil(MOST_CELLS / columns.length))}
      rows={rows}
      columns={columns.map(({ name, type, isNumeric }, at) => ({
        ...{ title: name, note: type, isNumeric },
        cell: (row: readonly unknown[]) => <Cell value={row[at]} column={{ name, type, isNumeric }} />,
      }))}
    />
  )
}

export function Rejects({ rejects }: { rejects: readonly Reject[] }): ReactNode {
  if (rejects.length === 0) return null
  return (
    <Table
      className="stacking"
      label={say('Examples of rejects', 'Exemplos de rejeitos')}
      rows={rejects}
      perPage={20}
      columns={[
        {
          title: say('What happened', 'O que houve'),
          cell: ({ kind }) =>
            kind === 'row' ? (
              <Badge tone="bad">{say('row left out', 'linha rejeitada')}</Badge>
            ) : kind === 'dropped' ? (
              <Badge>{say('not counted again', 'não contada de novo')}</Badge>
            ) : (
              <Badge tone="warn">{say('value made null', 'valor anulado')}</Badge>
            ),
        },
        { title: say('File', 'Arquivo'), cell: ({ file, member }) => [file, member].filter(Boolean).join(' / ') },
        { title: say('Line', 'Linha'), isNumeric: true, cell: ({ line }) => line },
        { title: say('Column', 'Coluna'), cell: ({ column }) => column },
        { title: say('Reason', 'Motivo'), cell: ({ reason }) => reason },
        {
          title: say('As it was read', 'Como foi lido'),
          cell: ({ text }) => (
            <code>
              <Value value={text} />
            </code>
          ),
        },
      ]}
    />
  )
}

export function Figures({ figures }: { figures: readonly (readonly [label: string, value: string])[] }): ReactNode {
  return (
    <dl className="figures">
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  )
}
