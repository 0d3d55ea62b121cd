// The road from a source's tables to row groups: blocks are read ahead, encoded in parallel and delivered in order.

import { checkStop, free, fromFailure } from '../../platform/index.js'
import { readAgainDoubt, WrongEncoding } from '../formats/encoding.js'
import type { OpenedTable } from '../formats/open-tables.js'
import type { Encoding } from '../formats/read-options.js'
import type { Block, SourceColumn } from '../formats/table.js'
import type { EncodedGroup } from './encode-block.js'
import type { TablePlan } from './encode-plan.js'
import type { EncoderPool } from './encoder-pool.js'
import type { EncodeReply } from './encoder-thread.js'
import { GateAccount } from './gate-account.js'
import type { Gate } from './gate-keys.js'
import type { Reject, Warning } from './report.js'
import { RejectList, TableAccount } from './table-account.js'
import type { Tally } from './tally.js'

export interface ConvertedTable {
  readonly member: string | undefined
  readonly columns: readonly SourceColumn[]
  readonly keyValues?: Readonly<Record<string, string>>
  readonly tally: Tally
  readonly warnings: readonly Warning[]
}

export interface Conversion {
  readonly tables: readonly ConvertedTable[]
  readonly rejects: readonly Reject[]
}

export interface RowGroupSink {
  /** `table` counts from 0. The bytes of a large group are gone once this returns. */
  add(group: EncodedGroup, table: number, member: string | undefined): void
  /** Forgets all that this conversion has added. */
  reset(): void
}

export interface ConversionRequest {
  /** The raw file's name. */
  readonly name: string
  readonly open: (encodings: ReadonlyMap<number, Encoding>) => AsyncIterable<OpenedTable>
  /** `position` counts the source's tables from 0. */
  readonly plan: (opened: OpenedTable, position: number) => TablePlan
  /** The one that the plans were made for. */
  readonly gate?: Gate
  readonly sink: RowGroupSink
  readonly pool: EncoderPool
  /** The sink is not touched before this resolves, so sources that share one can overlap. */
  readonly turn?: Promise<unknown>
  /** Called once the source has been read, while its last blocks may still be encoding. */
  readonly onRead?: () => void
}

/** One pass over the source. */
class Attempt {
  readonly tables: ConvertedTable[] = []
  readonly rejects: RejectList
  readonly gate: GateAccount | undefined
  /** How many tables have been opened. */
  opened = 0
  #delivered: Promise<unknown>
  #failure: { error: unknown } | undefined

  constructor(private readonly request: ConversionRequest) {
    this.rejects = new RejectList(request.name)
    this.gate = request.gate && new GateAccount(request.gate, request.name)
    this.#delivered = request.turn ?? Promise.resolve()
  }

  #inOrder(step: () => Promise<void> | void): void {
    this.#delivered = this.#delivered.then(step).catch((error: unknown) => {
      this.#failure ??= { error }
    })
  }

  async #readTable(opened: OpenedTable, index: number, notes: readonly Warning[]): Promise<void> {
    const { pool, sink } = this.request
    const { table, member } = opened
    const plan = this.request.plan(opened, index)
    const account = new TableAccount(opened, plan, this.rejects)
    let openRecord: Buffer | undefined
    const deliver = async (reply: EncodeReply): Promise<void> => {
      // The block before ended inside quotes, so this one was parsed from the wrong place.
      if (openRecord) reply = await pool.encode(plan.encode, prefixed(openRecord, reply.block))
      if ('failure' in reply) throw fromFailure(reply.failure)
      const position = { label: table.label, line: account.line }
      const keys = reply.encoded.gate?.keys
      const repeats = keys && this.gate?.findRepeats(keys, position)
      if (repeats && plan.encode.gate) {
        // A copy goes to the thread, because the block's own memory is still to be given back.
        const copy = { ...reply.block, bytes: new Uint8Array(reply.block.bytes) }
        reply = await pool.encode({ ...plan.encode, gate: { ...plan.encode.gate, repeats } }, copy)
        if ('failure' in reply) throw fromFailure(reply.failure)
      }
      const { encoded, block } = reply
      this.gate?.addBlock(encoded, plan.encode, position)
      account.addBlock(encoded)
      for (const row of block.notes?.shown ?? []) this.rejects.keepDropped(row, member)
      for (const group of encoded.groups) {
        sink.add(group, index, member)
        free(group.rowGroup.bytes.buffer as ArrayBuffer)
      }
      openRecord =
        encoded.consumed < block.bytes.length ? Buffer.from(block.bytes.subarray(encoded.consumed)) : undefined
    }
    for await (const block of table.blocks(pool, plan.asText)) {
      const replied = pool.encode(plan.encode, block)
      this.#inOrder(async () => {
        const reply = await replied
        try {
          if (!this.#failure) await deliver(reply)
        } finally {
          pool.giveBack(reply.block.bytes)
        }
      })
      if (this.#failure) return
      checkStop()
    }
    this.#inOrder(() => {
      if (!this.#failure)
        this.tables.push({
          member,
          columns: table.columns,
          keyValues: plan.keyValues ? { ...table.keyValues, ...plan.keyValues } : table.keyValues,
          tally: account.tally,
          warnings: [...account.close(), ...notes],
        })
    })
  }

  async read(encodings: ReadonlyMap<number, Encoding>): Promise<void> {
    for await (const opened of this.request.open(encodings)) {
      const index = this.opened++
      const encoding = encodings.get(index)
      await this.#readTable(opened, index, encoding ? [readAgainDoubt(opened.table.label, encoding)] : [])
      if (this.#failure) return
    }
    this.#inOrder(() => {
      const [first] = this.tables
      const verdict = this.#failure ? undefined : this.gate?.close()
      if (first && verdict) this.tables[0] = { ...first, warnings: [...first.warnings, ...verdict] }
    })
  }

  /** Waits for every block in flight, and returns the first failure among them. */
  async drain(): Promise<{ error: unknown } | undefined> {
    await this.#delivered
    return this.#failure
  }
}

function prefixed(prefix: Buffer, block: Block): Block {
  const bytes = new Uint8Array(prefix.length + block.bytes.length)
  bytes.set(prefix)
  bytes.set(block.bytes, prefix.length)
  return { ...block, bytes }
}

/** On failure the sink is left as it was found. */
export async function convertTables(request: ConversionRequest): Promise<Conversion> {
  const encodings = new Map<number, Encoding>()
  for (;;) {
    const attempt = new Attempt(request)
    const readFailure = await attempt.read(encodings).then(
      () => undefined,
      (error: unknown) => ({ error }),
    )
    const wrongEncoding = readFailure?.error instanceof WrongEncoding ? readFailure.error : undefined
    if (!wrongEncoding) request.onRead?.()
    const blockFailure = await attempt.drain()
    // Damage to the container explains whatever its content then looked like.
    const failure = readFailure ?? blockFailure
    if (!failure) return { tables: attempt.tables, rejects: attempt.rejects.rejects }
    request.sink.reset()
    attempt.gate?.rollBack()
    if (!wrongEncoding) throw failure.error
    encodings.set(attempt.opened - 1, wrongEncoding.encoding)
  }
}
