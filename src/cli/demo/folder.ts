import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { LagoaError } from '../../platform/errors.js'
import { isFolder } from '../../platform/folders.js'

const MARKER = '.lagoa-demo'
const MARKER_TEXT = 'The demo made this folder. Its data is generated.\n'

export interface DemoFolders {
  readonly raw: string
  readonly view: string
  readonly lake: string
}

/** Takes a folder that is new, empty or the demo's own. Nothing in it is removed: a user may have added to it. */
export function claimDemoFolder(dir: string): DemoFolders {
  const isAgain = existsSync(join(dir, MARKER))
  if (!isAgain) {
    if (existsSync(dir) && (!isFolder(dir) || readdirSync(dir).length > 0)) {
      throw new LagoaError(`${dir} already exists, and the demo did not make it.`, {
        code: 'conflict',
        hint: 'Give --dir a folder that is new or empty.',
      })
    }
    mkdirSync(dir, { recursive: true })
    writeFileSync(join(dir, MARKER), MARKER_TEXT, { flag: 'wx' })
  }
  return { raw: join(dir, 'raw'), view: join(dir, 'view'), lake: join(dir, 'lake') }
}
