import { basename } from 'node:path'
import { LagoaError } from '../../../platform/index.js'
import { type Chunks, type Context, describe, type Entry, within } from './entry.js'
import { gunzip } from './inflate.js'
import { isNonData, isPassedOver } from './junk.js'
import { Allowance, checkDepth } from './limits.js'
import type { Member, MemberSizes, UnpackOptions } from './member.js'
import { resumed, spool, take } from './scratch.js'
import { type Format, formatOf, HEAD_BYTES, refuseDamagedSignature, withoutCompressorSuffix } from './signatures.js'
import { counted, fileSource, type Source } from './source.js'

/** The raw file or something inside it, not yet known to be plain or a container. */
interface Item {
  /** Its path as a member, should it be plain. */
  readonly path: string
  readonly context: Context
  /** How many containers are around it. */
  readonly depth: number
  readonly allowance: Allowance
  /** Nothing is read until the first chunk is asked for. */
  readonly chunks: Chunks
  /** Only the raw file has random access from the start. */
  readonly source?: Source
  readonly sizes?: MemberSizes
}

/**
 * Yields the plain files inside a raw file, through nested containers, or the file itself when it is no container.
 * Some damage shows only after the last member, so a file is known to be whole once this iteration has ended.
 */
export async function* unpack(path: string, options: UnpackOptions = {}): AsyncGenerator<Member> {
  const context: Context = { ...options, file: path, member: '' }
  const source = fileSource(path, context)
  try {
    const head = source.slice(0, HEAD_BYTES)
    const chunks = counted(source.range(0, source.size, !formatOf(head)), (bytes) =>
      options.onProgress?.(bytes / source.size),
    )
    const allowance = new Allowance(source.size, context)
    yield* expand({ path: basename(path), context, depth: 0, allowance, chunks, source }, head)
    options.onProgress?.(1)
  } finally {
    source.close()
  }
}

async function* expand(item: Item, knownHead?: Buffer): AsyncGenerator<Member> {
  const taken = knownHead ? [] : (await take(item.chunks, HEAD_BYTES)).taken
  const head = knownHead ?? headOf(taken)
  const rewound = knownHead ? item : { ...item, chunks: resumed(taken, item.chunks) }
  try {
    const format = formatOf(head) ?? (await formatByEnd(item))
    if (format) {
      checkDepth(item.depth, item.context)
      yield* open(format, rewound)
    } else {
      refuseDamagedSignature(head, item.path, item.context)
      yield* plain(rewound)
    }
  } finally {
    await rewound.chunks.return()
    await item.chunks.return()
  }
}

function headOf(taken: readonly Buffer[]): Buffer {
  const size = taken.reduce((sum, chunk) => sum + chunk.length, 0)
  return Buffer.concat(taken, Math.min(size, HEAD_BYTES))
}

async function formatByEnd({ source, path }: Item): Promise<Format | undefined> {
  if (!source || !/\.zip$/i.test(path)) return undefined
  const { endsLikeZip } = await import('./zip-directory.js')
  return endsLikeZip(source) ? 'zip' : undefined
}

/** Each format's code is loaded when it is first met. */
async function* open(format: Format, item: Item): AsyncGenerator<Member> {
  const { chunks, context } = item
  if (format === 'zip') return yield* openZip(item)
  if (format === 'gz') return yield* decompressed(item, gunzip(chunks, context))
  if (format === 'tar') return yield* entriesOf(item, (await import('./tar.js')).tarEntries(chunks, context))
  const sevenZip = await import('./seven-zip/formats.js')
  const packed = { chunks, path: item.source?.path }
  if (format === '7z' || format === 'rar') yield* entriesOf(item, sevenZip.entries(format, packed, context))
  else yield* decompressed(item, sevenZip.decompress(format, packed, context))
}

async function* openZip(item: Item): AsyncGenerator<Member> {
  const { readZipDirectory } = await import('./zip-directory.js')
  const { isOfficeDocument, zipEntries } = await import('./zip.js')
  const source = item.source ?? (await spool(item.chunks, item.context))
  try {
    const records = await readZipDirectory(source, item.context)
    if (isOfficeDocument(records)) yield* plain({ ...item, chunks: source.range(0, source.size) })
    else yield* entriesOf(item, zipEntries(source, records, item.context))
  } finally {
    if (source !== item.source) source.close()
  }
}

/** A single-stream compressor adds no folder to the path: `a.csv.gz` holds `a.csv`. */
function decompressed(parent: Item, chunks: Chunks): AsyncGenerator<Member> {
  const context = { ...parent.context, onProgress: undefined }
  return expand(inside(parent, withoutCompressorSuffix(parent.path), context, chunks))
}

async function* entriesOf(parent: Item, entries: Iterable<Entry> | AsyncIterable<Entry>): AsyncGenerator<Member> {
  for await (const entry of entries) {
    parent.allowance.countMember()
    const context = within(parent.context, entry.name)
    const item = { ...inside(parent, context.member, context, entry.read()), sizes: entry.sizes }
    // Known non-data is not looked into, so it costs nothing, and a damaged manual does not condemn the tables.
    yield* isNonData(item.path) || isPassedOver(item.path, context) ? plain(item) : expand(item, entry.head?.())
  }
}

function inside({ depth, allowance }: Item, path: string, context: Context, chunks: Chunks): Item {
  return { path, context, depth: depth + 1, allowance, chunks: allowance.metered(chunks, depth) }
}

async function* plain({ path, context, depth, chunks, sizes }: Item): AsyncGenerator<Member> {
  let state: 'unread' | 'reading' | 'passed' = 'unread'
  // A closed stream would simply end, and pass for a short member.
  const misuse = (): LagoaError =>
    new LagoaError(`${describe(context)} was read twice, or after the next member was asked for`, { code: 'internal' })
  async function* read(): Chunks {
    if (state !== 'unread') throw misuse()
    state = 'reading'
    yield* chunks
    if (state !== 'reading') throw misuse()
  }
  try {
    yield { path, packed: depth > 0, sizes, read }
  } finally {
    state = 'passed'
    await chunks.return()
  }
}
