import { availableParallelism } from 'node:os'
import type { Column } from '../../columnar/types.js'
import { type OpenedTable, type OpenOptions, openTables } from '../../formats/open-tables.js'
import type { PlannedInput } from '../plan.js'
import type { Blueprint } from './blueprint.js'
import { readWith } from './source-reader.js'
import type { Header } from './stored-files.js'

export async function* openInput(
  blueprint: Blueprint,
  input: PlannedInput,
  options: Omit<OpenOptions, 'read' | 'isKnown'>,
  schema: readonly Column[] = [],
): AsyncGenerator<OpenedTable> {
  if (input.query) {
    const { openQuery } = await import('../../formats/query-table.js')
    // A contract that declares a double has asked for its rounding.
    const widened = schema.filter(({ name, type }) => type === 'double' && !blueprint.mapper.declaredType(name))
    const doubles = new Set(widened.map(({ name }) => name))
    yield* openQuery(input.query.sql, input.file.name, { scratchDir: options.scratchDir, doubles })
  } else {
    const { reader, datasetId } = blueprint.plan
    const opening = {
      ...options,
      isSample: input.isSample,
      read: blueprint.readOptions(input),
      isKnown: blueprint.mapper.isKnown,
    }
    const tables = reader
      ? readWith(reader.moduleUrl, { datasetId, input, options: opening })
      : openTables(input.file.path, opening)
    for await (const opened of tables) if (input.tables?.includes(opened.member ?? '') ?? true) yield opened
  }
}

/** None for an input that cannot be read or breaks the contract: its conversion then says why. */
async function headersOf(blueprint: Blueprint, input: PlannedInput, scratchDir: string | undefined): Promise<Header[]> {
  const { mapper, trailingNames } = blueprint
  const declared = input.query || blueprint.plan.reader ? undefined : blueprint.readOptions(input).columns
  if (declared) return [declared.map((header) => ({ header }))]
  const headers: Header[] = []
  try {
    for await (const { table } of openInput(blueprint, input, { scratchDir, headsOnly: true })) {
      mapper.missingFields(mapper.map(table.columns), table.label, [...blueprint.fixedKeys(input), ...trailingNames])
      headers.push(table.columns)
    }
  } catch {
    // The tables before the fault must still have their columns, or the conversion would stop at them instead.
  }
  return headers
}

/** The distinct headers of the inputs, in the order of the inputs, each with those that have it. */
export async function readHeaders(
  blueprint: Blueprint,
  inputs: readonly PlannedInput[],
  scratchDir: string | undefined,
): Promise<Map<Header, Set<PlannedInput>>> {
  const distinct = new Map<string, [Header, Set<PlannedInput>]>()
  // Several at a time, because a 7z is opened by another process.
  const step = 2 * availableParallelism()
  for (let start = 0; start < inputs.length; start += step) {
    const some = inputs.slice(start, start + step)
    const found = await Promise.all(some.map((input) => headersOf(blueprint, input, scratchDir)))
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
