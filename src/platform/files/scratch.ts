import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { inRun, scratchFolder } from '../run.js'
import { discardStaged, stagingName, sweepDeadOwners } from './publish.js'

/** Lends a folder that other users of the machine cannot read. It is the scratch folder of all that `use` does. */
export async function withScratch<Result>(suffix: string, use: (dir: string) => Promise<Result>): Promise<Result> {
  const dir = join(scratchFolder(), stagingName(suffix))
  await sweepDeadOwners(dirname(dir))
  mkdirSync(dirname(dir), { recursive: true })
  mkdirSync(dir, { mode: 0o700 })
  return inRun({ scratchDir: dir }, () => use(dir)).finally(() => discardStaged(dir))
}
