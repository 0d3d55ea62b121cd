import { parentPort } from 'node:worker_threads'
import { toFailure } from '../../platform/index.js'
import { type Order, takeBatches } from './file-tasks.js'

const reply = (message: object): void => parentPort?.postMessage(message)

parentPort?.on('message', (order: Order) =>
  takeBatches(order, reply).catch((error) => reply({ failure: toFailure(error) })),
)
