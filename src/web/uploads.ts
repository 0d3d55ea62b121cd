// A browser does not say where a dropped file is, so a copy goes under the work folder.

import { createWriteStream, existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import {
  confined,
  isStaged,
  publishFile,
  removeOwn,
  stagingName,
  sweepDeadOwners,
  syncFile,
} from '../platform/files/index.js'
import { errorOf } from '../platform/index.js'
import type { Place } from './protocol.js'

export const UPLOADS = 'uploads'
const NOT_A_NAME = /^\.|[/\\\p{Cc}]|^\s*$/u

/** Files that are dropped together share a `batch`, and so a folder. */
function checkedPath(batch: string, names: readonly string[]): string {
  if (/^[\w-]{1,40}$/.test(batch) && names.every((name) => !NOT_A_NAME.test(name) && Buffer.byteLength(name) <= 240))
    return join(batch, ...names)
  throw errorOf('usage', 'web.bad-name', { name: names.join('/') })
}

async function store(workDir: string, destination: string, content: Readable): Promise<void> {
  const root = confined([workDir], join(workDir, UPLOADS))
  const path = confined([workDir], destination)
  mkdirSync(root, { recursive: true })
  await sweepDeadOwners(root)
  const staged = join(root, stagingName('.tmp'))
  try {
    await pipeline(content, createWriteStream(staged, { flags: 'wx' }))
    await syncFile(staged)
    if (existsSync(path)) throw errorOf('conflict', 'web.upload-exists', { path })
    await publishFile(staged, path, isStaged)
  } finally {
    removeOwn(staged)
  }
}

/** For a pipeline, which goes on reading it. Returns the path from the work folder. */
export async function storeUpload(workDir: string, batch: string, name: string, content: Readable): Promise<string> {
  await store(workDir, join(workDir, UPLOADS, checkedPath(batch, [name])), content)
  return [UPLOADS, batch, name].join('/')
}

/** For an import, which goes by the names of its folders too. The copy lasts only until it is in the raw archive. */
export async function storeDrop(
  { workDir, dropDir }: Place,
  batch: string,
  path: string,
  content: Readable,
): Promise<string> {
  await store(workDir, join(dropDir, checkedPath(batch, path.split('/'))), content)
  return path
}
