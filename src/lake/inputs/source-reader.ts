// The code that a plan names as its `reader`: it stands between the file formats and the casts.

import { errorOf } from '../../platform/index.js'
import { type OpenedTable, type OpenOptions, openTables, type Table, WrongEncoding } from '../../tables/index.js'
import type { Input } from '../plan.js'

export interface ReaderRequest {
  readonly datasetId: string
  readonly input: Input
  /** With `headsOnly`, only the columns of the tables are wanted. */
  readonly options: OpenOptions
  /** The tables that the file has without a reader, with these options changed. */
  open(changes?: Partial<OpenOptions>): AsyncGenerator<OpenedTable>
}

/** What a reader's module exports as `readTables`. It accounts for every row, as any table does. */
export type SourceReader = (request: ReaderRequest) => AsyncIterable<OpenedTable>

/** A task's process is a bundle, so the module has its own copy of this error's class. */
async function* withOwnErrors<T>(items: AsyncIterable<T>): AsyncGenerator<T> {
  try {
    yield* items
  } catch (error) {
    if (error instanceof Error && error.constructor.name === 'WrongEncoding')
      throw new WrongEncoding((error as WrongEncoding).encoding)
    throw error
  }
}

function guarded(table: Table): Table {
  const { label, columns, layout, firstLine, preamble } = table
  return {
    label,
    columns,
    layout,
    firstLine,
    preamble,
    sample: (column) => table.sample(column),
    blocks: (supply, asText) => withOwnErrors(table.blocks(supply, asText)),
    doubts: () => table.doubts?.() ?? [],
    get keyValues() {
      return table.keyValues
    },
    get detected() {
      return table.detected
    },
  }
}

export async function* readWith(moduleUrl: string, request: Omit<ReaderRequest, 'open'>): AsyncGenerator<OpenedTable> {
  const { readTables } = (await import(moduleUrl)) as { readTables?: SourceReader }
  if (!readTables) throw errorOf('internal', 'input.no-reader', { moduleUrl })
  const open: ReaderRequest['open'] = (changes) =>
    openTables(request.input.file.path, { ...request.options, ...changes })
  for await (const { table, member } of withOwnErrors(readTables({ ...request, open })))
    yield { table: guarded(table), member }
}
