import { parentPort, workerData } from 'node:worker_threads'
import { toFailure } from '../../platform/index.js'
import { FILE_TASKS, type TaskName } from './file-tasks.js'

parentPort?.on('message', ({ task, paths }: { task: TaskName; paths: string[] }) => {
  FILE_TASKS[task](paths, workerData).then(
    (results) => parentPort?.postMessage({ results }),
    (error: unknown) => parentPort?.postMessage({ failure: toFailure(error) }),
  )
})
parentPort?.postMessage({ results: [] })
