import { parentPort } from 'node:worker_threads'
import { toFailure } from '../../platform/index.js'
import { type Order, takeBatches } from './file-tasks.js'

const reply = (message: object): void => parentPort?.postMessage(message)

let earlier = Promise.resolve()

parentPort?.on('message', (order: Order) => {
  earlier = earlier
    .then(() => takeBatches(order, reply))
    .catch((error) => reply({ id: order.id, failure: toFailure(error) }))
})
