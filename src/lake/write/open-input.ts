import { availableParallelism } from 'node:os'
import { type OpenedTable, type OpenOptions, openTables } from '../../formats/open-tables.js'
import type { PlannedInput } from '../plan.js'
import type { Blueprint } from './blueprint.js'
import type { Header } from './stored-files.js'

export async function* openInput(
  blueprint: Blueprint,
  input: PlannedInput,
  options: Omit<OpenOptions, 'read' | 'isKnown'>,
): AsyncGenerator<OpenedTable> {
  if (input.query) {
    const { openQuery } = await import('../../formats/query-table.js')
    yield* openQuery(input.query.sql, input.file.name, { scratchDir: options.scratchDir })
  } else {
    yield* openTables(input.file.path, {
      ...options,
      read: blueprint.readOptions(input),
      isKnown: blueprint.mapper.isKnown,
    })
  }
}

/** None for an input that cannot be read or breaks the contract: its conversion then says why. */
async function headersOf(blueprint: Blueprint, input: PlannedInput, scratchDir: string | undefined): Promise<Header[]> {
  const { mapper, trailingNames } = blueprint
  const declared = input.query ? undefined : blueprint.readOptions(input).columns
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

/** The distinct headers of the inputs, in the order of the inputs. */
export async function readHeaders(
  blueprint: Blueprint,
  inputs: readonly PlannedInput[],
  scratchDir: string | undefined,
): Promise<Header[]> {
  const distinct = new Map<string, Header>()
  // Several at a time, because a 7z is opened by another process.
  const step = 2 * availableParallelism()
  for (let start = 0; start < inputs.length; start += step) {
    const some = inputs.slice(start, start + step).map((input) => headersOf(blueprint, input, scratchDir))
    for (const header of (await Promise.all(some)).flat()) distinct.set(JSON.stringify(header), header)
  }
  return [...distinct.values()]
}
