import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process'
import { succeeds } from './attempts.js'
import { scratchFolder } from './run.js'

const isWindows = process.platform === 'win32'

// Reads the list of live process groups until its pipe closes, which happens however its owner ends.
const GUARD_SCRIPT = 'while read -r line; do groups=$line; done; for group in $groups; do kill -9 "-$group"; done'

function killGroup(leader: number): void {
  // The group is already empty.
  succeeds(() => process.kill(-leader, 'SIGKILL'))
}

/** For a child of `ProcessTrees`. Once it has ended, its id may be another's. */
export function endTree(child: ChildProcess): void {
  if (isWindows) child.kill()
  else if (child.pid && child.exitCode === null && child.signalCode === null) killGroup(child.pid)
}

/**
 * Starts processes that end, with all that they started, when they are killed or this process is.
 *
 * A busy child cannot notice that its parent is gone, and a watching thread would slow every child's start. So each
 * child leads a process group, and one shell kills the groups. On Windows, Node's job objects do both things.
 */
export class ProcessTrees {
  readonly #alive = new Map<ChildProcess, Promise<void>>()
  readonly #scratchDir = scratchFolder()
  readonly #guard = isWindows
    ? undefined
    : spawn('/bin/sh', ['-c', GUARD_SCRIPT], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] })

  constructor() {
    // Without a shell the children still end, once they see their channel close.
    this.#guard?.on('error', () => {})
    this.#guard?.stdin?.on('error', () => {})
  }

  /** `env` adds to this process's. A program that cannot be started emits `error`, which may be ignored, and `close`. */
  spawn(command: string, args: readonly string[], options: Pick<SpawnOptions, 'stdio' | 'env'>): ChildProcess {
    const env = { ...process.env, ...options.env, QUANTILICA_LAKE_SCRATCH: this.#scratchDir }
    const child = spawn(command, args, { ...options, env, detached: !isWindows, windowsHide: true })
    child.on('error', () => {})
    const { pid } = child
    if (pid === undefined) return child
    const exited = new Promise<void>((resolve) =>
      child.once('exit', () => {
        if (!isWindows) killGroup(pid)
        this.#alive.delete(child)
        this.#informGuard()
        resolve()
      }),
    )
    this.#alive.set(child, exited)
    this.#informGuard()
    return child
  }

  /** Resolves when every child has ended. */
  async killAll(): Promise<void> {
    for (const child of this.#alive.keys()) endTree(child)
    await Promise.all(this.#alive.values())
  }

  async close(): Promise<void> {
    await this.killAll()
    const guard = this.#guard
    if (guard?.kill()) await new Promise((resolve) => guard.once('exit', resolve))
  }

  #informGuard(): void {
    this.#guard?.stdin?.write(`${[...this.#alive.keys()].map((child) => child.pid).join(' ')}\n`)
  }
}

/** For a child of `ProcessTrees` that has lost its parent. */
export function endOwnTree(): never {
  if (!isWindows) killGroup(process.pid)
  process.exit(1)
}
