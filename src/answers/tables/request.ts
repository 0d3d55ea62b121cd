// From the names that a user gave to the columns, lists and sums of one table.

import {
  about,
  commaParted,
  describeError,
  errorOf,
  LagoaError,
  type Message,
  msg,
  namesIn,
  suggest,
} from '../../platform/index.js'
import { type CodeList, quoteIdentifier } from '../../tables/index.js'
import type { QueryOptions } from '../query/query-session.js'
import { Dictionary, type Role } from './dictionary.js'
import { accepted, type Filter, filtersOf, nearest, valuesOf, type Where, type Wish, wishesOf } from './filters.js'
import { categoryOf, type Steps, stepsOf } from './steps.js'
import {
  columnCalled,
  folded,
  isNumber,
  knownSql,
  noVariable,
  type Subject,
  type SubjectColumn,
  sqlName,
} from './subject.js'
import { replicatesOf, weightedSum } from './weights.js'

export interface TabOptions extends Pick<QueryOptions, 'lakeDir' | 'signal'> {
  readonly rows?: string | readonly string[]
  readonly columns?: string
  /** A column or a DEF's sum to add up, or `media(column)`. Default: the count. */
  readonly measure?: string | readonly string[]
  readonly where?: Where
  /** Keep the categories that have no record. */
  readonly allRows?: boolean
  /** What becomes of a record that no category takes. Default `include`. */
  readonly unclassified?: 'include' | 'ignore' | 'list'
  /** A DEF file of the user's, or the name of one in the publisher's bundles. */
  readonly def?: string
}

export interface Coded {
  readonly name: string
  /** SQL for the code as the record has it. */
  readonly code: string
  readonly list: CodeList
  readonly steps: Steps
}

export type Variable = SubjectColumn | Coded
export const isCoded = (variable: Variable): variable is Coded => 'list' in variable

export interface Measure {
  readonly name: string
  /** The column that it adds up or averages. None for a count. */
  readonly of?: string
  /** Aggregates. A mean is their ratio. */
  readonly sum: string
  readonly count?: string
  /** In a survey: the same under each replicate's weight. */
  readonly replicates?: readonly Measure[]
}

export interface Request {
  readonly subject: Subject
  readonly rows: readonly Variable[]
  readonly column: Variable | undefined
  readonly measures: readonly Measure[]
  readonly filters: readonly Filter[]
  readonly choices: readonly {
    readonly variable: Coded
    readonly categories: readonly number[]
    readonly isNegated: boolean
  }[]
  readonly unclassified: NonNullable<TabOptions['unclassified']>
  /** The table that the DEF came from, as SQL names it. */
  readonly bundles: string | undefined
}

const COUNT = /^(frequencia|freq|n|count|contagem|registros)$/
const MEAN = /^(?:media|mean|avg)\s*[(:]\s*(.+?)\s*\)?$/

export const stopped = (name: string, cause: Message): LagoaError =>
  errorOf('corrupt-source', 'tab.variable-stopped', { name, cause })

/** A category stands for those under it too. */
function categoriesFor(variable: Coded, wish: Wish): number[] {
  const { list, steps, name } = variable
  const named = (typed: string): number[] =>
    nearest(typed, list.categories, ({ label }) => label).map(({ number }) => number)
  const isWhole = named(wish.value).length > 0
  const chosen = new Set(
    (isWhole ? [wish.value] : valuesOf(wish)).flatMap((typed) => {
      const byCode = typed.length === list.width && /\d/.test(typed) ? categoryOf(steps, list, typed) : null
      const found = named(typed).length > 0 ? named(typed) : byCode && byCode > 0 ? [byCode] : []
      if (found.length > 0 && !/[<>]/.test(wish.operator)) return found
      throw errorOf(
        'usage',
        'view.no-label',
        { column: name, value: `"${typed}"` },
        suggest(
          typed,
          list.categories.map(({ label }) => label.trim()),
        ),
      )
    }),
  )
  for (const number of chosen) for (const each of list.categories) if (each.parent === number) chosen.add(each.number)
  return [...chosen]
}

class Resolver {
  dictionary: Dictionary | undefined

  constructor(readonly subject: Subject) {}

  async variable(name: string, role: Role): Promise<Variable> {
    const { subject, dictionary } = this
    const found = subject.columns.has(name) ? undefined : dictionary?.variable(name, role)
    if (!found || !dictionary) {
      const column = columnCalled(subject, name)
      if (column) return column
      throw noVariable(
        subject,
        name,
        dictionary?.def.variables.map((each) => each.name),
      )
    }
    const list = await dictionary.listOf(found).catch((error: unknown) => {
      throw error instanceof LagoaError && error.code !== 'interrupted'
        ? stopped(found.name, describeError(error))
        : error
    })
    const { records } = dictionary
    const isLookup = /\.dbf$/i.test(found.file)
    const code =
      list.mode === 'bands'
        ? `TRY_CAST(${quoteIdentifier(records.columnOf(found.field) as string)} AS DOUBLE)`
        : records.code(found.field, isLookup ? 1 : found.start, list.width, !isLookup)
    return { name: found.name, code, list, steps: stepsOf(list) }
  }

