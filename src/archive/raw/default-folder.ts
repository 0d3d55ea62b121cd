import { accessSync, constants, existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { projectFolders, succeeds } from '../../platform/index.js'

/** The project's. Without one, `/data/<source>` where it can be written, else `~/data/raw/<source>`; but if only one of them exists, that one. */
export function defaultRawFolder(sourceId: string): string {
  const { rawDir } = projectFolders()
  if (rawDir) return join(rawDir, sourceId)
  const shared = resolve('/data', sourceId)
  const own = join(homedir(), 'data', 'raw', sourceId)
  if (existsSync(shared) !== existsSync(own)) return existsSync(shared) ? shared : own
  return succeeds(() => accessSync(existsSync(shared) ? shared : resolve('/data'), constants.W_OK)) ? shared : own
}
