// An ingest reads a sheet for its types and again for its rows, and XML costs ten times what its cells do.
// So the first reading keeps its blocks, compressed, for the second.
import { promisify } from 'node:util'
import { deflateRaw, inflateRaw } from 'node:zlib'
import { checkStop, sumOf } from '../../../platform/index.js'
import type { Block, BlockSupply, Doubt, Table } from '../table.js'

/** Of all sheets together: about a million rows of 30 columns. What does not fit is read again. */
const MOST_BYTES = 100e6
// These run on other threads, beside the parser.
const [pack, unpack] = [promisify(deflateRaw), promisify(inflateRaw)]
const PACKING = { level: 1, chunkSize: 1 << 22 }

interface Recording {
  readonly blocks: readonly (Omit<Block, 'bytes'> & { readonly packed: Buffer })[]
  readonly bytes: number
  readonly doubts: readonly Doubt[]
}

const recordings = new Map<string, Recording>()

function keep(key: string, recording: Recording): void {
  recordings.set(key, recording)
  for (const oldest of recordings.keys())
    if (sumOf(recordings.values(), ({ bytes }) => bytes) > MOST_BYTES) recordings.delete(oldest)
}

/** `identity` stands for the file's version and all that decides how its cells become rows. */
const keyOf = (identity: string, { columns, detected }: Table, { blockBytes }: BlockSupply): string =>
  JSON.stringify([identity, columns, detected, blockBytes])

export function recorded(table: Table, identity: string): Table {
  return {
    ...table,
    async *blocks(supply, asText) {
      const blocks: Recording['blocks'][number][] = []
      let [bytes, packing] = [0, Promise.resolve()]
      for await (const block of table.blocks(supply, asText)) {
        const { bytes: cells, ...rest } = block
        await packing
        // A copy, since the block's memory moves to its encoder.
        if (bytes <= MOST_BYTES)
          packing = pack(Buffer.from(cells), PACKING).then((packed) => {
            bytes += packed.length + (block.notes?.lines.byteLength ?? 0)
            blocks.push({ ...rest, packed: Buffer.from(packed) })
          })
        yield block
      }
      await packing
      if (bytes <= MOST_BYTES) keep(keyOf(identity, table, supply), { blocks, bytes, doubts: table.doubts?.() ?? [] })
    },
  }
}

export function replayed(table: Table, identity: string): Table {
  let recording: Recording | undefined
  return {
    ...table,
    doubts: () => [...(recording?.doubts ?? table.doubts?.() ?? [])],
    async *blocks(supply, asText) {
      const key = keyOf(identity, table, supply)
      recording = recordings.get(key)
      recordings.delete(key)
      if (!recording) return yield* table.blocks(supply, asText)
      for (const { packed, ...block } of recording.blocks) {
        checkStop()
        const cells = await unpack(packed, PACKING)
        const memory = await supply.take(cells.length)
        memory.set(cells)
        yield { ...block, bytes: memory.subarray(0, cells.length) }
      }
    },
  }
}
