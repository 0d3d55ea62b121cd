import { createHash } from 'node:crypto'
import { closeSync, fstatSync, openSync, read, readSync, type Stats, statSync } from 'node:fs'
import { promisify } from 'node:util'
import { borrowChunk, CHUNK_BYTES, checkStop, returnChunk } from '../../platform/index.js'
import { MANIFEST_SUFFIX, readManifest } from './manifest.js'

/** FAT and some network file systems keep times only to two seconds. */
export const CLOCK_SLACK_MS = 2000
const readChunk = promisify(read)

/** The SHA-256 of a file's bytes, in lower-case hexadecimal. */
export async function sha256File(path: string): Promise<string> {
  const hash = createHash('sha256')
  const fd = openSync(path, 'r')
  const chunk = borrowChunk()
  try {
    // For a small file, a trip to the thread pool takes longer than the read.
    const isSmall = fstatSync(fd).size <= CHUNK_BYTES
    for (;;) {
      checkStop()
      const bytesRead = isSmall ? readSync(fd, chunk) : (await readChunk(fd, chunk, 0, CHUNK_BYTES, null)).bytesRead
      if (bytesRead === 0) return hash.digest('hex')
      hash.update(chunk.subarray(0, bytesRead))
    }
  } finally {
    returnChunk(chunk)
    closeSync(fd)
  }
}

/** The manifest's digest, if the file has the size that it records and has not been written since. */
export function trustedDigest(
  dataPath: string,
  stat: Pick<Stats, 'size' | 'mtimeMs'>,
  read: typeof readManifest = readManifest,
): string | undefined {
  const sidecar = statSync(dataPath + MANIFEST_SUFFIX, { throwIfNoEntry: false })
  if (!sidecar || stat.mtimeMs > sidecar.mtimeMs + CLOCK_SLACK_MS) return undefined
  const manifest = read(dataPath)
  return manifest?.size_bytes === stat.size ? manifest.sha256 : undefined
}

/** From the manifest where it can be trusted, and otherwise from the bytes. */
export async function digestOf(dataPath: string): Promise<string> {
  return trustedDigest(dataPath, statSync(dataPath)) ?? sha256File(dataPath)
}
