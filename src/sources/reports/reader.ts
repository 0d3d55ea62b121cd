// Gives the plain tables of a file that has titles, notes, headers of several rows or a column for each period.
import type { ReaderRequest } from '../../lake/index.js'
import {
  type Encoding,
  type OpenedTable,
  type Report,
  reshaped,
  surveyTables,
  type WrongEncoding,
} from '../../tables/index.js'

/** Adds to `encodings` what it finds. The build cannot, since it does not see which table was being read. */
async function survey(
  { open, options }: ReaderRequest,
  encodings: Map<number, Encoding>,
): Promise<(Report | undefined)[]> {
  for (;;) {
    let position = -1
    async function* tables(): AsyncGenerator<OpenedTable> {
      // The columns depend on the rows, so even a look at the headers reads them all.
      for await (const opened of open({ headsOnly: false, encodings })) {
        position++
        yield opened
      }
    }
    try {
      return await surveyTables(tables(), { read: options.read })
    } catch (error) {
      const { encoding } = error as Partial<WrongEncoding>
      if (!encoding || encodings.has(position)) throw error
      encodings.set(position, encoding)
    }
  }
}

export async function* readTables(request: ReaderRequest): AsyncGenerator<OpenedTable> {
  const encodings = new Map(request.options.encodings)
  const reports = await survey(request, encodings)
  yield* reshaped(request.open({ encodings }), reports, request.options)
}
