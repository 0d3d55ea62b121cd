import { join } from 'node:path'
import { isUnder, removeOwn } from '../../platform/index.js'

/** The standard has the writer of a source take away the Python tools' list of its Parquets, which stops being true. */
export function withdrawBuildRecord({
  lakeDir,
  sourceId,
}: {
  readonly lakeDir: string
  readonly sourceId: string
}): void {
  const path = join(lakeDir, sourceId, '_build.json')
  removeOwn(path, isUnder(path))
}
