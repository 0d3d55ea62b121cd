import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { removeOwn, stagingName } from '../../../platform/files/index.js'
import { scratchFolder } from '../../../platform/index.js'
import type { Chunks, Context } from './entry.js'
import { fileSource, memorySource, type Source } from './source.js'

const MAX_MEMORY_BYTES = 16 * 1024 * 1024

export interface ScratchFile {
  readonly path: string
  remove(): void
}

export async function writeScratch(chunks: Chunks): Promise<ScratchFile> {
  const dir = scratchFolder()
  const path = join(dir, stagingName('.unpack'))
  const remove = (): void => removeOwn(path)
  await mkdir(dir, { recursive: true })
  try {
    await writeFile(path, chunks, { flag: 'wx', mode: 0o600 })
  } catch (error) {
    remove()
    throw error
  }
  return { path, remove }
}

/** Gives a stream random access: in memory if it is small, else through a scratch file that closing removes. */
export async function spool(chunks: Chunks, context: Context): Promise<Source> {
  const { taken, ended } = await take(chunks, MAX_MEMORY_BYTES)
  if (ended) return memorySource(Buffer.concat(taken))
  const file = await writeScratch(resumed(taken, chunks))
  try {
    const source = fileSource(file.path, context)
    const close = (): void => {
      source.close()
      file.remove()
    }
    return { ...source, close }
  } catch (error) {
    file.remove()
    throw error
  }
}

/** Takes chunks until they hold `bytes`, and leaves the stream open. */
export async function take(chunks: Chunks, bytes: number): Promise<{ taken: Buffer[]; ended: boolean }> {
  const taken: Buffer[] = []
  for (let size = 0; size < bytes; ) {
    const next = await chunks.next()
    if (next.done) return { taken, ended: true }
    taken.push(next.value)
    size += next.value.length
  }
  return { taken, ended: false }
}

/** The whole stream again after `take`. */
export async function* resumed(taken: Buffer[], rest: Chunks): Chunks {
  try {
    yield* taken.splice(0)
    yield* rest
  } finally {
    await rest.return()
  }
}
