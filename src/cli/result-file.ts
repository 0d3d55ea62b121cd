import { existsSync, realpathSync, statSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { LagoaError } from '../platform/errors.js'
import { makeDurableFolder, publishFile, stagingName, sweepDeadOwners, syncFile } from '../platform/publish.js'

/** Lets `write` fill a staged file, which takes the place of `path` only if all goes well. */
export async function writeResultFile(path: string, write: (stagedPath: string) => Promise<void>): Promise<void> {
  if (existsSync(path) && !statSync(path).isFile()) {
    throw new LagoaError(`${path} is not a regular file.`, {
      code: 'usage',
      hint: 'Give --out the name of a file, or leave it out to print the result.',
    })
  }
  const target = existsSync(path) ? realpathSync(path) : path
  const folder = dirname(target)
  await makeDurableFolder(folder)
  await sweepDeadOwners(folder)
  const staged = join(folder, stagingName('.tmp'))
  try {
    await write(staged)
    await syncFile(staged)
    await publishFile(staged, target)
  } finally {
    await rm(staged, { force: true })
  }
}
