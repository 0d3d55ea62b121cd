import { pipeline } from 'node:stream/promises'
import tar from 'tar-stream'
import { LagoaError, messageOf, msg, systemCode } from '../../../platform/index.js'
import {
  type Chunks,
  type Context,
  corrupt,
  decodeName,
  type Entry,
  tidyName,
  truncated,
  unsupported,
  verified,
  within,
} from './entry.js'
import { counted } from './source.js'

const BLOCK_BYTES = 512
/** Latin-1 keeps the bytes of a name, and the "unknown" format is the oldest tar's. */
const PARSER_OPTIONS: object = { filenameEncoding: 'latin1', allowUnknownFormat: true }

/** What tar-stream gives, with the fields that its types leave out. */
interface TarEntry extends AsyncIterable<Buffer> {
  readonly header: {
    readonly name: string
    readonly type: string | null
    readonly size: number
    readonly byteOffset: number
    readonly pax: Readonly<Record<string, string>> | null
  }
}

function explain(error: unknown, context: Context): unknown {
  if (error instanceof LagoaError || systemCode(error)) return error
  if (messageOf(error) === 'Unexpected end of data') return truncated(context, msg('unpack.tar-cut'))
  return corrupt(context, msg('unpack.tar-header'))
}

/** The files of a tar in stored order. Tar has no checksum for their contents. */
export async function* tarEntries(input: Chunks, context: Context): AsyncGenerator<Entry> {
  const parser = tar.extract(PARSER_OPTIONS)
  const entries = (parser as unknown as AsyncIterable<TarEntry>)[Symbol.asyncIterator]()
  let inputBytes = 0
  let dataEnd = 0
  const measured = counted(input, (bytes) => {
    inputBytes = bytes
  })
  let failure: unknown
  const feeding = pipeline(measured, parser).catch((error) => {
    failure = error
  })

  async function fail(error: unknown): Promise<never> {
    parser.destroy()
    await feeding
    // The parser's readers may hear only that it was destroyed.
    throw explain(failure ?? error, context)
  }

  /** Discards the rest of the current entry, and finds the next or checks the end. */
  async function advance(rest?: AsyncIterator<Buffer>): Promise<TarEntry | undefined> {
    while (rest && !(await rest.next().catch(fail)).done);
    const next = await entries.next().catch(fail)
    if (!next.done) return next.value
    await feeding
    if (failure) throw explain(failure, context)
    // The parser is content with a tar that was cut between two members.
    if (inputBytes < dataEnd + 2 * BLOCK_BYTES) throw truncated(context, msg('unpack.tar-end'))
    return undefined
  }

  try {
    for (let entry = await advance(); entry; ) {
      const { type, size, byteOffset, pax, name: storedName } = entry.header
      const name = tidyName(pax?.path ?? decodeName(Buffer.from(storedName, 'latin1')))
      if (type === null || Object.keys(pax ?? {}).some((key) => key.startsWith('GNU.sparse')))
        throw unsupported(within(context, name), msg('unpack.tar-kind'))
      dataEnd = byteOffset + (type === 'directory' ? 0 : size)
      const data = entry[Symbol.asyncIterator]()
      let following: Promise<TarEntry | undefined> | undefined
      const read = async function* (): Chunks {
        for (let next = await data.next().catch(fail); !next.done; next = await data.next().catch(fail))
          yield next.value
        // Looking ahead lets the checksum of a compressor around the tar fail its last member in time.
        following = advance()
        await following
      }
      if (type === 'file' || type === 'contiguous-file')
        yield { name, read: () => verified(read(), { size }, within(context, name)) }
      entry = await (following ?? advance(type === 'directory' ? undefined : data))
    }
  } finally {
    parser.destroy()
    await feeding
  }
}
