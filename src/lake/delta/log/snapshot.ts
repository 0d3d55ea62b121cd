// A table as it was at one version.

import { existsSync } from 'node:fs'
import type { DuckDBConnection } from '@duckdb/node-api'
import { describeError, errorOf, LagoaError, type Message, msg, rewritten, tryOr } from '../../../platform/index.js'
import { dataPath } from '../paths.js'
import { type DeltaField, fieldNamed, isWhole } from '../schema.js'
import type { Action, AddFile, Metadata, Protocol, RemoveFile, Transaction } from './actions.js'
import { readCheckpoint } from './checkpoint.js'
import { datedCommits, type LogListing, listExistingLog, logPath, readCommit } from './files.js'
import { checkProtocol, mappingOf } from './protocol.js'

export interface Snapshot {
  readonly dir: string
  readonly version: number
  readonly protocol: Protocol
  readonly metadata: Metadata
  readonly fields: readonly DeltaField[]
  readonly partitions: readonly DeltaField[]
  readonly files: readonly AddFile[]
  readonly tombstones: readonly RemoveFile[]
  readonly transactions: ReadonlyMap<string, Transaction>
}

/** A version's number, or a time: the last version committed by then. */
export type VersionChoice = number | Date

const damaged = (dir: string, fault: Message): LagoaError =>
  errorOf('invalid-lake', 'delta.log-damaged', { dir, fault })

const noVersion = (message: Message): LagoaError =>
  new LagoaError(message, { code: 'not-found', hint: msg('delta.see-history') })

function versionMeant(dir: string, log: LogListing, choice: VersionChoice = log.latest): number {
  if (typeof choice === 'number') {
    if (Number.isInteger(choice) && choice >= 0 && choice <= log.latest) return choice
    throw noVersion(msg('delta.no-version', { dir, version: choice, latest: log.latest }))
  }
  const found = datedCommits(dir, log).findLast(({ earliest }) => earliest <= choice.getTime())
  if (found && found.time > choice.getTime()) throw noVersion(msg('delta.undated', { dir, version: found.version }))
  if (found) return found.version
  throw noVersion(msg('delta.no-version-by-then', { dir, time: String(choice.toJSON()) }))
}

/** The newest checkpoint that can be read, and the commits after it. */
async function* actionsUpTo(
  connection: DuckDBConnection,
  { dir, log, version }: { dir: string; log: LogListing; version: number },
): AsyncGenerator<Action[]> {
  let next = 0
  let unread: { checkpoint: number; cause: Message } | undefined
  for (const checkpoint of log.checkpoints.filter((each) => each.version <= version)) {
    try {
      const actions = await readCheckpoint(connection, checkpoint)
      if (!actions.some(({ protocol }) => protocol)) throw errorOf('invalid-lake', 'delta.checkpoint-without-protocol')
      yield actions
      next = checkpoint.version + 1
      break
    } catch (error) {
      unread ??= {
        checkpoint: checkpoint.version,
        cause: rewritten(describeError(error), (text) => text.split('\n')[0] ?? ''),
      }
    }
  }
  for (; next <= version; next++) {
    // A listing made during a commit can miss a name.
    if (existsSync(logPath(dir, next))) yield readCommit(dir, next)
    else if (unread) throw damaged(dir, msg('delta.commit-and-checkpoint-lost', { commit: next, ...unread }))
    else if (log.checkpoints.some((later) => later.version > version))
      throw noVersion(msg('delta.version-expired', { version, dir }))
    else throw damaged(dir, msg('delta.commit-missing', { commit: next }))
  }
}

/** Gives every field, nested ones too, the name that the files have for it. */
function withStoredName(_: string, value: Partial<DeltaField> | null): unknown {
  const storedName = value?.metadata?.['delta.columnMapping.physicalName']
  return storedName ? { ...value, storedName } : value
}

/** A file can be spelled in several ways, and counts as another with each deletion vector. */
function keyOf(dir: string, file: AddFile | RemoveFile): string {
  const { pathOrInlineDv = '', offset } = file.deletionVector ?? {}
  return `${tryOr(file.path, () => dataPath(dir, file))}\0${pathOrInlineDv}@${offset ?? ''}`
}

function columnsOf(dir: string, metadata: Metadata): Pick<Snapshot, 'fields' | 'partitions'> {
  const columns = tryOr(undefined, () => {
    const reviver = mappingOf(metadata) === 'none' ? undefined : withStoredName
    const fields: DeltaField[] = JSON.parse(metadata.schemaString, reviver).fields
    if (!isWhole({ type: 'struct', fields })) return undefined
    return { fields, partitions: (metadata.partitionColumns ?? []).map((name) => fieldNamed(fields, name)) }
  })
  if (!columns) throw damaged(dir, msg('delta.schema-unreadable'))
  const { fields, partitions } = columns
  if (partitions.every((field) => field !== undefined)) return { fields, partitions }
  throw damaged(dir, msg('delta.schema-without-partition'))
}

export async function loadSnapshot(
  connection: DuckDBConnection,
  dir: string,
  choice?: VersionChoice,
): Promise<Snapshot> {
  const log = listExistingLog(dir)
  const version = versionMeant(dir, log, choice)
  const files = new Map<string, AddFile>()
  const tombstones = new Map<string, RemoveFile>()
  const transactions = new Map<string, Transaction>()
  let protocol: Protocol | undefined
  let metadata: Metadata | undefined
  for await (const actions of actionsUpTo(connection, { dir, log, version })) {
    for (const action of actions) {
      const { add, remove, txn } = action
      protocol = action.protocol ?? protocol
      metadata = action.metaData ?? metadata
      if (txn) transactions.set(txn.appId, txn)
      const file = add ?? remove
      const key = file ? keyOf(dir, file) : ''
      if (add) files.set(key, add) && tombstones.delete(key)
      else if (remove) tombstones.set(key, remove) && files.delete(key)
    }
  }
  if (!protocol || !metadata) throw damaged(dir, msg('delta.log-incomplete'))
  checkProtocol(dir, protocol, metadata, 'read')
  return {
    ...{ dir, version, protocol, metadata, transactions, ...columnsOf(dir, metadata) },
    files: [...files.values()],
    tombstones: [...tombstones.values()],
  }
}
