import { fork } from 'node:child_process'
import { distPath, type Failure, msg, type ProcessTrees } from '../../platform/index.js'
import type { Declaration } from './declaration.js'

export interface ConvertCall {
  readonly name: 'convert' | 'pipeline'
  readonly inputDir: string
  readonly lakeDir: string
  readonly datasets: readonly string[] | undefined
  readonly force: boolean
}

/** Without a call, the module is only loaded. */
export interface ChildOrder {
  readonly declaration: Declaration
  readonly call?: ConvertCall
}

export interface ChildAnswer {
  readonly counts?: { readonly converted: number; readonly skipped: number; readonly errors: number }
  readonly failure?: Failure
}

const PROGRAM = distPath('sources/plugins/child-main.js')
const LOADING_SECONDS = 30

/** What a conversion prints goes to stderr, so that stdout holds only Lagoa's result. */
export function askChild(order: ChildOrder, trees?: ProcessTrees): Promise<ChildAnswer> {
  const child = trees
    ? trees.spawn(process.execPath, [PROGRAM], { stdio: ['ignore', 2, 2, 'ipc'] })
    : fork(PROGRAM, {
        execArgv: [],
        stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
        timeout: 1000 * LOADING_SECONDS,
        killSignal: 'SIGKILL',
      })
  return new Promise((resolve) => {
    let answer: ChildAnswer | undefined
    child.on('error', () => {})
    child.on('message', (message: ChildAnswer) => {
      answer = message
    })
    child.on('close', (code, signal) => {
      const end =
        child.killed && !trees
          ? msg('plugin.slow', { seconds: LOADING_SECONDS })
          : msg('plugin.ended', { hasSignal: signal !== null, signal: signal ?? '', code: code ?? 0 })
      resolve(answer ?? { failure: { code: 'crashed', ...end } })
    })
    child.send(order)
  })
}
