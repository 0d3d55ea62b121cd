import type { ReactNode } from 'react'
import type { Read } from '../../src/jobs/pipeline/pipeline-format.js'
import { say } from '../language.js'
import { Check, ListField, NumberField, Select } from '../parts/controls.js'

interface Props {
  readonly read: Read | undefined
  readonly onChange: (read: Read | undefined) => void
}

const setter =
  ({ read, onChange }: Props, key: string) =>
  (value: unknown): void => {
    const kept = Object.entries({ ...read, [key]: value }).filter(
      ([, each]) => each !== undefined && each !== '' && each !== false,
    )
    onChange(kept.length > 0 ? Object.fromEntries(kept) : undefined)
  }

export function Sheets({ names, ...props }: Props & { names: readonly string[] }): ReactNode {
  const chosen = [props.read?.sheets ?? []].flat().map(String)
  const toggle = (name: string, isOn: boolean): void => {
    const next = names.filter((each) => (each === name ? isOn : chosen.includes(each)))
    setter(props, 'sheets')(next.length > 0 ? next : undefined)
  }
  if (names.length < 2) return null
  return (
    <fieldset className="fields">
      <legend>{say('Sheets (all, if none is chosen)', 'Abas (todas, se nenhuma for marcada)')}</legend>
      {names.map((name) => (
        <Check key={name} label={name} value={chosen.includes(name)} onChange={(isOn) => toggle(name, isOn)} />
      ))}
    </fieldset>
  )
}

export function ReadOptions({ listsSheets, ...props }: Props & { listsSheets: boolean }): ReactNode {
  const bound = (key: string): { value: unknown; onChange: (value: unknown) => void } => ({
    value: props.read?.[key],
    onChange: setter(props, key),
  })
  const select = (key: string, label: string, options: (string | [string, string])[]): ReactNode => (
    <Select
      label={label}
      value={String(props.read?.[key] ?? '')}
      options={[['', say('detect', 'detectar')], ...options]}
      onChange={setter(props, key)}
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
        <NumberField label={say('Header line', 'Linha do cabeçalho')} {...bound('header_row')} />
        <NumberField label={say('Last line', 'Última linha')} {...bound('last_row')} />
        {!listsSheets && <ListField label={say('Sheets', 'Abas')} {...bound('sheets')} />}
        {select('hidden_sheets', say('Hidden sheets', 'Abas ocultas'), [
          ['read', say('read', 'ler (read)')],
          ['skip', say('skip', 'ignorar (skip)')],
        ])}
        {select('merged_numbers', say('Merged numbers', 'Números mesclados'), [
          ['codes', say('codes', 'códigos (codes)')],
          ['amounts', say('amounts', 'quantidades (amounts)')],
        ])}
        <ListField label={say('Members of an archive', 'Itens do arquivo compactado')} {...bound('members')} />
        <ListField
          label={say('Stands for no value', 'Indica ausência de valor')}
          placeholder="-9999"
          {...bound('null_tokens')}
        />
        <Check label={say('Years and months become rows', 'Anos e meses viram linhas')} {...bound('long')} />
        <Check label={say('Keep totals', 'Manter totais')} {...bound('keep_totals')} />
        <Check
          label={say('Drop totals that do not add up', 'Descartar totais que não batem')}
          {...bound('drop_totals')}
        />
      </div>
    </details>
  )
}
