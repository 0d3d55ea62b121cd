import type { Chunks } from '../entry.js'

const MAX_PLAIN_PARTS = 8

/** One run of 7-Zip on one archive. */
export interface Command {
  /** The verb and its switches. */
  readonly args: readonly string[]
  readonly archive: string
  /** The members to extract, each approved by `plainNames`. None means all. */
  readonly names?: readonly string[]
  /** Receives the error stream as it is written. */
  readonly onMessage: (text: string) => void
  readonly onProgress?: (share: number) => void
}

export interface Engine {
  /** Whether it can decode on several threads and be told how much memory to spend on that. */
  readonly hasMemoryLimit: boolean
  /** Yields the standard output, then throws `ExitError` unless the status is 0. Stopping early ends the run. */
  run(command: Command): Chunks
}

export class ExitError extends Error {
  /** A number is an exit status, and a text is the signal that ended the process. */
  constructor(readonly status: number | string) {
    super(`7-Zip ended with ${status}`)
  }
}

export function argumentsOf({ args, archive, names = [] }: Command): string[] {
  // -spd turns wildcards off, also in the archive's own path. Any password at all keeps 7-Zip from asking for one.
  return [...args, '-spd', '-p-', '-sccUTF-8', '--', archive, ...names]
}

/**
 * The names that can be given to 7-Zip to select exactly one member each: those made of characters that no
 * system or version reads in a special way, and which neither repeat nor name a folder, in any letter case.
 */
export function plainNames(members: readonly { readonly name: string }[]): ReadonlySet<string> {
  const matches = new Map<string, number>()
  for (const { name } of members) {
    const parts = name.toLowerCase().split('/')
    for (let length = 1; length <= Math.min(parts.length, MAX_PLAIN_PARTS); length++) {
      const prefix = parts.slice(0, length).join('/')
      matches.set(prefix, (matches.get(prefix) ?? 0) + 1)
    }
  }
  const names = members.map(({ name }) => name).filter((name) => matches.get(name.toLowerCase()) === 1)
  return new Set(names.filter((name) => name.split('/').every((part) => /^\w([\w .$()-]{0,200}[\w)])?$/.test(part))))
}
