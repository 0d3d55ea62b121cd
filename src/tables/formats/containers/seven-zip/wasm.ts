import { on } from 'node:events'
import { Worker } from 'node:worker_threads'
import { distPath, fromFailure } from '../../../../platform/index.js'
import type { Chunks } from '../entry.js'
import { argumentsOf, type Command, type Engine, ExitError } from './command.js'
import type { WasmJob, WasmReport } from './wasm-worker.js'

/** The archive's only name inside the module's file system. */
const MOUNTED_PATH = '/archive'

/** A worker whose last run ended, kept because it has the module compiled and optimized. */
let idle: Worker | undefined

function takeWorker(): Worker {
  const worker = idle ?? new Worker(distPath('tables/formats/containers/seven-zip/wasm-worker.js'), { execArgv: [] })
  idle = undefined
  worker.ref()
  return worker
}

async function* run(command: Command): Chunks {
  const worker = takeWorker()
  const unread = new Int32Array(new SharedArrayBuffer(4))
  // This build fails when it shows percentages.
  const args = argumentsOf({ ...command, args: [...command.args, '-bsp0'], archive: MOUNTED_PATH })
  let finished = false
  try {
    worker.postMessage({ args, archive: command.archive, mountedPath: MOUNTED_PATH, unread } satisfies WasmJob)
    for await (const [report] of on(worker, 'message', { close: ['exit'] }) as AsyncIterable<[WasmReport]>) {
      if (report.kind === 'message') command.onMessage(report.text)
      else if (report.kind === 'failure') throw fromFailure(report.failure)
      else if (report.kind === 'output') {
        Atomics.sub(unread, 0, 1)
        Atomics.notify(unread, 0)
        command.onProgress?.(report.share)
        yield Buffer.from(report.bytes, 0, report.length)
      } else {
        finished = true
        if (report.status !== 0) throw new ExitError(report.status)
        return
      }
    }
    throw new ExitError('worker.exit')
  } finally {
    if (finished && !idle) {
      worker.unref()
      idle = worker
    } else await worker.terminate()
  }
}

export const wasmEngine: Engine = { hasMemoryLimit: false, run }
