import { parentPort } from 'node:worker_threads'
import { toFailure } from '../../platform/index.js'
import { FILE_TASKS, type TaskName } from './file-tasks.js'
import type { SignsByFolder } from './inspect.js'

let signs: SignsByFolder = new Map()

parentPort?.on('message', (order: { signs: SignsByFolder } | { task: TaskName; paths: string[] }) => {
  if ('signs' in order) signs = order.signs
  else
    FILE_TASKS[order.task](order.paths, signs).then(
      (results) => parentPort?.postMessage({ results }),
      (error: unknown) => parentPort?.postMessage({ failure: toFailure(error) }),
    )
})
parentPort?.postMessage({ results: [] })
