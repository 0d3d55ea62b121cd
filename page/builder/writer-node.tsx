import type { ReactNode } from 'react'
import type { DraftData } from '../../src/jobs/pipeline/draft.js'
import type { DeltaWriter } from '../../src/jobs/pipeline/pipeline-format.js'
import { say } from '../language.js'
import { Choice, ListField, Select, TextField } from '../parts/controls.js'
import type { NodeProps } from './use-draft.js'

const KINDS = { lake: say('Parquet dataset', 'Conjunto Parquet'), delta: say('Delta table', 'Tabela Delta') }
const LAKE_MODES = [
  ['update', say('add new files, and renew changed ones', 'somar arquivos novos e renovar os alterados')],
  ['replace', say('replace everything', 'substituir tudo')],
] as const
const DELTA_MODES = [
  ['append', say('append', 'acrescentar')],
  ['overwrite', say('replace everything', 'substituir tudo')],
  ['merge', say('merge by a key', 'mesclar por uma chave')],
] as const

export function writerSummary({ lakehouse_writer: lake, delta_writer: delta }: DraftData): string {
  const name = lake?.dataset ?? delta?.table
  return delta?.path ?? (name ? `${(lake ?? delta)?.layer ?? 'bronze'}/${name}` : '')
}

export function WriterNode({ pipeline, change }: NodeProps): ReactNode {
  const { lakehouse_writer: lake = { dataset: '' }, delta_writer: delta } = pipeline
  const { layer, partition_by } = delta ?? lake
  const set = (details: object): void =>
    change(delta ? { delta_writer: { ...delta, ...details } } : { lakehouse_writer: { ...lake, ...details } })
  const setKind = (kind: keyof typeof KINDS): void =>
    change({
      lakehouse_writer: kind === 'lake' ? { layer, dataset: delta?.table ?? '', partition_by } : undefined,
      delta_writer: kind === 'delta' ? { layer, table: lake.dataset, mode: 'append', partition_by } : undefined,
    })
  const setMode = (mode: DeltaWriter['mode']): void =>
    set({ mode, key: undefined, delete_missing: undefined, max_delete: undefined })
  const eachRun = say('At each run', 'A cada execução')
  return (
    <>
      <Choice
        label={say('Kind of table', 'Tipo de tabela')}
        value={delta ? 'delta' : 'lake'}
        options={KINDS}
        onChange={setKind}
      />
      <div className="fields">
        {delta?.path === undefined ? (
          <>
            <TextField
              label={say('Layer', 'Camada')}
              placeholder="bronze"
              value={layer}
              onChange={(text) => set({ layer: text })}
            />
            <TextField
              label={say('Name', 'Nome')}
              value={delta ? delta.table : lake.dataset}
              onChange={(text = '') => set({ [delta ? 'table' : 'dataset']: text })}
            />
          </>
        ) : (
          <TextField label={say('Folder', 'Pasta')} value={delta.path} onChange={(path = '') => set({ path })} />
        )}
        <ListField
          label={say('Partition by', 'Particionar por')}
          placeholder={say('nothing', 'nada')}
          value={partition_by}
          onChange={(names) => set({ partition_by: names })}
        />
        {delta ? (
          <Select label={eachRun} value={delta.mode} options={DELTA_MODES} onChange={setMode} />
        ) : (
          <Select
            label={eachRun}
            value={lake.mode ?? 'update'}
            options={LAKE_MODES}
            onChange={(mode) => set({ mode })}
          />
        )}
      </div>
      {delta?.mode === 'merge' && (
        <div className="fields">
          <ListField label={say('Key', 'Chave')} placeholder="id" value={delta.key} onChange={(key) => set({ key })} />
          <Select
            label={say('Rows that the source lacks', 'Linhas que a fonte não tem')}
            value={delta.delete_missing ? 'remove' : 'keep'}
            options={[
              ['keep', say('keep', 'manter')],
              ['remove', say('remove', 'remover')],
            ]}
            onChange={(choice) => set({ delete_missing: choice === 'remove' || undefined })}
          />
        </div>
      )}
    </>
  )
}
