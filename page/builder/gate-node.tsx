import type { ReactNode } from 'react'
import type { GateRule } from '../../src/tables/schema/gate.js'
import { say } from '../language.js'
import { ListField, NumberField, Select, TextField, ValueField } from '../parts/controls.js'
import { Empty } from '../parts/notices.js'
import { Sample, useSample } from './sample.js'
import type { NodeProps } from './use-draft.js'

type Kind = GateRule['rule']

const KINDS: readonly (readonly [Kind, string])[] = [
  ['not_null', say('Has a value', 'Tem valor')],
  ['unique', say('Is unique', 'É única')],
  ['range', say('Is within a range', 'Está em um intervalo')],
  ['allowed', say('Is one of', 'É um destes')],
  ['pattern', say('Matches a pattern', 'Segue um padrão')],
  ['cpf', say('Is a valid CPF', 'É um CPF válido')],
  ['cnpj', say('Is a valid CNPJ', 'É um CNPJ válido')],
  ['row_count', say('Rows in a file', 'Linhas por arquivo')],
  ['failed_casts', say('Share of failed values', 'Fração de valores com falha')],
]
const ACTIONS = [
  ['warn', say('warn', 'avisar')],
  ['reject', say('reject the row', 'rejeitar a linha')],
  ['fail', say('stop the run', 'parar a execução')],
] as const

const isAboutFile = (rule: Kind): boolean => rule === 'row_count' || rule === 'failed_casts'

function blankRule(rule: Kind, column: string): GateRule {
  const details = { unique: { columns: [column] }, row_count: { min: 1 }, failed_casts: { max_share: 0.05 } }[
    rule as 'unique'
  ] ?? { column }
  return { rule, ...details, action: isAboutFile(rule) ? 'fail' : 'reject' } as GateRule
}

function Rule({
  rule,
  columns,
  isTyped,
  onChange,
}: {
  rule: GateRule
  columns: readonly string[]
  isTyped: (column: string) => boolean
  onChange: (rule?: GateRule) => void
}): ReactNode {
  // A new key goes before the action, which reads best last.
  const set = (key: string) => (value: unknown) => {
    const { action, ...rest } = { ...rule, [key]: value === '' ? undefined : value }
    onChange({ ...rest, action } as GateRule)
  }
  const column = ('column' in rule && rule.column) || ''
  const [label, Bound] = [say('Column', 'Coluna'), rule.rule === 'range' ? ValueField : NumberField]
  return (
    <div className="fields card">
      <Select
        label={say('Rule', 'Regra')}
        value={rule.rule}
        options={KINDS}
        onChange={(kind) => onChange(blankRule(kind, column || (columns[0] ?? '')))}
      />
      {rule.rule === 'unique' && (
        <ListField label={say('Columns', 'Colunas')} value={rule.columns} onChange={set('columns')} />
      )}
      {rule.rule === 'failed_casts' && (
        <Select
          label={label}
          value={column}
          options={[['', say('each one', 'cada uma')], ...columns]}
          onChange={set('column')}
        />
      )}
      {rule.rule !== 'unique' && !isAboutFile(rule.rule) && (
        <Select label={label} value={column} options={columns} onChange={set('column')} />
      )}
      {(rule.rule === 'range' || rule.rule === 'row_count') && (
        <>
          <Bound label={say('From', 'De')} size={12} value={rule.min} onChange={set('min')} />
          <Bound label={say('To', 'Até')} size={12} value={rule.max} onChange={set('max')} />
        </>
      )}
      {rule.rule === 'allowed' && (
        <ListField
          label={say('Values', 'Valores')}
          value={rule.values}
          areValues={isTyped(column)}
          onChange={set('values')}
        />
      )}
      {rule.rule === 'pattern' && (
        <TextField
          label={say('Regular expression', 'Expressão regular')}
          placeholder="\d{5}-?\d{3}"
          value={rule.pattern}
          onChange={set('pattern')}
        />
      )}
      {rule.rule === 'failed_casts' && (
        <NumberField
          label={say('At most (0 to 1)', 'No máximo (0 a 1)')}
          value={rule.max_share}
          onChange={set('max_share')}
        />
      )}
      <Select
        label={say('Otherwise', 'Senão')}
        value={rule.action}
        options={ACTIONS.filter(([action]) => action !== 'reject' || !isAboutFile(rule.rule))}
        onChange={set('action')}
      />
      <button type="button" className="last" onClick={() => onChange()}>
        {say('Remove', 'Remover')}
      </button>
    </div>
  )
}

export function GateNode(props: NodeProps): ReactNode {
  const rules = props.pipeline.quality_gate?.rules ?? []
  const typed = useSample(props, 'cast')
  const gated = useSample(props, 'gate', rules.length > 0)
  const columns = typed.result?.[0]?.schema.columns.map(({ name }) => name) ?? []
  const isTyped = (name: string): boolean =>
    Boolean(typed.result?.[0]?.schema.columns.some((each) => each.name === name && !/TEXT|BOOL/.test(each.target_type)))
  const set = (next: readonly GateRule[]): void =>
    props.change({ quality_gate: next.length > 0 ? { rules: next } : undefined })
  const add = (
    <button
      type="button"
      disabled={typed.isBusy}
      onClick={() => set([...rules, blankRule('not_null', columns[0] ?? '')])}
    >
      {say('Add a rule', 'Adicionar uma regra')}
    </button>
  )
  return (
    <>
      {rules.map((rule, at) => (
        <Rule
          // biome-ignore lint/suspicious/noArrayIndexKey: a rule has nothing but its place
          key={at}
          {...{ rule, columns, isTyped }}
          onChange={(next) => set(next ? rules.with(at, next) : rules.toSpliced(at, 1))}
        />
      ))}
      {rules.length > 0 ? (
        add
      ) : (
        <Empty title={say('With no rule, every row passes.', 'Sem regras, toda linha passa.')}>{add}</Empty>
      )}
      <Sample job={rules.length > 0 ? gated : typed} />
    </>
  )
}
