import { LagoaError } from '../../../platform/errors.js'
import { type Chunks, type Context, describe } from './entry.js'

/** Containers around one member. A `.tar.gz` counts as two. */
export const MAX_DEPTH = 8
export const MAX_MEMBERS = 1_000_000
/** One line repeated without end shrinks 1,000 times in zip, 7,000 in 7z and 11,000 in zst. */
const MAX_EXPANSION = 20_000
const ALWAYS_ALLOWED_BYTES = 2 ** 30

function exceeded(context: Context, cause: string): LagoaError {
  return new LagoaError(`${describe(context)} ${cause}`, {
    code: 'limit-exceeded',
    hint: 'If you trust the file, unpack it with another program and use the files inside.',
  })
}

export function checkDepth(depth: number, context: Context): void {
  if (depth >= MAX_DEPTH) throw exceeded(context, `nests containers more than ${MAX_DEPTH} deep`)
}

export function checkMemberCount(count: number, context: Context): void {
  if (count > MAX_MEMBERS) throw exceeded(context, `holds more than ${MAX_MEMBERS} members`)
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
      if (bytes > this.maxBytes) throw exceeded(this.rawFile, `unpacks to more than ${MAX_EXPANSION} times its size`)
      this.bytesByDepth[depth] = bytes
      yield chunk
    }
  }
}
