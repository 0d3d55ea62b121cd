import type { ReactNode } from 'react'
import type { Menus } from '../../src/answers/questions/menus.js'
import type { ResultOf } from '../api.js'
import { say } from '../language.js'
import { Check, type Options, Select } from '../parts/controls.js'
import { Lacks, Working } from '../parts/notices.js'
import { type Asked, linkToAsked } from './address.js'
import { Filters } from './filters.js'

const GROUPS = {
  main: say('Main variables', 'Variáveis principais'),
  def: say("TabNet's variables", 'Variáveis do TabNet'),
  published: say('Other published columns', 'Outras colunas publicadas'),
  code: say('Codes', 'Códigos'),
}
export const KINDS = {
  view: say('Ready subjects', 'Assuntos prontos'),
  dataset: say('Datasets, as published', 'Conjuntos, como publicados'),
  reference: say('Reference tables', 'Tabelas de referência'),
}
const MOST_ROWS = 4
/** Tells an indicator from a measure of the same name. */
const RATE = 'indicator:'

type Subjects = ResultOf<'subjects'>

interface Props extends Subjects {
  readonly asked: Asked
  readonly menus: Menus | undefined
  readonly isLoading: boolean
  readonly change: (fields: Partial<Asked>) => void
}

/** A select for each of some values, and an empty one to add another. */
function Several({
  label,
  values,
  options,
  most,
  onChange,
}: {
  label: (at: number) => string
  values: readonly string[]
  options: (at: number) => Options<string>
  most: number
  onChange: (values: string[]) => void
}): ReactNode {
  return [...values, '']
    .slice(0, most)
    .map((value, at) => (
      <Select
        key={label(at)}
        {...{ label: label(at), value, options: options(at) }}
        onChange={(next) => onChange([...new Set(values.toSpliced(at, 1, next))].filter(Boolean))}
      />
    ))
}

export function Form({ asked, menus, isLoading, subjects, indicators, change }: Props): ReactNode {
  const { subject, rows = [], columns, measures = [] } = asked
  const row = subjects.find(({ name }) => name === subject)?.description
  const rates = indicators.filter((each) => each.subject === subject)
  const rate = rates.find(({ name }) => name === asked.indicator)
  const variables = (menus?.variables ?? []).filter(({ name }) => rate?.variables?.includes(name) ?? true)
  const optionsOf = (taken: readonly (string | undefined)[], none: string): Options<string> => [
    ['', none],
    ...Object.entries(GROUPS).flatMap(([group, heading]) =>
      variables.flatMap(({ name, title, ...own }) =>
        own.group === group && !taken.includes(name) ? [[name, title.message, heading] as const] : [],
      ),
    ),
  ]
  const sums = (menus?.measures ?? []).map(({ name, title }) => [name, title.message] as const)
  const first = asked.indicator ? RATE + asked.indicator : (measures[0] ?? 'frequencia')
  const chooseFirst = (name: string): void =>
    change(
      name.startsWith(RATE)
        ? { indicator: name.slice(RATE.length), measures: [], allRows: undefined, unclassified: undefined }
        : {
            indicator: undefined,
            measures: name === 'frequencia' && measures.length < 2 ? [] : [...new Set([name, ...measures.slice(1)])],
          },
    )
  return (
    <form className="card" aria-label={say('Question', 'Pergunta')} onSubmit={(event) => event.preventDefault()}>
      <Select
        label={say('Subject', 'Assunto')}
        value={subject}
        hint={row && `${say('One row', 'Cada linha')}: ${row.message}`}
        options={Object.entries(KINDS).flatMap(([kind, heading]) =>
          subjects.flatMap(({ name, title, ...own }) =>
            own.kind === kind ? [[name, title.message, heading] as const] : [],
          ),
        )}
        onChange={(name) => location.assign(linkToAsked({ subject: name }))}
      />
      {!menus && isLoading && <Working />}
      {menus && (
        <>
          <Select
            label={say('Measure', 'Medida')}
            value={first}
            hint={rate?.definition.message}
            options={[
              ...sums.slice(0, 1),
              ...rates.map(
                ({ name, title }) => [RATE + name, title.message, say('Indicators', 'Indicadores')] as const,
              ),
              ...sums.slice(1).map(([name, title]) => [name, title, say('Sums and means', 'Somas e médias')] as const),
            ]}
            onChange={chooseFirst}
          />
          <Several
            label={(at) => (at === 0 ? say('Rows', 'Linhas') : `${say('Rows, level', 'Linhas, nível')} ${at + 1}`)}
            values={rows}
            most={MOST_ROWS}
            options={(at) => optionsOf([...rows.toSpliced(at, 1), columns], '—')}
            onChange={(next) => change({ rows: next })}
          />
          <Select
            label={say('Columns', 'Colunas')}
            value={columns ?? ''}
            options={optionsOf(rows, '—')}
            onChange={(name) =>
              change({ columns: name || undefined, measures: name ? measures.slice(0, 1) : measures })
            }
          />
          <Filters
            {...{ asked, variables, optionsOf }}
            needed={rate?.needs}
            onChange={(next) => change({ filters: next })}
          />
          {!asked.indicator && (
            <details open={measures.length > 1 || asked.allRows || asked.unclassified ? true : undefined}>
              <summary>{say('More options', 'Mais opções')}</summary>
              {!columns && (
                <Several
                  label={(at) => `${say('Measure', 'Medida')} ${at + 2}`}
                  values={measures.slice(1)}
                  most={sums.length - 1}
                  options={() => [['', '—'], ...sums.filter(([name]) => name !== first)]}
                  onChange={(next) => change({ measures: [first, ...next] })}
                />
              )}
              <Check
                label={say('Show rows with no records', 'Mostrar linhas zeradas')}
                value={asked.allRows}
                onChange={(isOn) => change({ allRows: isOn })}
              />
              <Select
                label={say('Unclassified records', 'Não classificados')}
                value={asked.unclassified ?? 'include'}
                options={[
                  ['include', say('Include', 'Incluir')],
                  ['ignore', say('Ignore', 'Ignorar')],
                  ['list', say('List by code', 'Discriminar')],
                ]}
                onChange={(mode) => change({ unclassified: mode === 'include' ? undefined : mode })}
              />
            </details>
          )}
          <Lacks messages={menus.warningMessages} />
        </>
      )}
    </form>
  )
}
