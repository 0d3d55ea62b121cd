import { msg } from '../../../../platform/index.js'
import {
  type Chunks,
  type Context,
  corrupt,
  ENCRYPTED,
  type Entry,
  tidyName,
  unsupported,
  verified,
  within,
} from '../entry.js'
import { counted } from '../source.js'
import { plainNames } from './command.js'
import type { Listed } from './listing.js'
import { type Archive, extract } from './run.js'

/** Below this, unpacking unwanted bytes is as quick as starting 7-Zip again. */
const WORTH_RESTARTING_BYTES = 16 * 1024 * 1024
/** Well within the shortest command line, that of Windows. */
const MAX_SELECTION_CHARS = 8000

/** One run of 7-Zip, seen as a position within the bytes of all members laid end to end. */
class Extraction {
  private pending: Buffer = Buffer.alloc(0)

  constructor(
    private readonly output: Chunks,
    public position: number,
  ) {}

  /** Yields the bytes up to `end`, or fewer if the output ends first. Stopping early leaves the run going. */
  async *until(end: number): Chunks {
    while (this.position < end) {
      if (this.pending.length === 0) {
        const next = await this.output.next()
        if (next.done) return
        this.pending = next.value
      }
      const chunk = this.pending.subarray(0, Math.min(this.pending.length, end - this.position))
      this.pending = this.pending.subarray(chunk.length)
      this.position += chunk.length
      yield chunk
    }
  }

  async skipTo(position: number, context: Context): Promise<void> {
    for await (const _ of this.until(position));
    if (this.position < position) throw corrupt(context, msg('unpack.fewer-than-listed'))
  }

  /** Waits for 7-Zip's verdict on everything that it has extracted. */
  async finish(total: number, context: Context): Promise<void> {
    await this.skipTo(total, context)
    if (this.pending.length > 0 || !(await this.output.next()).done)
      throw corrupt(context, msg('unpack.more-than-listed'))
  }

  async stop(): Promise<void> {
    await this.output.return()
  }
}

/** The files of a 7z or RAR in stored order, all from one run of 7-Zip, which starts when the first is read. */
export async function* archiveEntries(
  archive: Archive,
  members: readonly Listed[],
  context: Context,
): AsyncGenerator<Entry> {
  const locked = members.find((member) => member.isEncrypted)
  if (locked) throw unsupported(within(context, locked.name), ENCRYPTED)
  const total = members.reduce((sum, member) => sum + member.size, 0)
  let extraction: Extraction | undefined
  let awaitsVerdict = false

  function start(names: readonly string[], position: number): Extraction {
    return new Extraction(extract(archive, names, { ...context, onProgress: undefined }), position)
  }

  /** The names from `index` on, if 7-Zip can be told to extract just those. */
  function selection(index: number): string[] | undefined {
    const names = members.slice(index).flatMap((member) => (member.size > 0 ? [member.name] : []))
    if (names.join(' ').length > MAX_SELECTION_CHARS) return undefined
    const plain = plainNames(members)
    return names.every((name) => plain.has(name)) ? names : undefined
  }

  async function reach(member: Listed, index: number, offset: number): Promise<Extraction> {
    const gap = offset - (extraction?.position ?? 0)
    const names = member.isIndependent && gap > WORTH_RESTARTING_BYTES && !awaitsVerdict ? selection(index) : undefined
    if (names) {
      await extraction?.stop()
      extraction = start(names, offset)
    }
    extraction ??= start([], 0)
    await extraction.skipTo(offset, context)
    return extraction
  }

  async function* bytesOf(member: Listed, index: number, offset: number): Chunks {
    if (member.size === 0) return
    const run = await reach(member, index, offset)
    const end = offset + member.size
    const own = within(context, tidyName(member.name))
    // 7-Zip speaks only when it ends. That is in time for the last member; the others are checked here.
    yield* verified(run.until(end), { size: member.size, crc: end === total ? undefined : member.crc }, own)
    if (end === total) await run.finish(total, context)
    else awaitsVerdict ||= member.crc === undefined
  }

  try {
    let next = 0
    for (const [index, member] of members.entries()) {
      const offset = next
      next += member.size
      if (!member.isFile) continue
      const report = (bytes: number): void => context.onProgress?.((offset + bytes) / total)
      yield { name: tidyName(member.name), read: () => counted(bytesOf(member, index, offset), report) }
    }
    if (awaitsVerdict && !context.headsOnly) await extraction?.finish(total, context)
  } finally {
    await extraction?.stop()
  }
}
