// The setting of a long call, which all the code below it reads from here instead of handing it down.
import { AsyncLocalStorage } from 'node:async_hooks'
import { tmpdir } from 'node:os'
import { errorOf, LagoaError } from './errors.js'
import { localPath, pathFromEnvironment } from './local-path.js'

export interface Stoppable {
  /** Stops the call, which then leaves nothing half done and rejects with the code `interrupted`. */
  readonly signal?: AbortSignal
}

export interface RunOptions extends Stoppable {
  /** Threads of each process. Default: by cores and memory. */
  readonly threads?: number
  /** The most that each process should use. Default 600 MB, and 1 GB for a Delta table. */
  readonly memoryBytes?: number
  /** Default: `QUANTILICA_LAKE_SCRATCH`, else the system's temporary folder. */
  readonly scratchDir?: string
}

const runs = new AsyncLocalStorage<RunOptions>()
let processRun: RunOptions = {}

export const currentRun = (): RunOptions => runs.getStore() ?? processRun

/** For a process that does one thing. Once Node tracks a context, every promise of the process is slower. */
export function setProcessRun(options: RunOptions): void {
  processRun = options
}

export const scratchFolder = (): string =>
  localPath(currentRun().scratchDir ?? pathFromEnvironment('QUANTILICA_LAKE_SCRATCH') ?? tmpdir())

export const interrupted = (cause?: unknown): LagoaError => errorOf('interrupted', 'run.interrupted', {}, { cause })

export function checkStop(): void {
  const { signal } = currentRun()
  if (signal?.aborted) throw interrupted(signal.reason)
}

/** For work that has no loop in which to check. Returns what ends the watch. */
export function onStop(stop: () => void): () => void {
  const { signal } = currentRun()
  signal?.addEventListener('abort', stop)
  return () => signal?.removeEventListener('abort', stop)
}

/** For tidying up, and for what must follow a commit. */
export const unstoppable = <Result>(work: () => Result): Result =>
  currentRun().signal ? runs.run({ ...currentRun(), signal: undefined }, work) : work()

/** What the options leave out is taken from the run that this one is part of. */
export async function inRun<Result>(options: RunOptions, work: () => Promise<Result>): Promise<Result> {
  const outer = currentRun()
  const { signal = outer.signal, threads = outer.threads, memoryBytes = outer.memoryBytes } = options
  const scratchDir = options.scratchDir ? localPath(options.scratchDir) : outer.scratchDir
  const run = { signal, threads, memoryBytes, scratchDir }
  const isSame = Object.entries(run).every(([key, value]) => value === outer[key as keyof RunOptions])
  try {
    signal?.throwIfAborted()
    return await (isSame ? work() : runs.run(run, work))
  } catch (cause) {
    const isTold = cause instanceof LagoaError && cause.code === 'interrupted'
    throw signal?.aborted && !isTold ? interrupted(cause) : cause
  }
}

export const secondsSince = (start: number): number => Math.round(performance.now() - start) / 1000

export interface ProjectFolders {
  readonly lakeDir?: string
  /** The archive's root. */
  readonly rawDir?: string
}

let processFolders: ProjectFolders = {}

/** Those of the project in which the command was started. A library's caller names its own. */
export const projectFolders = (): ProjectFolders => processFolders

export function setProjectFolders(folders: ProjectFolders): void {
  processFolders = folders
}
