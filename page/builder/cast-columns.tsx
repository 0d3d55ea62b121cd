import type { ReactNode } from 'react'
import type { IngestedDataset } from '../../src/jobs/ingest/options.js'
import { normalizeHeader } from '../../src/tables/columnar/names.js'
import { type SchemaColumn, TARGET_TYPES, type TargetType } from '../../src/tables/schema/table-schema.js'
import { counted, say } from '../language.js'
import { NumberField, Select, TextField } from '../parts/controls.js'
import { Badge } from '../parts/notices.js'
import { type Column, Table } from '../parts/table.js'
import { summaryOf } from './outcomes.js'

/** `chosen` is the pipeline's, and `suggested` the sample's. A column has at least one. */
export interface CastRow {
  readonly name: string
  readonly chosen?: SchemaColumn
  readonly suggested?: SchemaColumn
}

const DATE_FORMATS = [
  'DD/MM/YYYY',
  'DD/MM/YYYY HH:mm',
  'DD/MM/YYYY HH:mm:ss',
  'MM/DD/YYYY',
  'YYYY-MM-DD',
  'YYYYMMDD',
  'DDMMYYYY',
]

const REMARK = /^(examples|inferred|format|decimal_mark|(reason|ambiguity)(Message)?)$/

/** A suggestion as a pipeline keeps it: without its remarks, and with each file's spelling left to that file. */
export const settled = (column: SchemaColumn): SchemaColumn =>
  Object.fromEntries(Object.entries(column).filter(([key]) => !REMARK.test(key))) as SchemaColumn

export function rowsOf(chosen: readonly SchemaColumn[], suggested: readonly SchemaColumn[]): CastRow[] {
  const left = new Map(suggested.map((column) => [column.name, column]))
  const ordered = chosen.map((column, at) => ({ column, order: column.order ?? at })).sort((a, b) => a.order - b.order)
  const listed = ordered.map(({ column }) => {
    const name = [column.name, normalizeHeader(column.name), normalizeHeader(column.header ?? '')].find((each) =>
      left.has(each),
    )
    const row = { name: column.name, chosen: column, suggested: left.get(name ?? '') }
    left.delete(name ?? '')
    return row
  })
  return [...listed, ...Array.from(left.values(), (column) => ({ name: column.name, suggested: column }))]
}

/** A format or a scale belongs to its type, and goes with it. */
function retyped({ name, chosen, suggested }: CastRow, target_type: TargetType): SchemaColumn {
  const { nullable, order, header, decimal_mark, null_tokens } = chosen ?? { name, target_type }
  const kept = { name, target_type, nullable, order, header }
  if (suggested?.target_type === target_type) return { ...settled(suggested), ...kept }
  if (target_type === 'TEXT') return kept
  return { ...kept, null_tokens, ...(/INT|DOUBLE|DECIMAL/.test(target_type) && { decimal_mark }) }
}

function Format({ column, onChange }: { column: SchemaColumn; onChange: (column: SchemaColumn) => void }): ReactNode {
  const { name, target_type: type, format, decimal_mark: mark = '', precision, scale } = column
  const set = (key: keyof SchemaColumn) => (value: unknown) =>
    onChange({ ...column, [key]: value === '' ? undefined : value })
  const [label, detect] = [`${say('Format of', 'Formato de')} ${name}`, say('detect', 'detectar')]
  if (/DATE|TIME/.test(type))
    return (
      <TextField
        isBare
        label={label}
        list="date-formats"
        placeholder={detect}
        value={format}
        onChange={set('format')}
      />
    )
  if (!/INT|DOUBLE|DECIMAL/.test(type)) return null
  return (
    <div className="together">
      <Select
        isBare
        label={label}
        value={mark}
        options={[
          ['', detect],
          [',', '1.234,56'],
          ['.', '1,234.56'],
        ]}
        onChange={set('decimal_mark')}
      />
      {type === 'DECIMAL' && (
        <>
          <NumberField
            isBare
            label={`${say('Digits of', 'Dígitos de')} ${name}`}
            title={say('Digits in all', 'Total de dígitos')}
            placeholder="38"
            value={precision}
            onChange={set('precision')}
          />
          <NumberField
            isBare
            label={`${say('Decimal places of', 'Casas decimais de')} ${name}`}
            title={say('Decimal places', 'Casas decimais')}
            placeholder="10"
            value={scale}
            onChange={set('scale')}
          />
        </>
      )}
    </div>
  )
}

interface Props {
  readonly rows: readonly CastRow[]
  /** `convert` may leave a column as it is read, and cannot move it. */
  readonly mode: 'cast' | 'convert' | 'infer'
  readonly preview: IngestedDataset | undefined
  readonly onChange: (rows: readonly CastRow[]) => void
}

