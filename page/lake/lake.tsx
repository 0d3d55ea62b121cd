import { type ReactNode, useState } from 'react'
import type { ListedTable } from '../../src/web/jobs/lake-jobs.js'
import { count, say, size } from '../language.js'
import { Code, TextField } from '../parts/controls.js'
import { Figures } from '../parts/data.js'
import { Badge, Empty, Problem, Working } from '../parts/notices.js'
import { Table } from '../parts/table.js'
import { linkTo } from '../route.js'
import { useJob } from '../use-job.js'
import { TablePage } from './table-page.js'

/** A total is shown only once it is whole. */
function totalOf(tables: readonly ListedTable[], key: 'rows' | 'files' | 'bytes'): string {
  if (tables.some(({ overview }) => !overview)) return '…'
  return (key === 'bytes' ? size : count)(tables.reduce((sum, { overview }) => sum + (overview?.[key] ?? 0), 0))
}

const figuresOf = (tables: readonly ListedTable[]): [string, string][] => [
  [say('Rows', 'Linhas'), totalOf(tables, 'rows')],
  [say('Files', 'Arquivos'), totalOf(tables, 'files')],
  [say('Size', 'Tamanho'), totalOf(tables, 'bytes')],
]

function Source({ name, tables }: { name: string; tables: readonly ListedTable[] }): ReactNode {
  return (
    <section>
      <h2>
        {name.replace(/^_delta\/?/, '')} {tables.every(({ delta }) => delta) && <Badge>Delta</Badge>}
        <small>{`${totalOf(tables, 'rows')} ${say('rows', 'linhas')} · ${totalOf(tables, 'bytes')}`}</small>
      </h2>
      <Table
        className="datasets"
        label={name}
        rows={tables}
        columns={[
          {
            title: 'Dataset',
            cell: ({ name: table, datasetId, overview }) => (
              <>
                <a href={linkTo('lake', { table })}>{datasetId}</a>{' '}
                {Boolean(overview?.problems.length) && (
                  <Badge tone="bad">
                    {overview && 'isUnsupported' in overview
                      ? say('unsupported', 'sem suporte')
                      : say('damaged', 'danificado')}
                  </Badge>
                )}
              </>
            ),
          },
          { title: say('Name in SQL', 'Nome no SQL'), cell: ({ view }) => <code>{view}</code> },
          { title: say('Rows', 'Linhas'), isNumeric: true, cell: (table) => totalOf([table], 'rows') },
          { title: say('Size', 'Tamanho'), isNumeric: true, cell: (table) => totalOf([table], 'bytes') },
        ]}
      />
    </section>
  )
}

function Listing({ tables }: { tables: readonly ListedTable[] }): ReactNode {
  const [filter, setFilter] = useState<string>()
  const shown = tables.filter(({ name, view }) =>
    `${name} ${view}`.toLowerCase().includes(filter?.trim().toLowerCase() ?? ''),
  )
  if (tables.length === 0) {
    return (
      <Empty title={say('This lake has no data yet.', 'Este lake ainda não tem dados.')}>
        <a className="button primary" href={linkTo('builder')}>
          {say('Bring a file of yours', 'Trazer um arquivo seu')}
        </a>
        <p>
          {say(
            'Or, in a terminal, see the public sources, or try generated data:',
            'Ou, em um terminal, veja as fontes públicas ou experimente dados gerados:',
          )}
        </p>
        <Code text={'lagoa sources\nlagoa demo'} />
      </Empty>
    )
  }
  return (
    <>
      <div className="bar">
        <Figures figures={[['Datasets', count(tables.length)], ...figuresOf(tables)]} />
        <TextField
          isBare
          type="search"
          label={say('Find a dataset', 'Buscar um dataset')}
          placeholder={say('Find a dataset', 'Buscar um dataset')}
          value={filter}
          onChange={setFilter}
        />
      </div>
      {[...new Set(shown.map(({ sourceId }) => sourceId))].map((name) => (
        <Source key={name} name={name} tables={shown.filter(({ sourceId }) => sourceId === name)} />
      ))}
      {shown.length === 0 && (
        <Empty title={say('No dataset has that in its name.', 'Nenhum dataset tem isso no nome.')} />
      )}
    </>
  )
}

export function Lake({ table: name, tab }: { table: string | null; tab: string | null }): ReactNode {
  const job = useJob('tables', {})
  const tables = job.result ?? job.progress
  const table = tables?.find((each) => each.name === name)
  if (table) return <TablePage key={table.name} {...{ table, tab }} figures={figuresOf([table])} />
  return (
    <>
      <h1>{say('Lake', 'Lake')}</h1>
      {job.failure && <Problem failure={job.failure} onRetry={job.reload} />}
      {tables && name && (
        <Problem
          failure={{
            message: say(`The lake has no dataset named ${name}.`, `O lake não tem um dataset chamado ${name}.`),
          }}
        />
      )}
      {tables ? <Listing tables={tables} /> : job.isBusy && <Working />}
    </>
  )
}
