// The queue carries only tickets. A job's order, lease, progress and result are files in the lake, and outlast the server.
import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { stateDir, type Update } from '../../../lake/index.js'
import type { Job, Settled } from '../../../lake/write/index.js'
import { type Failure, systemCode } from '../../../platform/index.js'

export interface Ticket {
  readonly id: string
  readonly version: string
  readonly lakeDir: string
  readonly lakeId: string
  /** The build's own, under the lake's `.build`. */
  readonly folder: string
  readonly issuedAt: number
}

export interface QueuedOrder {
  readonly update: Update
  readonly jobs: readonly Job[]
  /** Of each input, as the build saw it. */
  readonly sizes: readonly (number | null)[]
  /** Where the build's own Lagoa is installed. */
  readonly distUrl: string
}

export type QueuedResult = { readonly settled: readonly Settled[] } | { readonly failure: Failure }

export const pathOf = (
  { lakeDir, folder, id }: Pick<Ticket, 'lakeDir' | 'folder' | 'id'>,
  part: 'order' | 'lease' | 'progress' | 'result',
): string => join(stateDir(lakeDir), basename(folder), `${basename(id)}.${part}`)

const idPath = (lakeDir: string): string => join(stateDir(lakeDir), 'lake-id')

/** Tells this lake from another machine's own folder of the same name. */
export const lakeIdOf = (lakeDir: string): string | undefined =>
  existsSync(idPath(lakeDir)) ? readFileSync(idPath(lakeDir), 'utf8') : undefined

export function ensureLakeId(lakeDir: string): string {
  try {
    writeFileSync(idPath(lakeDir), randomUUID(), { flag: 'wx' })
  } catch (error) {
    if (systemCode(error) !== 'EEXIST') throw error
  }
  return lakeIdOf(lakeDir) ?? ''
}
