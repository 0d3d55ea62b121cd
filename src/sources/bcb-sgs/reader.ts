import type { ReaderRequest } from '../../lake/index.js'
import { type OpenedTable, rowTable, type SourceRow } from '../../tables/index.js'
import { observationsOf } from './observations.js'

// One archived copy of a series, as a table.

const COLUMNS = ['serie', 'data', 'data_fim', 'valor'].map((header) => ({ header }))

export async function* readTables({ datasetId, input: { file } }: ReaderRequest): AsyncGenerator<OpenedTable> {
  const observations = observationsOf(file)
  async function* rows(): AsyncGenerator<SourceRow[]> {
    yield observations.map((cells, at) => ({ line: at + 1, cells: [datasetId, ...cells] }))
  }
  yield { member: undefined, table: await rowTable({ label: file.name, columns: COLUMNS, preamble: 0, rows: rows() }) }
}
