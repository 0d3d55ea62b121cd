// The output of a `COPY … TO STDOUT`, in memory that is used again. pg-copy-streams allocates for each piece, and
// collecting that garbage was 4% of a Delta load.
import type { Client, Submittable } from 'pg'
import { errorOf, msg } from '../../platform/index.js'

const READ_AHEAD_BYTES = 1 << 20
const LARGEST_ROW = 100e6

/** Yields whole rows, each piece valid until the next is asked for. */
export async function* copyOut(client: Client, statement: string, roomForRow: number): AsyncGenerator<Buffer> {
  const socket = client.connection.stream
  let [filling, spare] = [Buffer.alloc(0), Buffer.alloc(0)]
  let filled = 0
  let ending: { readonly error?: unknown } | undefined
  let wake = (): void => {}
  const end = (error?: unknown): void => {
    ending ??= { error }
    wake()
  }
  // The client holds a row until all of it has come.
  let sinceRow = 0
  const size = Math.min(roomForRow, LARGEST_ROW)
  const watchSize = ({ length }: Buffer): void => {
    sinceRow += length
    if (sinceRow <= size) return
    socket.pause()
    end(
      errorOf(
        'limit-exceeded',
        'delta.row-too-large',
        { size },
        msg('delta.shorten-row', { isMemory: size < LARGEST_ROW, most: LARGEST_ROW }),
      ),
    )
  }
  const query: Submittable & Record<string, unknown> = {
    submit: (connection) => connection.query(statement),
    handleCopyData({ chunk }: { chunk: Buffer }) {
      const needed = filled + chunk.length
      if (needed > filling.length) filling = Buffer.concat([filling.subarray(0, filled)], needed + 2 * READ_AHEAD_BYTES)
      filling.set(chunk, filled)
      filled = needed
      sinceRow = 0
      if (filled < READ_AHEAD_BYTES) return
      socket.pause()
      wake()
    },
    handleCommandComplete() {},
    handleReadyForQuery: () => end(),
    handleError: end,
  }
  socket.prependListener('data', watchSize)
  client.query(query)
  try {
    for (let isLast = false; !isLast; ) {
      if (!ending && filled < READ_AHEAD_BYTES)
        await new Promise<void>((resolve) => {
          wake = resolve
        })
      if (ending?.error) throw ending.error
      const rows = filling.subarray(0, filled)
      ;[filling, spare, filled, isLast] = [spare, filling, 0, ending !== undefined]
      socket.resume()
      yield rows
    }
  } finally {
    socket.off('data', watchSize)
  }
}
