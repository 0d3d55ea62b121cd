import { LagoaError, type Message, msg } from '../../../platform/index.js'
import { type Chunks, type Context, describe } from './entry.js'

/** Containers around one member. A `.tar.gz` counts as two. */
export const MAX_DEPTH = 8
export const MAX_MEMBERS = 1_000_000
/** One line repeated without end shrinks 1,000 times in zip, 7,000 in 7z and 11,000 in zst. */
const MAX_EXPANSION = 20_000
const ALWAYS_ALLOWED_BYTES = 2 ** 30

const exceeded = (message: Message): LagoaError =>
  new LagoaError(message, { code: 'limit-exceeded', hint: msg('unpack.limit-hint') })

export function checkDepth(depth: number, context: Context): void {
  if (depth >= MAX_DEPTH) throw exceeded(msg('unpack.too-deep', { label: describe(context), most: MAX_DEPTH }))
}

export function checkMemberCount(count: number, context: Context): void {
  if (count > MAX_MEMBERS)
    throw exceeded(msg('unpack.too-many-members', { label: describe(context), most: MAX_MEMBERS }))
}

/** What one raw file may unpack to, over all its nested containers. */
export class Allowance {
  private members = 0
  private readonly bytesByDepth: number[] = []
  private readonly maxBytes: number

  constructor(
    rawSize: number,
    private readonly rawFile: Context,
  ) {
    this.maxBytes = Math.max(ALWAYS_ALLOWED_BYTES, rawSize * MAX_EXPANSION)
  }

  countMember(): void {
    checkMemberCount(++this.members, this.rawFile)
  }

  /** Each depth has its own sum, so that the bytes of a `.tar.gz` do not count twice. */
  async *metered(chunks: Chunks, depth: number): Chunks {
    for await (const chunk of chunks) {
      const bytes = (this.bytesByDepth[depth] ?? 0) + chunk.length
      if (bytes > this.maxBytes)
        throw exceeded(msg('unpack.too-large', { label: describe(this.rawFile), most: MAX_EXPANSION }))
      this.bytesByDepth[depth] = bytes
      yield chunk
    }
  }
}
