import { type ReactNode, useRef } from 'react'
import type { FilesSource, Pipeline, PostgresSource } from '../../src/jobs/pipeline/pipeline-format.js'
import { normalizeHeader } from '../../src/tables/schema/names.js'
import { say } from '../language.js'
import { Choice, ListField, NumberField, Select, TextArea, TextField } from '../parts/controls.js'
import { Files, lastName } from './files-source.js'
import { Sample, useSample } from './sample.js'
import type { DraftState, NodeProps } from './use-draft.js'

type Source = Pipeline['source']
type Read = NonNullable<FilesSource['read']>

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

function ReadOptions({
  read = {},
  onChange,
}: {
  read: Read | undefined
  onChange: (read: Read | undefined) => void
}): ReactNode {
  const set = (key: string) => (value: unknown) => {
    const kept = Object.entries({ ...read, [key]: value }).filter(([, each]) => each !== undefined && each !== '')
    onChange(kept.length > 0 ? Object.fromEntries(kept) : undefined)
  }
  const select = (key: string, label: string, options: (string | [string, string])[]): ReactNode => (
    <Select
      label={label}
      value={String(read[key] ?? '')}
      options={[['', say('detect', 'detectar')], ...options]}
      onChange={set(key)}
    />
  )
  return (
    <details>
      <summary>{say('How to read it', 'Como ler')}</summary>
      <div className="fields">
        {select('separator', say('Separator', 'Separador'), [';', ',', '|', ['\t', 'tab']])}
        {select('encoding', say('Encoding', 'Codificação'), ['utf-8', 'windows-1252', 'cp850', 'mac-roman'])}
        {select('decimal_mark', say('Decimal mark', 'Separador decimal'), [
          [',', '1.234,56'],
          ['.', '1,234.56'],
        ])}
        {select('date_order', say('Dates', 'Datas'), [
          ['dmy', '31/12'],
          ['mdy', '12/31'],
        ])}
        <NumberField
          label={say('Header line', 'Linha do cabeçalho')}
          value={read.header_row}
          onChange={set('header_row')}
        />
        <NumberField label={say('Last line', 'Última linha')} value={read.last_row} onChange={set('last_row')} />
        <ListField label={say('Sheets', 'Abas')} value={read.sheets} onChange={set('sheets')} />
        <ListField
          label={say('Members of an archive', 'Itens do arquivo compactado')}
          value={read.members}
          onChange={set('members')}
        />
      </div>
    </details>
  )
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
  const { source = BLANKS.files, lakehouse_writer: writer } = pipeline
  const kind = (Object.keys(KINDS) as (keyof typeof KINDS)[]).find((name) => name in source) ?? 'files'
  const earlier = useRef({ ...BLANKS }).current
  earlier[kind] = source
  const set = (next: Source): void => change({ source: next })
  const setFiles = (files: string[]): void => {
    const dataset = normalizeHeader(lastName(files[0] ?? '').replace(/\..*/, ''))
    change({
      source: { ...source, files },
      ...(writer?.dataset === '' && { lakehouse_writer: { ...writer, dataset } }),
    })
  }
  // An address that is half typed must not be contacted, so other sources are sampled in the next node.
  const hasFiles = kind === 'files' && sourceSummary(source) !== ''
  const sample = useSample(props, 'source', hasFiles)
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
      {('files' in source || 'url' in source) && (
        <ReadOptions read={source.read} onChange={(read) => set({ ...source, read })} />
      )}
      {hasFiles && <Sample job={sample} />}
    </>
  )
}
