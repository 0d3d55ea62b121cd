// Stops an ingest that runs in this process: never halfway through publishing, and with nothing left staged.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { lakeRoot, STAGING_FOLDER, stateDir } from '../../lake/index.js'
import { removeStagedBy, scratchFolder, stagingName } from '../../platform/index.js'
import type { IngestProgress } from './options.js'

function namesIn(dir: string): string[] {
  try {
    return readdirSync(dir)
  } catch {
    return []
  }
}

const pathsIn = (dir: string): string[] => namesIn(dir).map((name) => join(dir, name))

function removeOwnStaging(lakeDir: string, scratchDir: string): void {
  const sources = pathsIn(lakeDir)
  const staging = [...sources, ...sources.flatMap(pathsIn)].map((dir) => join(dir, STAGING_FOLDER))
  for (const dir of [...staging, stateDir(lakeDir), scratchDir]) removeStagedBy(dir, [stagingName('')])
}

export class TidyStop {
  #isPublishing = false
  #isWanted = false

  /** `end` ends the process. */
  constructor(
    private readonly end: () => void,
    private readonly lakeDir: string = lakeRoot(),
    private readonly scratchDir: string = scratchFolder(),
  ) {}

  readonly onProgress = ({ step }: IngestProgress): void => {
    this.#isPublishing = step === 'publishing'
    if (this.#isWanted) this.stop()
  }

  /** While a dataset is being published, the stop waits for the next step. If there is none, the run ends as usual. */
  readonly stop = (): void => {
    this.#isWanted = true
    if (this.#isPublishing) return
    try {
      removeOwnStaging(this.lakeDir, this.scratchDir)
    } finally {
      this.end()
    }
  }
}
