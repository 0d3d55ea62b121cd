// What the writer asks of the place where rows come from.

import { errorOf, type LagoaError, type Message } from '../../../platform/index.js'
import type { DeltaField, DeltaType } from '../schema.js'

/** The source's columns, in its order, under the names and types that the table has for them. */
export interface Plan {
  readonly fields: readonly DeltaField[]
  readonly keys: readonly DeltaField[]
  readonly partitions: readonly DeltaField[]
}

/** Rows of one partition, waiting in scratch space. */
export interface Segment {
  /** Gives the plan's columns and `checksum`. */
  readonly sql: string
  /** Before compression. */
  readonly bytes: number
  /** It makes a data file by itself. */
  readonly isFull: boolean
  readonly discard?: () => void
}

export const SEGMENT_BYTES = 128e6
export const MOST_PARTITIONS = 20_000

export interface RowSource {
  /** Stored in the log, where `origin.ts` reads it back. It holds no password. */
  readonly label: string
  /** For messages. In Portuguese it is a feminine noun without its article. */
  readonly title: Message
  readonly fields: readonly DeltaField[]
  readonly warningMessages: readonly Message[]
  /** Whether the column at this position can be stored as that type, with an error for a value that would change. */
  fits(position: number, type: DeltaType): boolean
  /** SQL for each row's key, as `k0`, `k1`…, and its `checksum`. */
  keys(plan: Plan): Promise<string>
  /** At least the rows whose keys the SQL `wanted` gives; without it, all. Every call sees the same rows. */
  segments(plan: Plan, wanted?: string): AsyncIterable<Segment>
}

export function tooManyPartitions({ partitions }: Plan): LagoaError {
  const names = partitions.map(({ name }) => name)
  return errorOf('limit-exceeded', 'delta.too-many-partitions', { names, most: MOST_PARTITIONS })
}
