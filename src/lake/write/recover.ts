import { dirname, join } from 'node:path'
import { sweepDeadOwners } from '../../platform/files/index.js'
import { hasOpenCommit } from '../intent.js'
import { STAGING_FOLDER } from '../layout.js'

/** Rolls back a dead writer's commit, and removes what dead writers staged. */
export async function recover(dir: string): Promise<void> {
  if (hasOpenCommit(dir)) await (await import('./commit.js')).commit(dir, () => {})
  for (const folder of [dir, dirname(dir)]) await sweepDeadOwners(join(folder, STAGING_FOLDER))
}
