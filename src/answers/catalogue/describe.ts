// What a row of a dataset or view is, which periods and states the lake has, and what each column means.

import { existsSync } from 'node:fs'
import { datasetName, LagoaKey, lakeRoot, listDatasets, openDataset, type ReadableDataset } from '../../lake/index.js'
import {
  groupBy,
  inRun,
  LagoaError,
  localPath,
  type Message,
  msg,
  ownText,
  sumOf,
  verbatim,
  type Warned,
  warned,
} from '../../platform/index.js'
import { declaredDataset, loadDeclared, type View } from '../../sources/index.js'
import { quoteIdentifier, quoteLiteral, readFooter, TEXT_SUFFIX } from '../../tables/index.js'
import { entryOf } from '../indicators/indicator.js'
import { allRows } from '../query/query.js'
import type { QueryOptions } from '../query/query-session.js'
import { Dictionary } from '../tables/dictionary.js'
import { type Subject, type SubjectColumn, subjectOf, tableCalled, viewNameIn } from '../tables/subject.js'
import { fetchHint, leftOutNotices } from '../views/lacking.js'
import { Shelf } from '../views/shelf.js'
import { type Held, heldIn } from '../views/stored.js'

export interface ColumnDescription {
  readonly name: string
  /** Null where the lake does not have it yet. */
  readonly type: string | null
  readonly description?: string
  readonly descriptionMessage?: Message
  /** The label of each code. */
  readonly codes?: Readonly<Record<string, string>>
  /** All its values. */
  readonly labels?: readonly string[]
  /** In a view: how many rows have each code that no table knows, the commonest first. */
  readonly unknownCodes?: readonly { readonly code: string; readonly rows: number }[]
}

export interface HeldYear {
  readonly ano: number
  /** Empty in a dataset that has no months. */
  readonly months: readonly number[]
  /** `BR` is a file of the whole country. */
  readonly states: readonly string[]
  readonly preliminary: boolean
  /** Of its files. A view may leave some out. */
  readonly rows: number
}

export interface Description extends Warned {
  readonly name: string
  readonly kind: 'view' | 'dataset' | 'indicator'
  readonly description: string
  readonly descriptionMessage: Message
  readonly inLake: boolean
  /** Those that a view or an indicator reads, or the views that read a dataset. */
  readonly related: readonly string[]
  /** By the year of the files. */
  readonly periods: readonly HeldYear[]
  readonly columns: readonly ColumnDescription[]
}

const MOST_UNKNOWN = 20
/** A longer list is a table of its own. */
const MOST_CODES = 30

function yearsIn(all: readonly Held[]): HeldYear[] {
  const years = groupBy(
    all.filter(({ year }) => year > 0),
    ({ year }) => year,
  )
  return Array.from(years, ([ano, held]) => ({
    ano,
    months: [...new Set(held.map(({ month }) => month))].filter(Boolean).sort((a, b) => a - b),
    states: [...new Set(held.map(({ uf = 'BR' }) => uf))].sort(),
    preliminary: held.some(({ isPreliminary }) => isPreliminary),
    rows: sumOf(held, ({ rows }) => rows),
  })).sort((a, b) => a.ano - b.ano)
}

const said = (text: Message | undefined): Pick<ColumnDescription, 'description' | 'descriptionMessage'> =>
  text ? { description: text.message, descriptionMessage: text } : {}

function describeColumn({
  name,
  type,
  description,
  codes,
  labels,
}: Omit<SubjectColumn, 'type'> & { type: string | null }): ColumnDescription {
  const kept = name.endsWith(TEXT_SUFFIX)
    ? msg('describe.kept-text', { name: name.slice(0, -TEXT_SUFFIX.length) })
    : undefined
  return { name, type, ...said(description ? ownText(description) : kept), codes, labels }
}

/** One scan counts, for every labelled column, the codes that got no label. */
async function withUnknownCodes(subject: Subject): Promise<ColumnDescription[]> {
  const columns = [...subject.columns.values()]
  const tests = columns.flatMap(({ name, codes, identity }) => {
    const [code, isCause] = [identity ?? `${name}_codigo`, name === 'cid_descricao']
    if (identity || isCause) return [{ name, code: isCause ? 'cid' : code, test: `${name} IS NULL` }]
    if (!subject.columns.has(code)) return []
    if (codes)
      return [{ name, code, test: `${quoteIdentifier(name)} NOT IN (${Object.values(codes).map(quoteLiteral)})` }]
    return /^(sexo|raca_cor|parto|classificacao)$/.test(name)
      ? [{ name, code, test: `${name} IN ('Ignorado', 'Outra') AND NOT regexp_full_match(${code}, '0+|9+|I')` }]
      : []
  })
  const counts = tests.map(({ code, test }) => `histogram(CAST(${quoteIdentifier(code)} AS VARCHAR)) FILTER (${test})`)
  const [row = []] =
    counts.length > 0
      ? await allRows(`SELECT ${counts.join(', ')} FROM ${subject.sql}`, { ...subject, isExact: true })
      : []
  return columns.map((column) => {
    const found = (row[tests.findIndex(({ name }) => name === column.name)] ?? []) as { key: string; value: number }[]
    const unknownCodes = found
      .map(({ key: code, value }) => ({ code, rows: Number(value) }))
      .sort((a, b) => b.rows - a.rows)
    return { ...describeColumn(column), ...(found.length > 0 && { unknownCodes: unknownCodes.slice(0, MOST_UNKNOWN) }) }
  })
}

