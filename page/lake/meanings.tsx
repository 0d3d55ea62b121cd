// What a dataset's or a view's columns and codes mean, and which periods it has.

import type { ReactNode } from 'react'
import type { ColumnDescription, Description } from '../../src/answers/catalogue/describe.js'
import { count, counted, say } from '../language.js'
import { Badge } from '../parts/notices.js'
import { Table } from '../parts/table.js'

const MOST_INLINE = 8

function Codes({ codes, labels, unknownCodes }: ColumnDescription): ReactNode {
  const items = codes
    ? Object.entries(codes)
        .sort()
        .map(([code, label]) => `${code} = ${label}`)
    : (labels ?? [])
  return (
    <>
      {items.length > MOST_INLINE ? (
        <details>
          <summary>{counted(items.length, 'value(s)', 'valor(es)')}</summary>
          <small>{items.join('; ')}</small>
        </details>
      ) : (
        items.length > 0 && <small>{items.join('; ')}</small>
      )}
      {unknownCodes && (
        <small>
          {say('Codes that no table names', 'Códigos que nenhuma tabela nomeia')}:{' '}
          {unknownCodes.map(({ code, rows }) => `${code} (${count(rows)})`).join(', ')}
        </small>
      )}
    </>
  )
}

export const Meanings = ({
  columns,
}: {
  columns: readonly (ColumnDescription & { isPartition?: boolean })[]
}): ReactNode => (
  <Table
    className="stacking"
    label={say('Columns', 'Colunas')}
    rows={columns}
    perPage={200}
    columns={[
      { title: say('Column', 'Coluna'), cell: ({ name }) => <code>{name}</code> },
      {
        title: say('Type', 'Tipo'),
        cell: ({ type, isPartition }) =>
          type && (
            <span>
              {type} {isPartition && <Badge>{say('partition', 'partição')}</Badge>}
            </span>
          ),
      },
      {
        title: say('Meaning', 'Significado'),
        cell: (column) =>
          (column.description || column.codes) && (
            <div>
              {column.description}
              <Codes {...column} />
            </div>
          ),
      },
    ]}
  />
)

export const Periods = ({ periods }: Pick<Description, 'periods'>): ReactNode =>
  periods.length > 0 && (
    <Table
      className="stacking"
      label={say('Periods', 'Períodos')}
      rows={periods}
      perPage={10}
      columns={[
        {
          title: say('Year', 'Ano'),
          cell: ({ ano, preliminary }) => (
            <span>
              {ano} {preliminary && <Badge tone="warn">{say('preliminary', 'preliminar')}</Badge>}
            </span>
          ),
        },
        {
          title: say('Months', 'Meses'),
          cell: ({ months }) => (months.length % 12 ? months.join(' ') : say('all', 'todos')),
        },
        {
          title: say('States', 'UFs'),
          cell: ({ states }) =>
            states.length === 27 || states.includes('BR') ? say('all', 'todas') : states.join(' '),
        },
        { title: say('Rows in its files', 'Linhas nos arquivos'), isNumeric: true, cell: ({ rows }) => count(rows) },
      ]}
    />
  )
