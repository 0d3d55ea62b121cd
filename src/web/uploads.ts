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

const FOLDER = 'uploads'
const NOT_A_NAME = /^\.|[/\\\p{Cc}]|^\s*$/u

/** Files that are dropped together share a `batch`, and so a folder. Returns the path from the work folder. */
export async function storeUpload(workDir: string, batch: string, name: string, content: Readable): Promise<string> {
  if (!/^[\w-]{1,40}$/.test(batch) || NOT_A_NAME.test(name) || Buffer.byteLength(name) > 240)
    throw errorOf('usage', 'web.bad-name', { name })
  const [root, path] = [
    confined([workDir], join(workDir, FOLDER)),
    confined([workDir], join(workDir, FOLDER, batch, name)),
  ]
  mkdirSync(root, { recursive: true })
  await sweepDeadOwners(root)
  const staged = join(root, stagingName('.tmp'))
  try {
    await pipeline(content, createWriteStream(staged, { flags: 'wx' }))
    await syncFile(staged)
    if (existsSync(path)) throw errorOf('conflict', 'web.upload-exists', { path })
    await publishFile(staged, path, isStaged)
    return [FOLDER, batch, name].join('/')
  } finally {
    removeOwn(staged)
  }
}
