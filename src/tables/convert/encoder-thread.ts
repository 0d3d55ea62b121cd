// The entry of a worker thread. A block's memory goes back with its result, to be filled again.
import { parentPort } from 'node:worker_threads'
import { type Failure, toFailure } from '../../platform/index.js'
import type { Block } from '../formats/table.js'
import { type EncodedBlock, encodeBlock } from './encode-block.js'
import type { EncodePlan } from './encode-plan.js'

export interface EncodeRequest {
  readonly plan: EncodePlan
  readonly block: Block
}

export type EncodeReply = { readonly block: Block } & (
  | { readonly encoded: EncodedBlock }
  | { readonly failure: Failure }
)

parentPort?.on('message', ({ plan, block }: EncodeRequest) => {
  const reply = (message: EncodeReply, memory: ArrayBuffer[]): void =>
    parentPort?.postMessage(message, [block.bytes.buffer, ...memory])
  try {
    const encoded = encodeBlock(plan, block)
    const memory = encoded.groups.map(({ rowGroup }) => rowGroup.bytes.buffer as ArrayBuffer)
    reply({ block, encoded }, memory)
  } catch (error) {
    reply({ block, failure: toFailure(error) }, [])
  }
})
