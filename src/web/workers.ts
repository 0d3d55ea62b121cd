// Jobs run in other processes, so that none can stall the server and any can be cancelled.

import type { ChildProcess } from 'node:child_process'
import { join } from 'node:path'
import { DEMO_FOLDER, demoFolders } from '../jobs/demo/index.js'
import { sweepDeadOwners } from '../platform/files/index.js'
import {
  distPath,
  endTree,
  type Failure,
  hinted,
  inVoice,
  msg,
  ProcessTrees,
  scratchFolder,
} from '../platform/index.js'
import { CANCELLED, type JobMessage, type JobRequest, type Order, type Place, type WorkerMessage } from './protocol.js'
import { pageVoice } from './voice.js'

const [KEPT_READY, MOST_KEPT, MOST_AT_ONCE] = [2, 4, 12]
/** A short job is left to end, which costs less than a new process. */
const GRACE_MS = 1000

const BUSY: Failure = {
  code: 'limit-exceeded',
  ...msg('web.busy', { count: MOST_AT_ONCE }),
  ...hinted(msg('web.wait')),
}

function demoPlace(place: Place): Place {
  const { raw, lake } = demoFolders(join(place.workDir, DEMO_FOLDER))
  return { ...place, lakeDir: lake, inputDir: raw, projectPath: undefined, isDemo: true }
}

export class Workers {
  readonly #trees = new ProcessTrees()
  readonly #ready: ChildProcess[] = []
  readonly #jobsRun = new WeakMap<ChildProcess, Set<string>>()
  readonly #running = new Map<Promise<JobMessage>, () => void>()
  #isClosed = false

  constructor(private readonly place: Place) {
    this.#refill()
  }

  #start(): ChildProcess {
    const child = this.#trees.spawn(process.execPath, [distPath('web/worker-main.js')], {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    })
    child.once('exit', () => {
      if (this.#ready.includes(child)) this.#ready.splice(this.#ready.indexOf(child), 1)
      for (const dir of [scratchFolder(), this.place.exportDir]) sweepDeadOwners(dir).catch(() => {})
    })
    return child
  }

  #refill(): void {
    while (!this.#isClosed && this.#ready.length + this.#running.size < KEPT_READY) this.#ready.push(this.#start())
  }

  #release(child: ChildProcess, isSpent: boolean): void {
    // The one that has just worked has its libraries loaded, so it goes first.
    if (isSpent) endTree(child)
    else this.#ready.unshift(child)
    for (const spare of this.#ready.splice(MOST_KEPT)) endTree(spare)
    this.#refill()
  }

  /** Resolves to the last message, and never rejects. */
  run(request: JobRequest, signal: AbortSignal, onProgress: (message: JobMessage) => void): Promise<JobMessage> {
    const failed = (failure: Failure): JobMessage => ({ failure: inVoice(failure, pageVoice(request.language)) })
    if (this.#isClosed || signal.aborted) return Promise.resolve(failed(CANCELLED))
    if (this.#running.size >= MOST_AT_ONCE) return Promise.resolve(failed(BUSY))
    // One that has run this job before has its code loaded and compiled.
    const seasoned = this.#ready.findIndex((each) => this.#jobsRun.get(each)?.has(request.name))
    const [child = this.#start()] = this.#ready.splice(Math.max(0, seasoned), 1)
    this.#jobsRun.set(child, (this.#jobsRun.get(child) ?? new Set<string>()).add(request.name))
    const order = (message: Order): void => void child.send(message, () => {})
    let [stopsItself, isCancelled] = [false, false]
    let timer: NodeJS.Timeout | undefined
    const cancel = (): void => {
      isCancelled = true
      order('cancel')
      timer ??= setTimeout(() => stopsItself || endTree(child), GRACE_MS)
    }
    const ended = new Promise<JobMessage>((settle) => {
      const end = ({ isSpent = false, ...last }: JobMessage & { isSpent?: boolean }): void => {
        clearTimeout(timer)
        signal.removeEventListener('abort', cancel)
        child.off('message', onMessage).off('close', onClose)
        this.#running.delete(ended)
        this.#release(child, isSpent)
        settle(last)
      }
      const onMessage = (message: WorkerMessage): void => {
        if ('stopsItself' in message) stopsItself = true
        else if ('progress' in message) onProgress(message)
        else end(message)
      }
      const onClose = (status: number | null, killedBy: string | null): void => {
        const text = killedBy ? msg('web.killed', { signal: killedBy }) : msg('web.exited', { status: String(status) })
        const crash: Failure = { code: 'crashed', ...text, ...hinted(msg('web.out-of-memory')) }
        end({ ...failed(isCancelled ? CANCELLED : crash), isSpent: true })
      }
      child.on('message', onMessage).on('close', onClose)
    })
    this.#running.set(ended, cancel)
    signal.addEventListener('abort', cancel)
    order({ ...request, place: request.isDemo ? demoPlace(this.place) : this.place })
    return ended
  }

  async close(): Promise<void> {
    this.#isClosed = true
    for (const cancel of this.#running.values()) cancel()
    await Promise.all(this.#running.keys())
    await this.#trees.close()
  }
}
