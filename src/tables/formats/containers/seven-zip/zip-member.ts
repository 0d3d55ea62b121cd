// Zip members in the methods that zlib lacks: Deflate64, bzip2, LZMA, PPMd, xz, zstd and the ancient ones.
import type { Chunks, Context } from '../entry.js'
import { writeScratch } from '../scratch.js'
import type { ZipMember, ZipRecord } from '../zip-directory.js'
import { plainNames } from './command.js'
import { extract } from './run.js'

const plainNamesOf = new WeakMap<readonly ZipRecord[], ReadonlySet<string>>()

/** 7-Zip reads the zip in place if the member's name is safe to give it, and otherwise a zip of that member alone. */
export async function* extractZipMember({ source, records, record, start }: ZipMember, context: Context): Chunks {
  const plain = plainNamesOf.get(records) ?? plainNames(records)
  plainNamesOf.set(records, plain)
  if (source.path !== undefined && record.name === record.rawName && plain.has(record.name))
    return yield* extract({ path: source.path, type: 'zip' }, [record.name], context)
  const file = await writeScratch(zipAround(source.range(start, start + record.packedSize), record))
  try {
    yield* extract({ path: file.path, type: 'zip' }, [], context)
  } finally {
    file.remove()
  }
}

function littleEndian(...fields: (readonly [bytes: number, value: number])[]): Buffer {
  const parts = fields.map(([bytes, value]) => {
    const part = Buffer.alloc(8)
    part.writeBigUInt64LE(BigInt(value))
    return part.subarray(0, bytes)
  })
  return Buffer.concat(parts)
}

/** A ZIP64 file around bytes that are packed already, which zip libraries cannot write. */
async function* zipAround(packed: Chunks, { flags, method, crc, size, packedSize }: ZipRecord): Chunks {
  const [version, inZip64, methodOptions] = [45, 0xffffffff, flags & 0b110]
  const nameAndSizes = Buffer.concat([Buffer.from('m'), littleEndian([2, 1], [2, 16], [8, size], [8, packedSize])])
  const common = Buffer.concat([
    littleEndian([2, version], [2, methodOptions], [2, method], [4, 0]),
    littleEndian([4, crc], [4, inZip64], [4, inZip64], [2, 1], [2, nameAndSizes.length - 1]),
  ])
  const header = Buffer.concat([littleEndian([4, 0x04034b50]), common, nameAndSizes])
  const directory = Buffer.concat([littleEndian([4, 0x02014b50], [2, version]), common, Buffer.alloc(14), nameAndSizes])
  const directoryAt = header.length + packedSize
  yield header
  yield* packed
  yield Buffer.concat([
    directory,
    littleEndian([4, 0x06064b50], [8, 44], [2, version], [2, version], [8, 0]),
    littleEndian([8, 1], [8, 1], [8, directory.length], [8, directoryAt]),
    littleEndian([4, 0x07064b50], [4, 0], [8, directoryAt + directory.length], [4, 1]),
    littleEndian([4, 0x06054b50], [4, 0], [2, 1], [2, 1], [4, directory.length], [4, inZip64], [2, 0]),
  ])
}
