import { availableParallelism } from 'node:os'
import { type OpenedTable, type OpenOptions, openTables, reshaped } from '../../tables/index.js'
import { refuseOtherTable } from '../content/name-check.js'
import type { Dataset } from '../dataset.js'
import type { Input } from '../plan.js'
import type { Header } from '../state/stored-files.js'
import { readWith } from './source-reader.js'

type Opening = Omit<OpenOptions, 'read' | 'isKnown'>

async function* tablesOf(
  dataset: Dataset,
  input: Exclude<Input, { kind: 'query' }>,
  options: Opening,
): AsyncGenerator<OpenedTable> {
  const { reader, datasetId } = dataset.plan
  const read = dataset.readOptions(input)
  const asShown = input.conventions !== undefined && !read.asWritten
  const opening = { ...options, isSample: input.isSample, read, asShown, isKnown: dataset.mapper.isKnown }
  const tables = reader
    ? readWith(reader.moduleUrl, { datasetId, input, options: opening })
    : openTables(input.file.path, opening)
  for await (const opened of tables) {
    if (input.tables && !input.tables.includes(opened.member ?? '')) continue
    await refuseOtherTable(dataset, input, opened.table.columns)
    yield opened
  }
}

export async function* openInput(dataset: Dataset, input: Input, options: Opening): AsyncGenerator<OpenedTable> {
  if (input.kind === 'query') {
    const { openQuery } = await import('../../tables/formats/query-table.js')
    // A contract that declares a double has asked for its rounding.
    const widened = dataset.schema.filter(({ name, type }) => type === 'double' && !dataset.mapper.declaredType(name))
    const doubles = new Set(widened.map(({ name }) => name))
    yield* openQuery(input.sql, input.file.name, doubles)
  } else {
    const tables = tablesOf(dataset, input, options)
    const read = dataset.readOptions(input)
    yield* input.reports ? reshaped(tables, input.reports, { ...options, read }) : tables
  }
}

/** None for an input that cannot be read or breaks the contract: its conversion then says why. */
async function headersOf(dataset: Dataset, input: Input): Promise<Header[]> {
  const { mapper, trailingNames } = dataset
  const declared =
    input.kind === 'query' || dataset.plan.reader || input.reports ? undefined : dataset.readOptions(input).columns
  if (declared) return [declared.map((header) => ({ header }))]
  const headers: Header[] = []
  try {
    for await (const { table } of openInput(dataset, input, { headsOnly: true })) {
      mapper.missingFields(mapper.map(table.columns), table.label, [...dataset.fixedKeys(input), ...trailingNames])
      headers.push(table.columns)
    }
  } catch {
    // The tables before the fault must still have their columns, or the conversion would stop at them instead.
  }
  return headers
}

/** The distinct headers of the inputs, in the order of the inputs, each with those that have it. */
export async function readHeaders(dataset: Dataset, inputs: readonly Input[]): Promise<Map<Header, Set<Input>>> {
  const distinct = new Map<string, [Header, Set<Input>]>()
  // Several at a time, because a 7z is opened by another process.
  const step = 2 * availableParallelism()
  for (let start = 0; start < inputs.length; start += step) {
    const some = inputs.slice(start, start + step)
    const found = await Promise.all(some.map((input) => headersOf(dataset, input)))
    for (const [at, input] of some.entries()) {
      for (const header of found[at] ?? []) {
        const signature = JSON.stringify(header)
        const [first, owners] = distinct.get(signature) ?? [header, new Set()]
        distinct.set(signature, [first, owners.add(input)])
      }
    }
  }
  return new Map(distinct.values())
}
