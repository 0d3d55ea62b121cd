import type { ReaderRequest } from '../../lake/index.js'
import type { Encoding, OpenedTable, WrongEncoding } from '../../tables/index.js'

/**
 * What `look` makes of a file's whole tables, before they are read to be converted. It adds to `encodings` what it
 * finds. The build cannot, since it does not see which table was being read.
 */
export async function surveyed<Found>(
  { open }: ReaderRequest,
  encodings: Map<number, Encoding>,
  look: (tables: AsyncIterable<OpenedTable>) => Promise<Found>,
): Promise<Found> {
  for (;;) {
    let position = -1
    async function* tables(): AsyncGenerator<OpenedTable> {
      for await (const opened of open({ headsOnly: false, encodings })) {
        position++
        yield opened
      }
    }
    try {
      return await look(tables())
    } catch (error) {
      const { encoding } = error as Partial<WrongEncoding>
      if (!encoding || encodings.has(position)) throw error
      encodings.set(position, encoding)
    }
  }
}
