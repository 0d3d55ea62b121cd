import { type ReactNode, useState } from 'react'
import type { LakeTable } from '../../src/answers/explore/tables.js'
import { count, moment, say } from '../language.js'
import { Code, TextField } from '../parts/controls.js'
import { Grid, Rejects } from '../parts/data.js'
import { Empty, Loaded, Warnings, Working } from '../parts/notices.js'
import { Pager, Table } from '../parts/table.js'
import { useLakeJob } from '../place.js'
import type { JobState } from '../use-job.js'
import { Meanings } from './meanings.js'

export function SchemaTab({ name, describing }: LakeTable & { describing: JobState<'describe'> }): ReactNode {
  const meanings = new Map(describing.result?.columns.map((column) => [column.name, column]))
  return (
    <Loaded job={useLakeJob('columns', { name })}>
      {(columns) => (
        <>
          {describing.isBusy && <Working />}
          <Meanings columns={columns.map((column) => ({ ...meanings.get(column.name), ...column }))} />
        </>
      )}
    </Loaded>
  )
}

export function PreviewTab({ name }: LakeTable): ReactNode {
  const { result: sql, failure } = useLakeJob('first-rows', { name })
  const job = useLakeJob('query', sql ? { sql } : null)
  return (
    <Loaded job={{ ...job, failure: failure ?? job.failure }}>
      {(result) =>
        result.rows.length > 0 ? <Grid {...result} /> : <Empty title={say('It has no rows.', 'Não há linhas.')} />
      }
    </Loaded>
  )
}

export function OriginsTab({ name }: LakeTable): ReactNode {
  const [{ filter, page }, setPlace] = useState<{ filter?: string; page: number }>({ page: 0 })
  const job = useLakeJob('origins', { name, filter, page }, 200)
  return (
    <>
      <TextField
        type="search"
        label={say('File, address or hash', 'Arquivo, endereço ou hash')}
        value={filter}
        onChange={(text) => setPlace({ filter: text, page: 0 })}
      />
      <Loaded job={job}>
        {({ origins, total, perPage }) =>
          total === 0 ? (
            <Empty title={say('No file matches.', 'Nenhum arquivo corresponde.')} />
          ) : (
            <>
              <Table
                className="stacking"
                label={say('Origins', 'Origens')}
                rows={origins}
                columns={[
                  {
                    title: say('File', 'Arquivo'),
                    cell: ({ file, parquets }) => (
                      <>
                        {file}
                        <small>
                          → {parquets[0]}
                          {parquets.length > 1 && ` +${count(parquets.length - 1)}`}
                        </small>
                      </>
                    ),
                  },
                  { title: say('Rows', 'Linhas'), isNumeric: true, cell: ({ rows }) => count(rows) },
                  {
                    title: say('Downloaded from', 'Baixado de'),
                    cell: ({ url, fetchedAt }) =>
                      url ? (
                        <>
                          <code className="long">{url}</code>
                          <small>{moment(fetchedAt)}</small>
                        </>
                      ) : (
                        <span className="null">{say('not recorded', 'não registrado')}</span>
                      ),
                  },
                  { title: 'SHA-256', cell: ({ sha256 }) => <code className="long hash">{sha256}</code> },
                ]}
              />
              <Pager {...{ page, perPage, total }} onPage={(next) => setPlace({ filter, page: next })} />
            </>
          )
        }
      </Loaded>
    </>
  )
}

export function RejectsTab({ name }: LakeTable): ReactNode {
  return (
    <Loaded job={useLakeJob('rejects', { name })}>
      {({ files, examples, problems }) => (
        <>
          <Warnings messages={problems.slice(0, 5)} />
          {files.length + examples.length === 0 && (
            <Empty
              title={say(
                'No row was rejected, and no value failed.',
                'Nenhuma linha foi rejeitada e nenhum valor falhou.',
              )}
            />
          )}
          {files.length > 0 && (
            <Table
              className="stacking"
              label={say('Losses by file', 'Perdas por arquivo')}
              rows={files}
              perPage={10}
              columns={[
                { title: say('File', 'Arquivo'), cell: ({ file }) => file },
                {
                  title: say('Rows rejected', 'Linhas rejeitadas'),
                  isNumeric: true,
                  cell: ({ rejectedRows }) => count(rejectedRows),
                },
                {
                  title: say('Values made null', 'Valores anulados'),
                  cell: ({ failedValues }) =>
                    Object.entries(failedValues)
                      .map(([column, values]) => `${column}: ${count(values)}`)
                      .join(' · '),
                },
              ]}
            />
          )}
          {examples.length > 0 && <h2>{say('The first examples', 'Os primeiros exemplos')}</h2>}
          <Rejects rejects={examples} />
        </>
      )}
    </Loaded>
  )
}

export function SnippetsTab({ name }: LakeTable): ReactNode {
  return (
    <Loaded job={useLakeJob('snippets', { name })}>
      {(snippets) =>
        Object.entries(snippets).map(([language, { message: text }]) => (
          <section key={language} aria-label={language}>
            <h2>{language}</h2>
            <Code text={text} />
          </section>
        ))
      }
    </Loaded>
  )
}

export function HistoryTab({ name }: LakeTable): ReactNode {
  return (
    <Loaded job={useLakeJob('history', { name })}>
      {(versions) => (
        <Table
          className="stacking"
          label={say('Versions', 'Versões')}
          rows={versions}
          columns={[
            { title: say('Version', 'Versão'), cell: ({ version }) => version },
            { title: say('When', 'Quando'), cell: ({ timestamp }) => moment(timestamp) },
            {
              title: say('Operation', 'Operação'),
              cell: ({ operation, parameters }) => (
                <>
                  {operation}
                  <small>{String(parameters.source ?? '')}</small>
                </>
              ),
            },
            ...(
              [
                ['inserted', say('Inserted', 'Inseridas')],
                ['updated', say('Updated', 'Atualizadas')],
                ['deleted', say('Deleted', 'Removidas')],
              ] as const
            ).map(([kind, title]) => ({
              ...{ title, isNumeric: true },
              cell: ({ rows }: (typeof versions)[number]) => rows[kind] !== null && count(rows[kind]),
            })),
            { title: say('Written by', 'Escrita por'), cell: ({ engine }) => engine },
          ]}
        />
      )}
    </Loaded>
  )
}
