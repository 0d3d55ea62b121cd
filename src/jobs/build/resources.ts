import { availableParallelism, totalmem } from 'node:os'
import { errorOf } from '../../platform/index.js'
import type { ConvertOptions } from './options.js'

const DEFAULT_PROCESS_MEMORY = 600e6
const USABLE_MEMORY = 0.75
/** A task with no more to convert leaves its process to the next: starting and warming one would be much of its time. */
export const LIGHT_TASK_BYTES = 64e6

export interface Resources {
  readonly cores: number
  readonly workers: number
  /** Only when the user chose it. */
  readonly threads: number | undefined
  readonly memoryBytes: number | undefined
  /** Whether idle workers may join a running task. */
  readonly shareTasks: boolean
}

export function resourcesFor({ workers, threads, memoryBytes }: Omit<ConvertOptions, 'onEvent'>): Resources {
  for (const [name, value] of Object.entries({ workers, threads, memoryBytes })) {
    if (value !== undefined && !(Number.isSafeInteger(value) && value > 0))
      throw errorOf('usage', 'build.not-positive', { name, value: String(value) })
  }
  const cores = availableParallelism()
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY)
  const fitting = Math.floor((memory * USABLE_MEMORY) / (memoryBytes ?? DEFAULT_PROCESS_MEMORY))
  return {
    cores,
    workers: workers ?? Math.max(1, Math.min(cores, fitting)),
    threads,
    memoryBytes,
    shareTasks: threads === undefined || workers !== undefined,
  }
}
