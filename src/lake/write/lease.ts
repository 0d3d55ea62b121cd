// A worker on another machine may publish only while its job is still its own, and its build still runs.
import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { errorOf } from '../../platform/index.js'
import type { Lease } from '../plan.js'

/** Beside the leases. The build writes it again every second. */
export const HEARTBEAT_FILE = 'heartbeat'
const SILENCE_MS = 60_000

export const attemptsIn = (path: string): string[] =>
  existsSync(path) ? (readFileSync(path, 'utf8').match(/\S+/g) ?? []) : []

export function isHeld({ path, token }: Lease): boolean {
  try {
    // Both times come from the file server, so the machines' clocks need not agree.
    appendFileSync(path, ' ')
    const silence = statSync(path).mtimeMs - statSync(join(dirname(path), HEARTBEAT_FILE)).mtimeMs
    return silence < SILENCE_MS && attemptsIn(path).at(-1) === token
  } catch {
    return false
  }
}

/** Call it under the dataset's lock, which whoever took the job over needs too before it publishes. */
export function checkLease(lease: Lease | undefined): void {
  if (lease && !isHeld(lease)) throw errorOf('conflict', 'write.lease-lost')
}
