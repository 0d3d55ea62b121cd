import { type ReactNode, useRef, useState } from 'react'
import type { VariableOffer } from '../../src/answers/questions/menus.js'
import { say } from '../language.js'
import { Check, type Options, Select, TextField } from '../parts/controls.js'
import { Loaded } from '../parts/notices.js'
import { useLakeJob } from '../place.js'
import { localValue, plainValue } from '../typed-values.js'
import type { Asked, Condition } from './address.js'

interface FilterProps {
  readonly asked: Asked
  readonly variable: VariableOffer
  readonly own: readonly Condition[]
  readonly onChange: (own: readonly Condition[]) => void
}

const isListed = ({ operator }: Condition): boolean => operator === '=' || operator === '!='
const LONG_LIST = 12

function Ends({ variable: { name, isDate }, own, onChange }: FilterProps): ReactNode {
  const labels = { '>=': say('From', 'De'), '<=': say('To', 'Até') }
  return (
    <div className="fields filling">
      {(['>=', '<='] as const).map((operator) => {
        const value = own.find((each) => each.operator === operator)?.value ?? ''
        // Half a number is another number, so it counts only once the field is left.
        const commit = ({ value: typed }: HTMLInputElement): void => {
          const next = plainValue(typed.trim())
          if (next !== value)
            onChange([
              ...own.filter((each) => each.operator !== operator),
              ...(next ? [{ name, operator, value: next }] : []),
            ])
        }
        return (
          <label key={operator + value} className="field">
            <small>{labels[operator]}</small>
            <input
              defaultValue={localValue(value)}
              placeholder={isDate ? say('mm/dd/yyyy', 'dd/mm/aaaa') : undefined}
              onBlur={({ target }) => commit(target)}
              onKeyDown={({ key, currentTarget }) => key === 'Enter' && commit(currentTarget)}
            />
          </label>
        )
      })}
    </div>
  )
}

function List({ asked, variable: { name, title, filter }, own, onChange }: FilterProps): ReactNode {
  const [search = '', setSearch] = useState<string>()
  const [wantsOthers, setOthers] = useState(false)
  const listed = own.filter(isListed)
  const operator = listed[0]?.operator ?? (wantsOthers ? '!=' : '=')
  // A DEF's lists depend on the period.
  const periods = asked.filters?.filter((each) => /^(ano|mes)$/.test(each.name) && !/^[a-z]/.test(name))
  const job = useLakeJob('values', { question: { subject: asked.subject, filters: periods }, name, search }, 200)
  const labels = useRef(new Map<string, string>()).current
  const choose = (values: readonly string[], as = operator): void =>
    onChange([...own.filter((each) => !isListed(each)), ...values.map((value) => ({ name, operator: as, value }))])
  const chosen = listed.map(({ value }) => value)
  const isRange = filter === 'codes' && /^[a-z]?\d+(-[a-z]?\d+)?$/i.test(search)
  return (
    <Loaded job={job}>
      {({ values, hasMore }) => {
        for (const { value, label } of values) labels.set(value, label)
        const typed = isRange ? [search.toUpperCase()] : []
        const offered = values.map(({ value }) => value)
        const all = [...new Set([...[...typed, ...chosen].filter((value) => !offered.includes(value)), ...offered])]
        return (
          <>
            {(search || values.length > LONG_LIST) && (
              <TextField
                isBare
                type="search"
                label={`${say('Find in', 'Buscar em')} ${title.message}`}
                placeholder={
                  filter === 'codes'
                    ? say('A name, a code or a range', 'Nome, código ou faixa (C00-C97)')
                    : say('Find', 'Buscar')
                }
                value={search}
                onChange={setSearch}
              />
            )}
            <div className="values">
              {all.map((value) => (
                <Check
                  key={value}
                  label={labels.get(value) ?? value}
                  value={chosen.includes(value)}
                  onChange={(isOn) => choose(isOn ? [...chosen, value] : chosen.filter((each) => each !== value))}
                />
              ))}
              {hasMore && (
                <small>{say('There are more. Type to find them.', 'Há outros. Digite para achá-los.')}</small>
              )}
              {all.length === 0 && <small>{say('No value matches.', 'Nenhum valor corresponde.')}</small>}
            </div>
            <Check
              label={say('All but these', 'Todos, menos estes')}
              value={operator === '!='}
              onChange={(isOn) => {
                setOthers(isOn)
                choose(chosen, isOn ? '!=' : '=')
              }}
            />
          </>
        )
      }}
    </Loaded>
  )
}

export function Filters({
  asked,
  variables,
  needed,
  optionsOf,
  onChange,
}: {
  asked: Asked
  variables: readonly VariableOffer[]
  /** One that the indicator cannot do without. */
  needed: string | undefined
  optionsOf: (taken: readonly string[], none: string) => Options<string>
  onChange: (filters: readonly Condition[]) => void
}): ReactNode {
  const { filters = [] } = asked
  const [opened, setOpened] = useState(() => filters.map(({ name }) => name))
  const names = [...new Set([...(needed ? [needed] : []), ...opened, ...filters.map(({ name }) => name)])]
  return (
    <>
      {names.map((name) => {
        const variable = variables.find((each) => each.name === name)
        const [title, own] = [variable?.title.message ?? name, filters.filter((each) => each.name === name)]
        const replace = (next: readonly Condition[]): void =>
          onChange([...filters.filter((each) => each.name !== name), ...next])
        const props = variable && { asked, variable, own, onChange: replace }
        return (
          <fieldset key={name} className="filter">
            <legend>{title}</legend>
            <button
              type="button"
              className="quiet"
              aria-label={`${say('Remove the filter', 'Remover o filtro')} ${title}`}
              onClick={() => {
                setOpened(opened.filter((each) => each !== name))
                replace([])
              }}
            >
              ×
            </button>
            {props && variable.filter !== 'range' && <List {...props} />}
            {props && (variable.filter === 'range' || variable.filter === 'both') && <Ends {...props} />}
          </fieldset>
        )
      })}
      <Select
        label={say('Add a filter', 'Adicionar filtro')}
        value=""
        options={optionsOf(names, '—')}
        onChange={(name) => name && setOpened([...names, name])}
      />
    </>
  )
}
