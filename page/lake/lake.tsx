import { type ReactNode, useState } from 'react'
import type { ListedTable } from '../../src/web/jobs/lake-jobs.js'
import type { ResultOf } from '../api.js'
import { EmptyLake } from '../catalogue/welcome.js'
import { linkToIndicator } from '../explore/explore.js'
import { count, say, size } from '../language.js'
import { TextField } from '../parts/controls.js'
import { Figures } from '../parts/data.js'
import { Badge, Empty, Problem, Working } from '../parts/notices.js'
import { Table } from '../parts/table.js'
import type { Tile } from '../parts/tiles.js'
import { useLakeJob } from '../place.js'
import { linkTo } from '../route.js'
import { useJob } from '../use-job.js'
import { TablePage } from './table-page.js'
import { ViewPage } from './view-page.js'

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
            title: say('Dataset', 'Conjunto'),
            cell: ({ name: table, datasetId, overview, title }) => (
              <>
                <a href={linkTo('lake', { table })}>{datasetId}</a>{' '}
                {Boolean(overview?.problems.length) && (
                  <Badge tone="bad">
                    {overview && 'isUnsupported' in overview
                      ? say('unsupported', 'sem suporte')
                      : say('damaged', 'danificado')}
                  </Badge>
                )}
                {title && <small>{title.message}</small>}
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

const Links = ({ title, links }: { title: string; links: readonly Tile[] }): ReactNode =>
  links.length > 0 && (
    <section aria-label={title}>
      <h2>{title}</h2>
      <p className="topics">
        {links.map(({ href, title, text }) => (
          <a key={href} href={href} title={text}>
            {title}
          </a>
        ))}
      </p>
    </section>
  )

function Listing({
  tables,
  lists,
}: {
  tables: readonly ListedTable[]
  lists: ResultOf<'subjects'> | undefined
}): ReactNode {
  const [filter, setFilter] = useState<string>()
  const words = filter?.trim().toLowerCase() ?? ''
  const search = useJob('search', words ? { words } : null, 150)
  const found = search.result?.map(({ name }) => name) ?? []
  // A publisher's dataset may have become several tables.
  const fits = (name: string, more = ''): boolean =>
    `${name} ${more}`.toLowerCase().includes(words) ||
    found.some((each) => `${name}-`.startsWith(`${each}-`) && each.includes('/')) ||
    found.includes(name)
  const shown = tables.filter(({ name, view }) => fits(name, view))
  const views = lists?.subjects.filter(({ kind, name, title }) => kind !== 'dataset' && fits(name, title.message)) ?? []
  const indicators = lists?.indicators.filter(({ name, title }) => fits(name, title.message)) ?? []
  if (tables.length === 0) return <EmptyLake />
  return (
    <>
      <div className="bar">
        <Figures figures={[[say('Datasets', 'Conjuntos'), count(tables.length)], ...figuresOf(tables)]} />
        <TextField
          isBare
          type="search"
          label={say('Find a dataset', 'Buscar um conjunto')}
          placeholder={say('Find a dataset', 'Buscar um conjunto')}
          value={filter}
          onChange={setFilter}
        />
      </div>
      <Links
        title={say('Ready views', 'Views prontas')}
        links={views
          .toSorted((a, b) => Number(a.kind !== 'view') - Number(b.kind !== 'view'))
          .map(({ name, description }) => ({
            href: linkTo('lake', { view: name }),
            title: name,
            text: description?.message ?? '',
          }))}
      />
      <Links
        title={say('Indicators', 'Indicadores')}
        links={indicators.map((each) => ({
          href: linkToIndicator(each),
          title: each.title.message,
          text: each.definition.message,
        }))}
      />
      {[...new Set(shown.map(({ sourceId }) => sourceId))].map((name) => (
        <Source key={name} name={name} tables={shown.filter(({ sourceId }) => sourceId === name)} />
      ))}
      {shown.length + views.length + indicators.length === 0 && !search.isBusy && (
        <Empty title={say('Nothing in the lake has these words.', 'Nada no lake tem essas palavras.')}>
          <a href={linkTo('catalogue', { words })}>{say('Search the catalogue', 'Buscar no catálogo')}</a>
        </Empty>
      )}
    </>
  )
}

export function Lake({ details }: { details: URLSearchParams }): ReactNode {
  const [name, tab, view] = [details.get('table'), details.get('tab'), details.get('view')]
  const job = useLakeJob('tables', {})
  const { result: lists } = useLakeJob('subjects', {})
  const tables = job.result ?? job.progress
  const table = tables?.find((each) => each.name === name)
  if (view)
    return (
      <ViewPage
        key={view}
        name={view}
        title={lists?.subjects.find((each) => each.name === view)?.title.message ?? view}
      />
    )
  if (table) return <TablePage key={table.name} {...{ table, tab }} figures={figuresOf([table])} />
  return (
    <>
      <h1>{say('Lake', 'Lake')}</h1>
      {job.failure && <Problem failure={job.failure} onRetry={job.reload} />}
      {tables && name && (
        <Problem
          failure={{
            message: say(
              `The lake has no dataset named ${name}.`,
              `O lake não tem um conjunto de dados chamado ${name}.`,
            ),
          }}
        />
      )}
      {tables ? <Listing {...{ tables, lists }} /> : job.isBusy && <Working />}
    </>
  )
}
