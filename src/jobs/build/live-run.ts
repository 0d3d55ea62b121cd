// A running build notes its progress in `<lake>/.build/`, for other processes to watch.

import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { LIVE_ENDING, stateDir } from '../../lake/index.js'
import { discardStaged, stagingName, sweepDeadOwners } from '../../platform/files/index.js'
import { succeeds } from '../../platform/index.js'
import type { BuildProgress } from './options.js'

const BEAT_MS = 1000
/** A build that was killed leaves its note behind. */
const STALE_MS = 10 * BEAT_MS

export interface LiveNote {
  readonly runId: string
  readonly startedAt: string
  readonly progress?: BuildProgress
}

export class LiveRun {
  readonly #timer = setInterval(() => this.#write(), BEAT_MS)

  private constructor(
    private readonly path: string,
    private latest: LiveNote,
  ) {
    this.#write()
  }

  static async start(lakeDir: string, runId: string): Promise<LiveRun> {
    await sweepDeadOwners(stateDir(lakeDir))
    return new LiveRun(join(stateDir(lakeDir), stagingName(LIVE_ENDING)), { runId, startedAt: new Date().toJSON() })
  }

  note(progress: BuildProgress): void {
    this.latest = { ...this.latest, progress }
  }

  end(): void {
    clearInterval(this.#timer)
    discardStaged(this.path)
  }

  #write(): void {
    // A full disk fails the tasks themselves, with a better message.
    succeeds(() => writeFileSync(this.path, JSON.stringify(this.latest)))
  }
}

function readNote(path: string, attempts = 3): LiveNote[] {
  try {
    return Date.now() - statSync(path).mtimeMs < STALE_MS ? [JSON.parse(readFileSync(path, 'utf8'))] : []
  } catch {
    // It was being written, or its build has just ended.
    return attempts > 1 ? readNote(path, attempts - 1) : []
  }
}

export function liveNotes(lakeDir: string): LiveNote[] {
  const dir = stateDir(lakeDir)
  const names = existsSync(dir) ? readdirSync(dir) : []
  return names.filter((name) => name.endsWith(LIVE_ENDING)).flatMap((name) => readNote(join(dir, name)))
}
