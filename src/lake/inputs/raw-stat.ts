import { type Stats, statSync } from 'node:fs'
import { CLOCK_SLACK_MS } from '../../archive/index.js'
import { tryOr } from '../../platform/index.js'
import { type Input, originKindOf } from '../plan.js'

const CLOCK_TICK_MS = 20

export function statOf(input: Input): Stats | undefined {
  // Its conversion says why it cannot be opened.
  return tryOr(undefined, () => (originKindOf(input) === 'query' ? undefined : statSync(input.file.path)))
}

/** The bytes that an input stands for. Those of all a file's inputs add up to its size. */
export function rawBytesOf({ portion = 1 }: Input, stat: Stats | undefined): number {
  return Math.round((stat?.size ?? 0) * portion)
}

export const fingerprintOf = (stat: Stats): string => `${stat.ino} ${stat.size} ${stat.mtimeMs} ${stat.ctimeMs}`

/** Whether any later write will change the file's times, which a write within the same tick does not. */
export function hasSettled({ mtimeMs, ctimeMs }: Stats): boolean {
  return Date.now() - Math.max(mtimeMs, ctimeMs) > (ctimeMs % 10 === 0 ? CLOCK_SLACK_MS : CLOCK_TICK_MS)
}

/** Changes when the file is replaced or written. */
export function identityOf(path: string): string | undefined {
  const stat = statSync(path, { throwIfNoEntry: false })
  return stat && fingerprintOf(stat)
}
