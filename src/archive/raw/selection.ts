import type { Message } from '../../platform/index.js'
import type { RawFolder } from './listing.js'

export interface Selection {
  /** Each folder's `files` are only those chosen. */
  readonly folders: readonly RawFolder[]
  readonly excluded: number
  readonly later?: number
  readonly warnings: readonly Message[]
}
