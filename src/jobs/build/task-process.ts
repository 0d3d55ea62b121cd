import type { ChildProcess } from 'node:child_process'
import { setTimeout as delay } from 'node:timers/promises'
import {
  describeError,
  distPath,
  endTree,
  fromFailure,
  LagoaError,
  type Message,
  msg,
  type ProcessTrees,
} from '../../platform/index.js'
import type { Answers, Batch, FromProcess, Notice, Orders, ToProcess } from './protocol.js'

const PROGRAM = distPath('bundles/task-main.cjs')
const KEPT_STDERR = 8000
/** A service manager signals the whole build at once, and a child that it ends first has not crashed. */
const SHARED_SIGNAL_MS = 200

interface Call {
  /** What the process is doing, for the message if it dies. */
  readonly doing: () => Message
  readonly onNotice?: (notice: Notice) => void
}

/** The build's side of one child process. */
export class TaskProcess {
  readonly #child: ChildProcess
  readonly #closed: Promise<void>
  #stderr = ''
  #ending: Message | undefined
  #listener: ((message: FromProcess) => void) | undefined

  constructor(trees: ProcessTrees) {
    // Node parses extra certificates as it starts, which takes longer than the rest of its start. A task needs none.
    const env = { NODE_EXTRA_CA_CERTS: undefined }
    this.#child = trees.spawn(process.execPath, [PROGRAM], {
      env,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    })
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-KEPT_STDERR)
    })
    this.#child.on('message', (message: FromProcess) => this.#listener?.(message))
    this.#child.on('error', (error) => {
      this.#ending ??= msg('build.process-not-started', { cause: describeError(error) })
    })
    this.#closed = new Promise((resolve) =>
      this.#child.once('close', (code, signal) => {
        this.#ending ??= signal
          ? msg('build.process-killed', { signal })
          : msg('build.process-exited', { code: String(code) })
        resolve(signal === 'SIGTERM' ? delay(SHARED_SIGNAL_MS) : undefined)
      }),
    )
  }

  get alive(): boolean {
    return this.#ending === undefined
  }

  get pid(): number | undefined {
    return this.#child.pid
  }

  kill(): void {
    endTree(this.#child)
  }

  /** Rejects with the failure of the order, or with an account of the process's death. */
  order<Kind extends keyof Orders>(kind: Kind, details: Orders[Kind], call: Call): Promise<Answers[Kind]> {
    return new Promise((resolve, reject) => {
      this.#listener = (message) => {
        if (message.kind === 'answer') resolve(message.answer as Answers[Kind])
        else if (message.kind === 'failure') reject(fromFailure(message.failure))
        else call.onNotice?.(message)
      }
      this.#closed.then(() => reject(this.#crash(call.doing())))
      this.#send({ kind, ...details } as ToProcess)
    })
  }

  supply(batch: Batch): void {
    this.#send({ kind: 'batch', batch })
  }

  close(): Promise<void> {
    this.#listener = undefined
    this.#send({ kind: 'exit' })
    return this.#closed
  }

  #send(message: ToProcess): void {
    // A message can only be lost to the process's death, which `close` reports.
    if (this.#child.connected) this.#child.send(message, () => {})
  }

  #crash(doing: Message): LagoaError {
    const lastError = /^(?:FATAL ERROR|\w*Error)\b.*/m.exec(this.#stderr)?.[0] ?? ''
    const outOfMemory = this.#child.signalCode === 'SIGKILL' || lastError.includes('out of memory')
    const message = msg('build.process-died', {
      ending: this.#ending as Message,
      doing,
      hasError: lastError !== '',
      lastError,
    })
    const hint = outOfMemory ? msg('build.out-of-memory') : msg('build.process-died-hint')
    const error = new LagoaError(message, { code: 'crashed', hint })
    error.stack = this.#stderr || undefined
    return error
  }
}
