import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isFolder } from '../../platform/files/index.js'
import { errorOf } from '../../platform/index.js'

const MARKER = '.lagoa-demo'

export interface DemoFolders {
  readonly raw: string
  readonly view: string
  readonly lake: string
}

export const DEMO_FOLDER = 'lagoa-demo'

export const demoFolders = (dir: string): DemoFolders => ({
  raw: join(dir, 'raw'),
  view: join(dir, 'view'),
  lake: join(dir, 'lake'),
})

/** Takes a folder that is new, empty or the demo's own. Nothing in it is removed: a user may have added to it. */
export function claimDemoFolder(dir: string, marker: string): DemoFolders {
  const isAgain = existsSync(join(dir, MARKER))
  if (!isAgain) {
    if (existsSync(dir) && (!isFolder(dir) || readdirSync(dir).length > 0))
      throw errorOf('conflict', 'demo.folder-taken', { dir })
    mkdirSync(dir, { recursive: true })
    writeFileSync(join(dir, MARKER), `${marker}\n`, { flag: 'wx' })
  }
  return demoFolders(dir)
}
