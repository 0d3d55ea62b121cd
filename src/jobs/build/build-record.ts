import { join } from 'node:path'
import type { Update } from '../../lake/index.js'
import { isUnder, removeOwn } from '../../platform/files/index.js'

/** The standard has the writer of a source take away the Python tools' list of its Parquets, which stops being true. */
export function withdrawBuildRecord({ lakeDir, sourceId }: Pick<Update, 'lakeDir' | 'sourceId'>): void {
  const path = join(lakeDir, sourceId, '_build.json')
  removeOwn(path, isUnder(path))
}
