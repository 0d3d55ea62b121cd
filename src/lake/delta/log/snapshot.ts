// A table as it was at one version.
import { existsSync } from 'node:fs'
import type { DuckDBConnection } from '@duckdb/node-api'
import { LagoaError, messageOf } from '../../../platform/errors.js'
import { type DeltaField, fieldNamed } from '../schema.js'
import type { Action, AddFile, Metadata, Protocol, RemoveFile, Transaction } from './actions.js'
import { readCheckpoint } from './checkpoint.js'
import { datedCommits, type LogListing, listExistingLog, logPath, readCommit } from './files.js'
import { checkProtocol, unsupported } from './protocol.js'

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

const damaged = (dir: string, fault: string): LagoaError =>
  new LagoaError(`The log of the Delta table ${dir} is damaged: ${fault}.`, {
    code: 'invalid-lake',
    hint: 'Restore _delta_log from a copy.',
  })

function versionMeant(dir: string, log: LogListing, choice: VersionChoice = log.latest): number {
  const hint = 'lagoa delta history lists its versions.'
  if (typeof choice === 'number') {
    if (Number.isInteger(choice) && choice >= 0 && choice <= log.latest) return choice
    const message = `The Delta table ${dir} has no version ${choice}: its latest is ${log.latest}.`
    throw new LagoaError(message, { code: 'not-found', hint })
  }
  const found = datedCommits(dir, log).findLast(({ time }) => time <= choice.getTime())
  if (found) return found.version
  throw new LagoaError(`The Delta table ${dir} has no version from ${choice.toJSON()} or before.`, {
    code: 'not-found',
    hint,
  })
}

/** The newest checkpoint that can be read, and the commits after it. */
async function* actionsUpTo(
  connection: DuckDBConnection,
  { dir, log, version }: { dir: string; log: LogListing; version: number },
): AsyncGenerator<Action[]> {
  let next = 0
  let fault = ''
  for (const checkpoint of log.checkpoints.filter((each) => each.version <= version)) {
    try {
      const actions = await readCheckpoint(connection, checkpoint)
      if (!actions.some(({ protocol }) => protocol)) throw new Error('it has no protocol')
      yield actions
      next = checkpoint.version + 1
      break
    } catch (error) {
      fault ||= `, and its checkpoint ${checkpoint.version} cannot be read (${messageOf(error).split('\n')[0]})`
    }
  }
  for (; next <= version; next++) {
    // A listing made during a commit can miss a name.
    if (existsSync(logPath(dir, next))) yield readCommit(dir, next)
    else if (log.hasV2Checkpoint) throw unsupported(dir, ['v2Checkpoint'], 'read')
    else if (fault || !log.checkpoints.some((later) => later.version > version))
      throw damaged(dir, `the commit ${next} is missing${fault}`)
    else {
      throw new LagoaError(`Version ${version} of ${dir} is no longer in its log.`, {
        code: 'not-found',
        hint: 'lagoa delta history lists its versions.',
      })
    }
  }
}

function columnsOf(dir: string, metadata: Metadata): Pick<Snapshot, 'fields' | 'partitions'> {
  try {
    const fields: DeltaField[] = [...JSON.parse(metadata.schemaString).fields]
    const partitions = (metadata.partitionColumns ?? []).map((name) => fieldNamed(fields, name))
    if (partitions.every((field) => field !== undefined)) return { fields, partitions }
    throw new Error('it lacks a partition column')
  } catch (error) {
    throw damaged(dir, `its schema cannot be used (${messageOf(error)})`)
  }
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
      if (add) files.set(add.path, add) && tombstones.delete(add.path)
      if (remove) tombstones.set(remove.path, remove) && files.delete(remove.path)
    }
  }
  if (!protocol || !metadata) throw damaged(dir, 'it has no protocol or no metadata')
  checkProtocol(dir, protocol, metadata, 'read')
  return {
    ...{ dir, version, protocol, metadata, transactions, ...columnsOf(dir, metadata) },
    files: [...files.values()],
    tombstones: [...tombstones.values()],
  }
}
