// Ctrl+C for commands that write in this process: what they staged would otherwise fail the next audit.
import { readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { lakeRoot, STAGING_FOLDER } from '../lake/layout.js'
import { stagingName } from '../platform/publish.js'
import { ExitCode } from './exit.js'
import { note } from './output.js'

function namesIn(dir: string): string[] {
  try {
    return readdirSync(dir)
  } catch {
    return []
  }
}

const pathsIn = (dir: string): string[] => namesIn(dir).map((name) => join(dir, name))

function removeOwnStaging(lakeDir: string, scratchDir: string): void {
  // A staged name is its owner and then a serial number.
  const owner = stagingName('').replace(/[^-]+$/, '')
  const sources = pathsIn(lakeDir)
  const staging = [...sources, ...sources.flatMap(pathsIn)].map((dir) => join(dir, STAGING_FOLDER))
  for (const dir of [...staging, scratchDir]) {
    for (const name of namesIn(dir).filter((each) => each.startsWith(owner)))
      rmSync(join(dir, name), { recursive: true, force: true, maxRetries: 3 })
  }
}

/** From now on, Ctrl+C and SIGTERM remove this process's temporary files and exit. */
export function tidyOnStop(lakeDir = lakeRoot(), scratchDir = process.env.QUANTILICA_LAKE_SCRATCH || tmpdir()): void {
  const stop = (): void => {
    try {
      note('Interrupted.')
      removeOwnStaging(lakeDir, scratchDir)
    } finally {
      process.exit(ExitCode.interrupted)
    }
  }
  process.on('SIGINT', stop).on('SIGTERM', stop)
}
