import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { LagoaError } from '../platform/errors.js'
import { isFolder } from '../platform/folders.js'

const MARKER = '.lagoa-demo'
const MARKER_TEXT =
  'The demo made this folder. Each run replaces its raw, view and lake folders, whose data is generated.\n'

export interface DemoFolders {
  readonly raw: string
  readonly view: string
  readonly lake: string
}

/** Takes a folder that is new, empty or the demo's own, and clears what an earlier run made in it. */
export function claimDemoFolder(dir: string): DemoFolders {
  const isFree = !existsSync(dir) || (isFolder(dir) && readdirSync(dir).length === 0)
  if (!isFree && !existsSync(join(dir, MARKER))) {
    throw new LagoaError(`${dir} already exists, and the demo did not make it.`, {
      code: 'conflict',
      hint: 'Give --dir a folder that is new or empty.',
    })
  }
  mkdirSync(dir, { recursive: true })
  writeFileSync(join(dir, MARKER), MARKER_TEXT)
  const folders = { raw: join(dir, 'raw'), view: join(dir, 'view'), lake: join(dir, 'lake') }
  for (const folder of Object.values(folders)) rmSync(folder, { recursive: true, force: true })
  return folders
}
