// `--where`: values of one variable unite, and variables intersect.

import { anyOf, errorOf, groupBy, namesIn, suggest } from '../../platform/index.js'
import { STATE_LIST } from '../../sources/index.js'
import { quoteLiteral } from '../../tables/index.js'
import { allRows } from '../query/query.js'
import { labelsHint } from '../views/comparisons.js'
import { ownNameOf } from '../views/other-place.js'
import { byPrefixes } from './code-ranges.js'
import { dateSpanOf } from './date-spans.js'
import { folded, isNumber, isText, knownSql, type Subject, type SubjectColumn, sqlName } from './subject.js'

type Value = string | number | boolean

/** As the command takes them, such as `ano=2019-2022` and `idade_anos>=60`, or values by variable. */
export type Where = readonly string[] | Readonly<Record<string, Value | readonly Value[]>>

export interface Wish {
  readonly name: string
  readonly operator: '=' | '!=' | '<' | '<=' | '>' | '>='
  readonly value: string
  /** Commas in the value do not separate. */
  readonly isWhole?: boolean
}

export function wishesOf(where: Where = []): Wish[] {
  if (!Array.isArray(where))
    return Object.entries(where).flatMap(([name, values]) =>
      [values].flat().map((value) => ({ name, operator: '=' as const, value: String(value), isWhole: true })),
    )
  return where.map((text: string) => {
    const [, name, operator, value] =
      /^([^=]*?)\s*([<>!]?=)=?(.*)$/s.exec(text) ?? /^(.*?)\s*(<>|[<>])(.*)$/s.exec(text) ?? []
    if (!name?.trim() || !value?.trim()) throw errorOf('usage', 'tab.bad-filter', { text })
    const [, quote, inner = ''] = /^(['"])(.+)\1$/s.exec(value.trim()) ?? []
    const isWhole = quote !== undefined && !new RegExp(`${quote}\\s*,\\s*${quote}`).test(inner)
    const wish = { name: name.trim(), operator: operator?.replace('<>', '!=') as Wish['operator'] }
    return { ...wish, value: isWhole ? inner : value.trim(), isWhole }
  })
}

/** As `wishesOf` reads it back. */
export const spellWish = ({ name, operator, value, isWhole }: Wish): string =>
  `${name}${operator}${isWhole || /,|^['"=]/.test(value) ? `'${value}'` : value}`

export const valuesOf = ({ value, isWhole }: Wish): string[] =>
  (isWhole ? [value] : value.split(',')).map((each) => each.trim().replace(/^(['"])(.*)\1$/, '$2')).filter(Boolean)

export interface Filter {
  readonly column: string
  /** The column, or the view's own name for it if it is a publisher's column of municipalities. */
  readonly ownName: string
  readonly sql: string
  /** For numbers, labels and codes, whose values can be tried without the data. */
  readonly accepts: (value: string | number) => boolean
  /** The values as given, after their spelling was mended. */
  readonly values: readonly string[]
  /** It leaves values out, or sets a limit, and so names none. */
  readonly isOpen?: boolean
  /** For dates: whether a day of this year, or of its month, may pass. */
  readonly touches?: (year: number, month?: number) => boolean
}

export type Test = Omit<Filter, 'column' | 'ownName'>

/** The one that is spelt so, or that alone starts with it or holds it. */
export function nearest<Each>(typed: string, all: readonly Each[], labelOf: (each: Each) => string): Each[] {
  const wanted = folded(typed)
  const bare = (each: Each): string => folded(labelOf(each)).replace(/^\.+ ?/, '')
  const exact = all.filter((each) => bare(each) === wanted || folded(labelOf(each)) === wanted)
  if (exact.length > 0) return exact
  const isWord = (each: Each): boolean => ` ${bare(each)} `.includes(` ${wanted} `)
  const tests = [
    isWord,
    ...(/\d/.test(wanted)
      ? []
      : [
          (each: Each) => bare(each).startsWith(wanted),
          (each: Each) => wanted.length > 3 && bare(each).includes(wanted),
        ]),
  ]
  const near = tests.map((test) => all.filter(test)).find(({ length }) => length > 0) ?? []
  return near.length === 1 ? near : []
}

function byLabels({ name, labels = [] }: SubjectColumn, wish: Wish, subject: Subject): Test {
  const codes = subject.columns.get(`${name}_codigo`)?.labels ?? []
  // States and chapters are too short to be guessed from a part.
  const isShort = labels.every(({ length }) => length <= 5)
  const labelFor = (typed: string): string => {
    const found =
      labels.find((label) => folded(label) === folded(typed)) ??
      labels[codes.indexOf(folded(typed))] ??
      (isShort ? undefined : nearest(typed, labels, String)[0])
    if (found) return found
    throw errorOf('usage', 'view.no-label', { column: name, value: `"${typed}"` }, labelsHint(labels))
  }
  const whole = labels.find((label) => folded(label) === folded(wish.value))
  const isLabel = (typed: string): boolean => labels.some((label) => folded(label) === folded(typed))
  // Only short labels have no spaces of their own.
  const typed = isShort && !wish.isWhole ? valuesOf(wish).flatMap((each) => namesIn(each, isLabel)) : valuesOf(wish)
  const values = whole ? [whole] : typed.map(labelFor)
  return {
    values,
    sql: `${sqlName(name)} IN (${values.map(quoteLiteral).join(', ')})`,
    accepts: (value) => values.includes(String(value)),
  }
}

const DECIMAL_COMMA = /(?<=\d),(?=\d\d?(?![\d.]))/g

function byNumbers(stored: SubjectColumn, wish: Wish): Test {
  const [{ name, type }, { operator, value }] = [stored, wish]
  // A number that stands for "unknown" can be asked for, but is in no range.
  const [column, known] = [sqlName(name), knownSql(stored)]
  const pointed = value.replace(DECIMAL_COMMA, '.')
  // A limit is one number, so its comma can only be a decimal one.
  const isOne = wish.isWhole || /[<>]/.test(operator)
  if (!isOne && pointed !== value && /double|float|decimal(?!.*, ?0\))/.test(type))
    throw errorOf('usage', 'tab.comma-or-list', { name, value })
  // In any other number, a space may part the thousands.
  const isPeriod = (typed: string): boolean =>
    /^(ano|mes)(_arquivo)?$/.test(name) && /^(\d\d?|\d{4})(-\d+)?$/.test(typed)
  const numbers = isOne ? [pointed] : valuesOf(wish).flatMap((each) => namesIn(each, isPeriod))
  const spans = numbers.map((typed) => {
    const [, low, high = low] = /^(-?\d+(?:\.\d+)?)(?:\s*(?:-|:|\.\.|a)\s*(-?\d+(?:\.\d+)?))?$/.exec(typed) ?? []
    if (!low || Number(low) > Number(high) || [low, high].some((end) => /^-?[1-9]\d{0,2}\.\d{3}$/.test(end ?? '')))
      throw errorOf('usage', 'tab.not-a-number', { name, value: typed })
    return [Number(low), Number(high)] as const
  })
  const values = spans.flat().map(String)
  if (/[<>]/.test(operator)) {
    const [[limit] = [0]] = spans
    if (values[0] !== values[1]) throw errorOf('usage', 'tab.not-a-number', { name, value: wish.value })
    const accepts = (value: string | number): boolean =>
      (operator.endsWith('=') && Number(value) === limit) ||
      (operator.startsWith('<') ? Number(value) < limit : Number(value) > limit)
    return { values, accepts, sql: `${known} ${operator} ${limit}` }
  }
  const tests = spans.map(([low, high]) =>
    low === high ? `${column} = ${low}` : `${known} BETWEEN ${low} AND ${high}`,
  )
  return {
    values,
    sql: tests.join(' OR '),
    accepts: (value) => spans.some(([low, high]) => low <= Number(value) && Number(value) <= high),
  }
}

/** Many municipalities share a name, so each must come down to one code. */
async function municipalityCodes(
  typed: readonly string[],
  subject: Subject,
  states: Filter | undefined,
): Promise<string[]> {
  const isCode = (each: string): boolean => /^\d{6,7}$/.test(each)
  const all = typed.every(isCode)
    ? []
    : await allRows('SELECT municipio_codigo, municipio, uf FROM br.municipios', subject)
  const places = (all as string[][]).map(([code = '', name = '', uf = '']) => ({ code, name, uf }))
  return typed.map((each) => {
    if (isCode(each)) return each.slice(0, 6)
    const spellings = ({ name, uf }: (typeof places)[number]): string[] => [
      name,
      ...['/', '-', ' - ', ' '].map((mark) => name + mark + uf),
      `${name} (${uf})`,
    ]
    const named = places.filter((place) => spellings(place).some((spelling) => folded(spelling) === folded(each)))
    const [place, ...others] = named.length > 1 ? named.filter(({ uf }) => states?.accepts(uf) ?? true) : named
    if (place && others.length === 0) return place.code.slice(0, 6)
    if (named.length === 0)
      throw errorOf(
        'usage',
        'tab.no-municipality',
        { name: each },
        suggest(
          each,
          places.map(({ name }) => name),
        ),
      )
    throw errorOf('usage', 'tab.namesakes', { name: each, places: anyOf(named.map(({ name, uf }) => `${name}/${uf}`)) })
  })
}

function byDates({ name }: SubjectColumn, wish: Wish): Test {
  const [column, values] = [sqlName(name), valuesOf(wish)]
  const spans = values.map((value): readonly [from?: string, until?: string] => {
    const [from, until] = dateSpanOf(value) ?? []
    if (!from || (values.length > 1 && /[<>]/.test(wish.operator)))
      throw errorOf('usage', 'tab.not-a-date', { name, value })
    const limits = { '<': [undefined, from], '<=': [undefined, until], '>': [until], '>=': [from] } as const
    return limits[wish.operator as keyof typeof limits] ?? [from, until]
  })
  const tests = spans.map(([from, until]) =>
    [from && `${column} >= '${from}'`, until && `${column} < '${until}'`].filter(Boolean).join(' AND '),
  )
  const touches = (year: number, month?: number): boolean => {
    const [first, last] = [month ?? 1, month ?? 12].map((each) => `${year}-${String(each).padStart(2, '0')}`)
    return spans.some(([from = '', until = '~']) => from <= `${last}-31` && until > `${first}-01`)
  }
  return { values, sql: tests.join(' OR '), accepts: () => true, touches }
}

function byTruth({ name }: SubjectColumn, wish: Wish): Test {
  const values = valuesOf(wish).map((typed) => {
    const isTrue = /^(1|t|true|s|sim|y|yes|v|verdadeiro)$/.test(folded(typed))
    if (isTrue || /^(0|f|false|n|nao|no|falso)$/.test(folded(typed))) return String(isTrue)
    throw errorOf('usage', 'view.no-label', { column: name, value: `"${typed}"` }, labelsHint(['true', 'false']))
  })
  return {
    values,
    sql: `${sqlName(name)} IN (${values.join(', ')})`,
    accepts: (value) => values.includes(String(value)),
  }
}

/** A view has a code's label, and a dataset has the code. The user may give either. */
function asStored({ codes = {} }: SubjectColumn, typed: string, { view }: Subject): string {
  const pairs = Object.entries(codes)
  const [code, label] = pairs.find(([each]) => each === typed) ?? nearest(typed, pairs, ([, each]) => each)[0] ?? []
  return (view ? label : code) ?? typed
}

const MOST_SHOWN = 30

/** One dataset may have a CNPJ with its marks in some files, and bare in others. */
function spellingsOf(name: string, value: string): string[] {
  const bare = value.replace(/[./-]/g, '')
  const marked = bare.replace(/^(\w\w)(\w{3})(\w{3})(\w{4})(\d\d)$/, '$1.$2.$3/$4-$5')
  return name.includes('cnpj') && marked !== bare ? [bare, marked] : [value]
}

/** For codes that no row has as they were typed: the stored ones that differ only in their first zeros. */
async function padded(name: string, typed: readonly string[], subject: Subject): Promise<string[]> {
  const codes = typed.filter((each) => /^\d+$/.test(each)).map(quoteLiteral)
  const sql = `SELECT DISTINCT ${name} FROM ${subject.sql} WHERE ltrim(${name}, '0') IN (${codes.map((code) => `ltrim(${code}, '0')`)})`
  const stored = codes.length > 0 ? (await allRows(sql, { ...subject, isExact: true })).map(String) : []
  // `1` may be `01` or `001`, which are then two codes.
  return new Set(stored.map((code) => code.replace(/^0+/, ''))).size === stored.length ? stored : []
}

async function byValues(column: SubjectColumn, wish: Wish, subject: Subject): Promise<Test> {
  const [name, exactly] = [sqlName(column.name), { ...subject, isExact: true }]
  // As text, '60' comes after '455'.
  if (/[<>]/.test(wish.operator)) throw errorOf('usage', 'tab.text-order', { name: column.name })
  const spelt = (value: string): string => asStored(column, value, subject)
  const [whole, parts] = [spelt(wish.value), valuesOf(wish).map(spelt)]
  const spellings = (some: readonly string[]): string[] => some.flatMap((value) => spellingsOf(column.name, value))
  const values = [...new Set(isText(column) ? spellings([whole, ...parts]) : parts)]
  const asTyped = `${name} = ${quoteLiteral(whole)}`
  // A table shows `Sim` and `SIM` apart, so a value in quotes that is spelt as one of them means that one.
  const mayBeExact = wish.isWhole && isText(column) && !subject.view && spellings([whole]).length === 1
  if (mayBeExact && (await allRows(`SELECT 1 FROM ${subject.sql} WHERE ${asTyped} LIMIT 1`, exactly)).length > 0)
    return { values: [whole], sql: asTyped, accepts: (value) => value === whole }
  const isWorded = isText(column) && values.some((value) => /\p{L}/u.test(value))
  const among = (some: readonly string[]): string =>
    `${isWorded ? `strip_accents(lower(${name}))` : name} IN (${(isWorded ? some.map(folded) : some).map(quoteLiteral).join(', ')})`
  // A misspelt word would count as zero, and so would a code of another length. Of codes alike, some may well have no row.
  const alike = groupBy(parts, (part) => (/^\D*$|\p{L}{2}/u.test(part) ? part : part.length))
  for (const some of isText(column) ? Array.from(alike.values(), (each) => spellings([...each, whole])) : []) {
    const isKnown = Object.entries(column.codes ?? {}).some((pair) => pair.includes(some[0] as string))
    if (isKnown || (await allRows(`SELECT 1 FROM ${subject.sql} WHERE ${among(some)} LIMIT 1`, exactly)).length > 0)
      continue
    const longer = await padded(name, some, subject)
    values.push(...longer)
    if (longer.length > 0) continue
    const commonest = `SELECT ${name} FROM ${subject.sql} WHERE ${name} IS NOT NULL GROUP BY ALL ORDER BY count(*) DESC, 1 LIMIT ${MOST_SHOWN + 1}`
    const labels = (await allRows(commonest, exactly)).map(String)
    throw errorOf(
      'usage',
      'view.no-label',
      { column: column.name, value: `"${some[0]}"` },
      labels.length > 0 ? labelsHint(labels) : undefined,
    )
  }
  return {
    values,
    sql: among(values),
    accepts: (value) => values.some((each) => folded(each) === folded(String(value))),
  }
}

async function filterOf(
  column: SubjectColumn,
  wish: Wish,
  subject: Subject,
  earlier: readonly Filter[],
): Promise<Omit<Filter, 'ownName'>> {
  const { name } = column
  const suffix = /^municipio(?:_codigo)?(_\w+)?$/.exec(name)?.[1] ?? ''
  const sixDigits = subject.view && name.startsWith('municipio') && subject.columns.get(`codigo_ibge6${suffix}`)
  if (isNumber(column)) return { column: name, ...byNumbers(column, wish) }
  if (/^(date|timestamp)/.test(column.type)) return { column: name, ...byDates(column, wish) }
  if (/[<>]/.test(wish.operator)) return { column: name, ...(await byValues(column, wish, subject)) }
  if (column.type === 'boolean') return { column: name, ...byTruth(column, wish) }
  if (sixDigits) {
    const codes = await municipalityCodes(
      valuesOf(wish),
      subject,
      earlier.find((each) => each.column === `uf${suffix}`),
    )
    return {
      column: sixDigits.name,
      accepts: (value) => codes.includes(String(value)),
      values: codes,
      sql: `${sixDigits.name} IN (${codes.map(quoteLiteral).join(', ')})`,
    }
  }
  if (column.labels) return { column: name, ...byLabels(column, wish, subject) }
  return {
    column: name,
    ...(column.isHierarchy ? await byPrefixes(column, valuesOf(wish), subject) : await byValues(column, wish, subject)),
  }
}

export async function filtersOf(
  wishes: readonly (readonly [SubjectColumn, Wish])[],
  subject: Subject,
): Promise<Filter[]> {
  const filters: Filter[] = []
  const groups = groupBy(wishes, ([{ name }, wish]) => (wish.operator === '=' ? name : wish))
  // A state tells which municipality a name means.
  for (const alike of [...groups.values()].sort(
    (a, b) => Number(b[0][0].name.startsWith('uf')) - Number(a[0][0].name.startsWith('uf')),
  )) {
    const parts: Omit<Filter, 'ownName'>[] = []
    for (const [column, wish] of alike) parts.push(await filterOf(column, wish, subject, filters))
    const [sql, isNegated] = [parts.map((part) => part.sql).join(' OR '), alike[0][1].operator === '!=']
    filters.push({
      column: parts[0]?.column as string,
      ownName: ownNameOf(subject.view, parts[0]?.column as string),
      sql: isNegated ? `(${sql}) IS NOT TRUE` : / OR /.test(sql) ? `(${sql})` : sql,
      values: parts.flatMap(({ values }) => values),
      isOpen: alike[0][1].operator !== '=',
      accepts: (value) => parts.some(({ accepts }) => accepts(value)) !== isNegated,
      touches: (year, month) => isNegated || parts.some(({ touches }) => touches?.(year, month) ?? true),
    })
  }
  for (const { column, accepts } of filters) {
    const last = wishes.find(([{ name }]) => name === column)?.[0].openEnd
    if (last && Array.from({ length: 50 }, (_, more) => accepts(last + more)).includes(!accepts(last)))
      throw errorOf('usage', 'indicator.open-age')
  }
  return filters
}

export const accepted = (filters: readonly Filter[], column: string, value: string | number): boolean =>
  filters.every((filter) => filter.column !== column || filter.accepts(value))

/** Those that a filter lists, be they numbers or text. */
export function monthsNamed(filters: readonly Filter[]): number[] {
  const named = filters.filter(({ column, isOpen }) => column === 'mes' && !isOpen)
  return named.length > 0 ? monthsAsked(filters) : []
}

export const monthsAsked = (filters: readonly Filter[]): number[] =>
  Array.from({ length: 12 }, (_, at) => at + 1).filter((month) =>
    ['mes', 'mes_arquivo'].every((column) => accepted(filters, column, String(month).padStart(2, '0'))),
  )

/** The states that the filters leave, of residence or by the columns with this suffix. */
export function statesAsked(filters: readonly Filter[], suffix = ''): string[] {
  const places = filters.filter(({ ownName }) => ownName === `codigo_ibge6${suffix}`)
  return STATE_LIST.filter(
    ({ code, uf, region }) =>
      accepted(filters, `uf${suffix}`, uf) &&
      accepted(filters, `regiao${suffix}`, region) &&
      places.every(
        ({ values, accepts }) =>
          !accepts(values[0] as string) || values.some((value) => value.startsWith(String(code))),
      ),
  ).map(({ uf }) => uf)
}