  #summed(name: string, field: string): Measure {
    const column = this.subject.columns.get(this.dictionary?.records.columnOf(field) ?? '')
    if (!column) throw stopped(name, msg('tab.no-field', { def: this.dictionary?.name ?? '', field }))
    return {
      name,
      of: column.name,
      sum: `sum(${isNumber(column) ? sqlName(column.name) : `TRY_CAST(${sqlName(column.name)} AS DECIMAL(18, 4))`})`,
    }
  }

  measure(typed: string): Measure {
    const { subject, dictionary } = this
    const mean = MEAN.exec(folded(typed))?.[1]
    const sum = subject.columns.has(typed)
      ? undefined
      : dictionary?.def.sums.find(({ name }) => folded(name) === folded(typed))
    if (sum) return this.#summed(sum.name, sum.field)
    if (COUNT.test(folded(typed)) && !subject.columns.has(typed)) {
      const weight = subject.view?.weight
      if (dictionary?.def.weight) return this.#summed('Freqüência', dictionary.def.weight)
      return weight ? this.measure(weight) : { name: dictionary ? 'Freqüência' : 'Frequência', sum: 'count(*)' }
    }
    const column = columnCalled(subject, mean ?? typed)
    if (!column)
      throw noVariable(
        subject,
        mean ?? typed,
        dictionary?.def.sums.map(({ name }) => name),
      )
    if (!isNumber(column)) throw errorOf('usage', 'tab.not-summed', { name: column.name })
    if (column.isCompounded && !mean) throw errorOf('usage', 'tab.compounded', { name: column.name })
    if (column.openEnd) throw errorOf('usage', 'indicator.open-age')
    const { view } = subject
    const name = column.name in (view?.columns ?? {}) ? column.name : knownSql(column)
    const under = (weight = view?.multiplier): Measure => {
      const sum = weightedSum(view, name, weight)
      const count = weight && sum.includes('*') ? `sum(${weight}) FILTER (${name} IS NOT NULL)` : `count(${name})`
      return mean ? { name: `media(${column.name})`, sum, count } : { name: column.name, sum }
    }
    return { ...under(), of: column.name, replicates: replicatesOf(subject).map(under) }
  }
}

/** The files of these periods decide which DEF applies. */
export async function openDictionary(subject: Subject, { def, where }: TabOptions): Promise<Dictionary> {
  const periodic = wishesOf(where).flatMap((wish) =>
    /^(ano|mes)$/.test(wish.name) && subject.columns.has(wish.name)
      ? [[subject.columns.get(wish.name) as SubjectColumn, wish] as const]
      : [],
  )
  const filters = await filtersOf(periodic, subject)
  return Dictionary.open(
    subject,
    def,
    ({ year, month }) => accepted(filters, 'ano', year) && accepted(filters, 'mes', String(month).padStart(2, '0')),
  )
}

export async function requestOf(subject: Subject, options: TabOptions): Promise<Request> {
  const { columns: across, unclassified = 'include' } = options
  if (!['include', 'ignore', 'list'].includes(unclassified))
    throw errorOf('usage', 'tab.bad-unclassified', { given: String(unclassified) })
  const asked = [options.rows ?? []].flat()
  const sums = options.measure?.length ? [options.measure].flat() : ['frequencia']
  if (across !== undefined && sums.length > 1) throw errorOf('usage', 'tab.measures-and-columns')
  const wishes = wishesOf(options.where)
  const wordsIn = (text: string): string[] => namesIn(text, (name) => columnCalled(subject, name))
  const rowsIn = (text: string, dictionary?: Dictionary): string[] => {
    if (subject.columns.has(text) || dictionary?.variable(text, 'rows')) return [text]
    return text.includes(',') ? commaParted(text) : wordsIn(text)
  }
  const names = [
    ...asked.flatMap((name) => rowsIn(name)),
    ...(across === undefined ? [] : [across]),
    ...wishes.map(({ name }) => name),
    ...sums.filter((each) => !COUNT.test(folded(each)) && !MEAN.test(folded(each))),
  ]
  const strangers = names.filter((name) => !subject.columns.has(name))
  const resolver = new Resolver(subject)
  const isNeeded = Boolean(options.def) || (strangers.length > 0 && Dictionary.isOffered(subject))
  // Words that are all columns may yet be the name of one of the DEF's variables.
  const parted = asked.filter((text) => !text.includes(',') && rowsIn(text).length > 1)
  if (isNeeded || (parted.length > 0 && Dictionary.isOffered(subject))) {
    resolver.dictionary = await openDictionary(subject, options).catch((error: unknown) => {
      const unknown = strangers.find((name) => !columnCalled(subject, name))
      if (!(error instanceof LagoaError) || options.def) throw error
      if (unknown) throw new LagoaError(about(msg('tab.not-a-column', { name: unknown }), error), error)
      return undefined
    })
    if (!isNeeded && !parted.some((text) => resolver.dictionary?.variable(text, 'rows'))) {
      resolver.dictionary?.close()
      resolver.dictionary = undefined
    }
  }
  try {
    const [rows, plain, choices] = [[] as Variable[], [] as [SubjectColumn, Wish][], [] as Request['choices'][number][]]
    for (const name of asked.flatMap((text) => rowsIn(text, resolver.dictionary)))
      rows.push(await resolver.variable(name, 'rows'))
    for (const wish of wishes) {
      const variable = await resolver.variable(wish.name, 'filter')
      if (!isCoded(variable)) plain.push([variable, wish])
      else {
        const isNegated = wish.operator === '!='
        const same = choices.findIndex((each) => each.variable.name === variable.name && !each.isNegated && !isNegated)
        const earlier = same < 0 ? [] : (choices.splice(same, 1)[0]?.categories ?? [])
        choices.push({ variable, isNegated, categories: [...earlier, ...categoriesFor(variable, wish)] })
      }
    }
    const column = across === undefined ? undefined : await resolver.variable(across, 'columns')
    const measures = sums.map((name) => resolver.measure(name))
    const [filters, bundles] = [await filtersOf(plain, subject), resolver.dictionary?.bundles]
    return { subject, rows, column, measures, choices, unclassified, filters, bundles }
  } finally {
    resolver.dictionary?.close()
  }
}
