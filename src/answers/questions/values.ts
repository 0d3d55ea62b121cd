// The values that a filter can be given, each with its label.

import { groupBy, type Message, msg, someOf } from '../../platform/index.js'
import { labelled, STATE_LIST, stateOf } from '../../sources/index.js'
import { quoteIdentifier, quoteLiteral } from '../../tables/index.js'
import { allRows } from '../query/query.js'
import { filtersOf } from '../tables/filters.js'
import { openDictionary } from '../tables/request.js'
import { folded, isNumber, noVariable, type Subject, type SubjectColumn, subjectOf } from '../tables/subject.js'
import { type Question, whereOf } from './question.js'
import { columnsShowing, titlesOf } from './titles.js'

export interface Values {
  readonly values: readonly { readonly value: string; readonly label: string }[]
  /** A search would show others. */
  readonly hasMore: boolean
}

const MOST_VALUES = 200
const STATE_NAMES = Object.fromEntries(STATE_LIST.map(({ uf, name }) => [uf, name]))

async function categoriesOf(subject: Subject, name: string, question: Question): Promise<Values['values']> {
  const dictionary = await openDictionary(subject, { where: whereOf(question) })
  try {
    const variable = dictionary.variable(name, 'filter')
    if (!variable) throw noVariable(subject, name)
    const { categories } = await dictionary.listOf(variable)
    return [...new Set(categories.map(({ label }) => label.trim()))]
      .filter(Boolean)
      .map((label) => ({ value: label, label }))
  } finally {
    dictionary.close()
  }
}

/** SQL for a value, and for how it is shown. */
function spellingOf({ name, codes, identity }: SubjectColumn, subject: Subject): [value: string, label: string] {
  const [own = '', other] = columnsShowing(name, subject).map((each) => `CAST(${quoteIdentifier(each)} AS VARCHAR)`)
  if (identity?.startsWith('municipio') && other)
    return [other, `coalesce(${own} || '/' || ${stateOf(other)}, ${other})`]
  if (other) return [own, identity ? own : `concat_ws(' ', ${own}, ${other})`]
  const labels = /^uf(_|$)/.test(name) ? STATE_NAMES : subject.view ? undefined : codes
  const code = labels === STATE_NAMES ? `upper(${own})` : own
  return [own, labels ? `concat_ws(' ', ${code}, ${labelled(code, labels, 'NULL')})` : own]
}

/** Only those that some row has, unless they are a DEF's. */
export async function valuesOfVariable(
  question: Question,
  name: string,
  search: string,
  lakeDir: string,
): Promise<Values> {
  const subject = await subjectOf(question.subject, { lakeDir })
  const [column, wanted] = [subject.columns.get(name), folded(search)]
  const first = (all: Values['values']): Values => ({
    values: all.slice(0, MOST_VALUES),
    hasMore: all.length > MOST_VALUES,
  })
  if (!column)
    return first((await categoriesOf(subject, name, question)).filter(({ label }) => folded(label).includes(wanted)))
  const [value, label] = spellingOf(column, subject)
  const own = quoteIdentifier(name)
  const order =
    column.labels && !name.startsWith('uf')
      ? `list_position([${column.labels.map(quoteLiteral)}], min(${own}))`
      : isNumber(column)
        ? `min(${own})`
        : `strip_accents(lower(min(${label})))`
  // The codes of another revision would match no row of the chosen years.
  const years = column.within ? (question.filters ?? []).filter((wish) => wish.name === 'ano') : []
  const inYears = await filtersOf(
    years.map((wish) => [subject.columns.get('ano') as SubjectColumn, wish] as const),
    subject,
  )
  const from = [subject.sql, ...inYears.map((filter, at) => `${at > 0 ? 'AND' : 'WHERE'} ${filter.sql}`)].join(' ')
  const sql = `SELECT ${value}, min(${label}) FROM (SELECT DISTINCT ${columnsShowing(name, subject).map(quoteIdentifier)} FROM ${from})
    WHERE trim(${value}) <> '' AND contains(strip_accents(lower(${label})), ${quoteLiteral(wanted)})
    GROUP BY 1 ORDER BY ${order}, 1 LIMIT ${MOST_VALUES + 1}`
  const rows = (await allRows(sql, { lakeDir, isExact: true })) as [string, string][]
  return first(rows.map(([value, label]) => ({ value, label })))
}

/** The filters in words, one for each variable. */
export async function filtersInWords({ filters = [] }: Question, subject: Subject): Promise<Message[]> {
  const titles = titlesOf(subject)
  const isPlace = (name: string): boolean => /^municipio(_ocorrencia)?$/.test(name) && subject.view !== undefined
  const codes = filters.filter(({ name }) => isPlace(name)).map(({ value }) => quoteLiteral(value))
  const sql = `SELECT municipio_codigo, municipio || '/' || uf FROM br.municipios WHERE municipio_codigo IN (${codes})`
  const places = new Map(
    (codes.length > 0 ? await allRows(sql, { ...subject, isExact: true }) : []) as [string, string][],
  )
  return Array.from(
    groupBy(filters, ({ name }) => name),
    ([name, own]) => {
      const labelOf = (value: string): string =>
        (isPlace(name) ? places.get(value) : subject.columns.get(name)?.codes?.[value]) ?? value
      const parts = Array.from(
        groupBy(own, ({ operator }) => operator),
        ([operator, some]) => {
          const values = someOf(
            some.map(({ value }) => labelOf(value)),
            12,
          )
          const kind = { '=': 'is', '!=': 'not', '>=': 'from', '<=': 'to', '>': 'over', '<': 'under' }[operator]
          return msg('question.filter', { kind, values })
        },
      )
      return msg('question.filtered', { name: titles.get(name) ?? name, parts })
    },
  )
}
