import { type Message, msg } from '../../platform/index.js'
import type { RecordFault } from './delimited/faults.js'
import { NONE_REJOINED } from './delimited/surplus.js'

const widthReasons = new Map<string, Message>()

/** Made once for each pair, since every row of a file may need it. */
export function wrongWidth(found: number, expected: number): Message {
  const key = `${found} ${expected}`
  if (!widthReasons.has(key)) widthReasons.set(key, msg('reject.wrong-width', { found, expected }))
  return widthReasons.get(key) as Message
}

/** What reading one block found. Lines count from 0 at the block's start. */
export class LoadReport {
  lines = 0
  /** Records met, counted as they are met, apart from what became of them. */
  read = 0
  rejected = 0
  readonly dropped: Record<string, number> = {}
  readonly rejectedRows: { line: number; reason: Message; raw: Buffer }[] = []
  strayQuotes = 0
  firstStrayLine = 0
  rejoined = NONE_REJOINED
  /** Why the record at `lines` stops the whole file. */
  fault: RecordFault | undefined

  constructor(private readonly examplesWanted: number) {}

  drop(rule: string, count: number): void {
    if (count === 0) return
    this.read += count
    this.dropped[rule] = (this.dropped[rule] ?? 0) + count
  }

  /** `raw` lies in the kernel's memory, so the start of it is copied. */
  reject(reason: Message, raw: Buffer): void {
    if (this.rejected++ >= this.examplesWanted) return
    this.rejectedRows.push({ line: this.lines, reason, raw: Buffer.from(raw.subarray(0, MAX_EXAMPLE_BYTES + 4)) })
  }

  countStrayQuotes(count: number): void {
    if (this.strayQuotes === 0) this.firstStrayLine = this.lines
    this.strayQuotes += count
  }
}

/** How much of a rejected row or failed value is kept. */
export const MAX_EXAMPLE_BYTES = 4096
