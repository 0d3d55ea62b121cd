// Gives the plain tables of a file that has titles, notes, headers of several rows or a column for each period.
import type { ReaderRequest } from '../../lake/index.js'
import { type OpenedTable, reshaped, surveyTables } from '../../tables/index.js'
import { surveyed } from './survey.js'

export async function* readTables(request: ReaderRequest): AsyncGenerator<OpenedTable> {
  const encodings = new Map(request.options.encodings)
  // The columns depend on the rows, so even a look at the headers reads them all.
  const reports = await surveyed(request, encodings, (tables) => surveyTables(tables, { read: request.options.read }))
  yield* reshaped(request.open({ encodings }), reports, request.options)
}