export function CastColumns({ rows, mode, preview, onChange }: Props): ReactNode {
  const failedValues = preview && summaryOf(preview).failedValues
  const shownOf = ({ chosen, suggested }: CastRow): SchemaColumn | undefined =>
    chosen ?? (mode === 'convert' ? undefined : suggested && settled(suggested))
  const set = (at: number, chosen: SchemaColumn | undefined): void =>
    onChange(rows.with(at, { ...(rows[at] as CastRow), chosen }))

  const mover = (row: CastRow, at: number, to: number, sign: string, label: string): ReactNode => (
    // A disabled button would lose the keyboard's focus.
    <button
      type="button"
      className="quiet"
      aria-label={`${label} ${row.name}`}
      aria-disabled={!rows[to]}
      onClick={() => rows[to] && onChange(rows.toSpliced(at, 1).toSpliced(to, 0, row))}
    >
      {sign}
    </button>
  )
  const order: Column<CastRow> = {
    title: say('Order', 'Ordem'),
    cell: (row, at) => (
      <div className="together">
        {mover(row, at, at - 1, '↑', say('Move up', 'Subir'))}
        {mover(row, at, at + 1, '↓', say('Move down', 'Descer'))}
      </div>
    ),
  }
  const name: Column<CastRow> = {
    title: say('Column', 'Coluna'),
    cell: (row, at) => (
      <>
        <code>{row.name}</code>
        {row.suggested ? (
          <small>{row.suggested.header}</small>
        ) : (
          <small>
            <Badge tone="warn">{say('not in the sample', 'fora da amostra')}</Badge>{' '}
            <button type="button" className="quiet" onClick={() => onChange(rows.toSpliced(at, 1))}>
              {say('Remove', 'Remover')}
            </button>
          </small>
        )}
      </>
    ),
  }
  const suggestion: Column<CastRow> = {
    title: say('Suggestion', 'Sugestão'),
    cell: ({ suggested }) =>
      suggested && (
        <>
          {suggested.target_type}
          <small>{suggested.reason}</small>
        </>
      ),
  }
  const examples: Column<CastRow> = {
    title: say('Examples', 'Exemplos'),
    cell({ name: own, suggested }): ReactNode {
      const names = [own, normalizeHeader(own)]
      const failed = names.map((each) => failedValues?.get(each)).find(Boolean)
      const misfits = preview?.rejects
        ?.filter(({ kind, column = '' }) => kind === 'value' && names.includes(column))
        .map(({ text }) => text.slice(0, 60))
      return (
        <div className="examples">
          {suggested?.examples?.map((text) => (
            <code key={text} className={misfits?.includes(text) ? 'misfit' : undefined}>
              {text}
            </code>
          ))}
          {[...new Set(misfits)].map(
            (text) =>
              !suggested?.examples?.includes(text) && (
                <code key={text} className="misfit">
                  {text}
                </code>
              ),
          )}
          {failed && <Badge tone="warn">{counted(failed, 'would fail', 'com falha')}</Badge>}
        </div>
      )
    },
  }
  const type: Column<CastRow> = {
    title: say('Type', 'Tipo'),
    cell: (row, at) => (
      <Select<TargetType | ''>
        isBare
        label={`${say('Type of', 'Tipo de')} ${row.name}`}
        value={shownOf(row)?.target_type ?? ''}
        options={mode === 'convert' ? [['', say('as it is read', 'como foi lido')], ...TARGET_TYPES] : TARGET_TYPES}
        onChange={(next) => set(at, next ? retyped(row, next) : undefined)}
      />
    ),
  }
  const whereTyped = (title: string, control: (column: SchemaColumn, at: number) => ReactNode): Column<CastRow> => ({
    title,
    cell(row, at): ReactNode {
      const column = shownOf(row)
      return column && control(column, at)
    },
  })
  const format = whereTyped(say('Format', 'Formato'), (column, at) => (
    <Format column={column} onChange={(next) => set(at, next)} />
  ))
  const nullable = whereTyped(say('May be null', 'Aceita nulo'), (column, at) => (
    <input
      type="checkbox"
      aria-label={`${column.name} ${say('may be null', 'aceita nulo')}`}
      checked={column.nullable !== false}
      onChange={({ target }) => set(at, { ...column, nullable: target.checked })}
    />
  ))
  const controls = mode === 'infer' ? [] : [type, format, nullable, ...(mode === 'cast' ? [order] : [])]
  return (
    <>
      <Table
        className="stacking cast"
        label={say('Columns', 'Colunas')}
        rows={rows}
        keyOf={(row) => row.name}
        columns={[name, suggestion, examples, ...controls]}
      />
      <datalist id="date-formats">
        {DATE_FORMATS.map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
    </>
  )
}