/** The publisher's dictionary names the columns that we do not, and labels their codes. */
async function withDictionary(subject: Subject, latest: number): Promise<ColumnDescription[]> {
  const columns = Array.from(subject.columns.values(), describeColumn)
  const unlessFlawed = (error: unknown): undefined => {
    if (!(error instanceof LagoaError) || error.code === 'interrupted') throw error
  }
  const dictionary = Dictionary.isOffered(subject)
    ? await Dictionary.open(subject, undefined, ({ year }) => year === latest).catch(unlessFlawed)
    : undefined
  if (!dictionary) return columns
  try {
    const { variables, sums } = dictionary.def
    for (const [at, column] of columns.entries()) {
      const reads = ({ field }: { field: string }): boolean => dictionary.records.columnOf(field) === column.name
      const own = variables.filter(reads)
      const names = [...new Set([...sums.filter(reads), ...own].map(({ name }) => name))]
      const first =
        names.length <= 2 && !column.codes && column.type === 'text'
          ? own.find(({ start, file }) => start === 1 && /cnv$/i.test(file))
          : undefined
      const list = first && (await dictionary.listOf(first).catch(unlessFlawed))
      const codes = list?.ranges.flatMap(({ low, high, category, flaw }) =>
        low === high && low.trim() && !flaw
          ? [[low.trim(), list.categories.find(({ number }) => number === category)?.label.trim()]]
          : [],
      )
      columns[at] = {
        ...column,
        ...(!column.description && names.length > 0 && said(verbatim(names.slice(0, 3).join('; ')))),
        ...(codes?.length && codes.length <= MOST_CODES && { codes: Object.fromEntries(codes) }),
      }
    }
    return columns
  } finally {
    dictionary.close()
  }
}

async function describeView(view: View, shelf: Shelf, lakeDir: string): Promise<Description> {
  const [name, parts, text] = [`br.${view.name}`, shelf.partsOf(view), ownText(view.description)]
  const related = (parts.length > 0 ? parts.map(({ part }) => part) : view.parts).flatMap(
    ({ dataset }) => dataset ?? [],
  )
  const head = {
    name,
    kind: 'view',
    description: text.message,
    descriptionMessage: text,
    inLake: parts.length > 0,
    related,
  } as const
  const declared = (names: readonly string[]): ColumnDescription[] =>
    names.map((each) => describeColumn({ ...view.columns[each], name: each, type: null }))
  if (parts.length === 0)
    return {
      ...head,
      periods: [],
      columns: declared(Object.keys(view.columns)),
      ...warned([fetchHint(related, lakeDir)]),
    }
  const subject = await subjectOf(name, { lakeDir })
  const absent = leftOutNotices(subject.absent, lakeDir)
  return {
    ...head,
    periods: yearsIn(parts.flatMap(({ part, dataset }) => (dataset ? heldIn(dataset, part.regions) : []))),
    columns: [...(await withUnknownCodes(subject)), ...declared([...subject.absent.keys()])],
    ...warned([...shelf.assemble(view, { isSample: true }).notices, ...absent]),
  }
}

/** The titles and notes of the reports that a user ingested. */
function reportText({ locations }: ReadableDataset): string {
  const { keyValues } = locations[0] ? readFooter(locations.at(-1) as string) : { keyValues: new Map<string, string>() }
  return [LagoaKey.title, LagoaKey.notes].flatMap((key) => keyValues.get(key) ?? []).join('\n')
}

async function describe(name: string, lakeDir: string): Promise<Description> {
  const table = /^br\./i.test(name) || !existsSync(lakeDir) ? undefined : tableCalled(lakeDir, name)
  const shelf = new Shelf(
    await loadDeclared(({ views }) => Boolean(table) || views.has(viewNameIn(name))),
    listDatasets(lakeDir),
  )
  const view = table ? undefined : shelf.declared.views.get(viewNameIn(name))
  if (view) return describeView(view, shelf, lakeDir)
  const indicator = table ? undefined : shelf.declared.indicators.get(viewNameIn(name))
  if (indicator) {
    const { definitionMessage: text, views: related } = entryOf(indicator)
    const head = { name: indicator.name, description: text.message, descriptionMessage: text, related }
    return { ...head, kind: 'indicator', inLake: shelf.canCompute(indicator), periods: [], columns: [], ...warned([]) }
  }
  const [sourceId = '', datasetId = ''] = table ? [table.sourceId, table.datasetId] : name.split('/')
  const declared = await declaredDataset(sourceId, datasetId)
  const full = table ? datasetName(table) : name
  const related = [...shelf.declared.views.values()].flatMap((each) =>
    each.parts.some(({ dataset }) => dataset === full) ? `br.${each.name}` : [],
  )
  const stored = table && !table.delta ? openDataset(table.dir) : undefined
  const text = declared?.description ?? verbatim(stored ? reportText(stored) : '')
  const head = {
    name: full,
    kind: 'dataset',
    description: text.message,
    descriptionMessage: text,
    inLake: table !== undefined,
    related,
  } as const
  if (declared && !table) {
    const columns = Object.entries(declared.columns ?? {}).map(([each, notes]) =>
      describeColumn({ ...notes, name: each, type: null }),
    )
    return { ...head, periods: [], columns, ...warned([fetchHint([full], lakeDir)]) }
  }
  const [subject, periods] = [await subjectOf(full, { lakeDir }), yearsIn(stored ? heldIn(stored) : [])]
  return { ...head, periods, columns: await withDictionary(subject, periods.at(-1)?.ano ?? 0), ...warned([]) }
}

/** For a ready view or a built-in source's dataset, it also answers before the lake has any of it. */
export const describeTable = (
  name: string,
  options: Pick<QueryOptions, 'lakeDir' | 'signal'> = {},
): Promise<Description> => inRun(options, () => describe(name, localPath(options.lakeDir ?? lakeRoot())))
