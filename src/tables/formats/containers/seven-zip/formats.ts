// The formats that Node cannot decode, each as far as it differs from the others.
import type { Chunks, Context, Entry } from '../entry.js'
import { writeScratch } from '../scratch.js'
import { fileSource } from '../source.js'
import { archiveEntries } from './archive.js'
import { check7zHeaders, checkRar4End, checkRarHeaders, isRar5 } from './headers.js'
import { listMembers } from './listing.js'
import { type Archive, extract } from './run.js'

const STREAM_TYPES = { bz2: 'bzip2', xz: 'xz', zst: 'zstd' } as const

/** A container as a stream, and its path if it is a file already. */
interface Packed {
  readonly chunks: Chunks
  readonly path: string | undefined
}

async function* onDisk<T>(packed: Packed, use: (path: string) => AsyncIterable<T>): AsyncGenerator<T, void> {
  if (packed.path !== undefined) return yield* use(packed.path)
  const file = await writeScratch(packed.chunks)
  try {
    yield* use(file.path)
  } finally {
    file.remove()
  }
}

export function decompress(format: keyof typeof STREAM_TYPES, packed: Packed, context: Context): Chunks {
  return onDisk(packed, (path) => extract({ path, type: STREAM_TYPES[format] }, [], context))
}

export function entries(format: '7z' | 'rar', packed: Packed, context: Context): AsyncGenerator<Entry, void> {
  return onDisk(packed, async function* (path): AsyncGenerator<Entry> {
    const source = fileSource(path, context)
    try {
      if (format === '7z') check7zHeaders(source, context)
      else checkRarHeaders(source, context)
      const archive: Archive = { path, type: format === 'rar' && isRar5(source) ? 'rar5' : format }
      const members = await listMembers(archive, context)
      if (archive.type === 'rar') checkRar4End(source, members, context)
      yield* archiveEntries(archive, members, context)
    } finally {
      source.close()
    }
  })
}
