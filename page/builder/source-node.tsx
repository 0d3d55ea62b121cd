import { type ReactNode, useRef } from 'react'
import type { Pipeline, PostgresSource } from '../../src/jobs/pipeline/pipeline-format.js'
import { normalizeHeader } from '../../src/tables/columnar/names.js'
import { say } from '../language.js'
import { Choice, TextArea, TextField } from '../parts/controls.js'
import { useJob } from '../use-job.js'
import { Files } from './files-source.js'
import { lastName } from './paths.js'
import { ReadOptions, Sheets } from './read-options.js'
import { Sample, useSample } from './sample.js'
import type { DraftState, NodeProps } from './use-draft.js'

type Source = Pipeline['source']

const KINDS = {
  files: say('Files', 'Arquivos'),
  postgres: 'PostgreSQL',
  sql: say('Query of the lake', 'Consulta ao lake'),
  url: 'URL',
}
const BLANKS: Record<keyof typeof KINDS, Source> = {
  files: { files: [] },
  postgres: { postgres: '', query: '' },
  sql: { sql: '' },
  url: { url: '' },
}

export function sourceSummary(source: Source | undefined): string {
  if (!source) return ''
  if ('files' in source) return [source.files].flat().map(lastName).join(', ')
  return 'postgres' in source
    ? source.postgres && 'PostgreSQL'
    : 'sql' in source
      ? source.sql && KINDS.sql
      : source.url && 'URL'
}

function Postgres({ source, onChange }: { source: PostgresSource; onChange: (source: Source) => void }): ReactNode {
  const { postgres, table, query = '' } = source
  const ways = { query: say('A query', 'Uma consulta'), table: say('A whole table', 'Uma tabela inteira') }
  return (
    <>
      <TextField
        label={say('Address', 'Endereço')}
        placeholder="postgres://user:password@host/database"
        value={postgres}
        onChange={(text = '') => onChange({ ...source, postgres: text })}
      />
      <Choice
        label={say('What to read', 'O que ler')}
        value={table === undefined ? 'query' : 'table'}
        options={ways}
        onChange={(way) => onChange({ postgres, [way]: '' })}
      />
      {table === undefined ? (
        <TextArea
          label={say('Query', 'Consulta')}
          value={query}
          onChange={(text) => onChange({ postgres, query: text })}
        />
      ) : (
        <TextField
          label={say('Table', 'Tabela')}
          value={table}
          onChange={(text = '') => onChange({ postgres, table: text })}
        />
      )}
    </>
  )
}

export function SourceNode(
  props: NodeProps & Pick<DraftState, 'unset' | 'setSecret'> & { workDir: string },
): ReactNode {
  const { pipeline, path, workDir, secrets, unset, setSecret, change } = props
  const { source = BLANKS.files } = pipeline
  const kind = (Object.keys(KINDS) as (keyof typeof KINDS)[]).find((name) => name in source) ?? 'files'
  const earlier = useRef({ ...BLANKS }).current
  earlier[kind] = source
  const set = (next: Source): void => change({ source: next })
  const setFiles = (edit: (files: string[]) => string[]): void =>
    change(({ source: now = BLANKS.files, lakehouse_writer: writer }) => {
      if (!('files' in now)) return {}
      const files = edit([now.files].flat())
      const dataset = normalizeHeader(lastName(files[0] ?? '').replace(/\..*/, ''))
      return { source: { ...now, files }, ...(writer?.dataset === '' && { lakehouse_writer: { ...writer, dataset } }) }
    })
  // An address that is half typed must not be contacted, so other sources are sampled in the next node.
  const hasFiles = kind === 'files' && sourceSummary(source) !== ''
  const sample = useSample(props, 'cast', hasFiles)
  const files = hasFiles && 'files' in source && /\.(xls[xm]?|ods)\b/i.test(String(source.files)) && source.files
  const sheets = useJob(
    'sheets',
    files ? { path: path.replace(/[^/]*$/, 'sample.yaml'), pipeline: { source: { files } } } : null,
    150,
  )
  return (
    <>
      <Choice
        label={say('Kind of source', 'Tipo de fonte')}
        value={kind}
        options={KINDS}
        onChange={(next) => set(earlier[next])}
      />
      {'files' in source && <Files {...{ source, path, workDir }} onChange={setFiles} />}
      {'postgres' in source && <Postgres source={source} onChange={set} />}
      {'sql' in source && (
        <TextArea label={say('Query', 'Consulta')} value={source.sql} onChange={(sql) => set({ sql })} />
      )}
      {'url' in source && (
        <TextField
          label={say('Address', 'Endereço')}
          placeholder="https://"
          value={source.url}
          onChange={(url = '') => set({ ...source, url })}
        />
      )}
      {unset.map((name) => (
        <TextField
          key={name}
          type="password"
          label={name}
          hint={say(
            `It is never saved. Before lagoa run, set the environment variable ${name}.`,
            `Nunca é salva. Antes do lagoa run, defina a variável de ambiente ${name}.`,
          )}
          value={secrets[name]}
          onChange={(text = '') => setSecret(name, text)}
        />
      ))}
      {'files' in source && (
        <Sheets names={sheets.result ?? []} read={source.read} onChange={(read) => set({ ...source, read })} />
      )}
      {('files' in source || 'url' in source) && (
        <ReadOptions
          listsSheets={(sheets.result?.length ?? 0) > 1}
          read={source.read}
          onChange={(read) => set({ ...source, read })}
        />
      )}
      {hasFiles && <Sample job={sample} />}
    </>
  )
}
