// Adds a version to the log, unless another writer's version is in the way.

import { randomUUID } from 'node:crypto'
import { linkSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { removeOwn, stagingName, syncFile } from '../../../platform/files/index.js'
import { describeError, LagoaError, type Message, msg, systemCode, VERSION } from '../../../platform/index.js'
import type { Action, CommitInfo } from './actions.js'
import { digestOfLines } from './digest.js'
import { logPath, readCommit } from './files.js'

const MOST_ATTEMPTS = 1000

export interface Commit {
  readonly dir: string
  readonly stagingDir: string
  /** The version that the change was worked out from, or -1. */
  readonly readVersion: number
  /** Whether it depends on all the rows, as a merge does, and not only on the files that it removes. */
  readonly readsAllRows: boolean
  readonly info: CommitInfo
  readonly actions: readonly Action[]
}

/** The change must be worked out again from the newer version. Nothing was committed. */
export class CommitConflict extends LagoaError {
  constructor(dir: string, cause: Message) {
    super(msg('delta.conflict', { dir, cause }), { code: 'conflict', hint: msg('delta.run-again') })
  }
}

function conflictWith(
  theirs: readonly Action[],
  { actions, readsAllRows }: Commit,
  version: number,
): Message | undefined {
  const removed = new Set(actions.flatMap(({ remove }) => remove?.path ?? []))
  const applications = new Set(actions.flatMap(({ txn }) => txn?.appId ?? []))
  for (const { protocol, metaData, add, remove, txn } of theirs) {
    if (protocol || metaData) return msg('delta.conflict-schema', { version })
    if (remove && removed.has(remove.path)) return msg('delta.conflict-file', { version })
    if (readsAllRows && (add ?? remove) && (add ?? remove)?.dataChange !== false)
      return msg('delta.conflict-rows', { version })
    if (txn && applications.has(txn.appId)) return msg('delta.conflict-batch', { version })
  }
  return undefined
}

/** A link, unlike a rename, never takes another writer's place, and unlike an exclusive open shows no partial file. */
function putIfAbsent(staged: string, path: string): boolean {
  try {
    const now = new Date()
    utimesSync(staged, now, now)
    linkSync(staged, path)
    return true
  } catch (cause) {
    if (systemCode(cause) === 'EEXIST') return false
    if (!['EPERM', 'ENOTSUP', 'ENOSYS', 'EXDEV', 'EISDIR'].includes(systemCode(cause) ?? '')) throw cause
    throw new LagoaError(msg('delta.no-hard-links', { cause: describeError(cause) }), {
      code: 'io',
      hint: msg('delta.use-another-disk'),
      cause,
    })
  }
}

/** Returns the new version. The caller then syncs the log's folder. */
export async function commit(change: Commit): Promise<number> {
  const { dir, readVersion, info, actions } = change
  const lines = actions.map((action) => JSON.stringify(action))
  const commitInfo: CommitInfo = {
    ...{ timestamp: Date.now(), engineInfo: `Lagoa/${VERSION}`, txnId: randomUUID(), ...info },
    readVersion: readVersion < 0 ? undefined : readVersion,
    lagoaDigest: digestOfLines(lines),
  }
  const staged = join(change.stagingDir, stagingName('.tmp'))
  writeFileSync(staged, `${[JSON.stringify({ commitInfo }), ...lines].join('\n')}\n`)
  await syncFile(staged)
  for (let version = readVersion + 1; version <= readVersion + MOST_ATTEMPTS; version++) {
    if (putIfAbsent(staged, logPath(dir, version))) return version
    const theirs = readCommit(dir, version)
    // A network disk can make the link, lose its reply, and fail the second try.
    if (theirs[0]?.commitInfo?.txnId === commitInfo.txnId) return version
    const conflict = conflictWith(theirs, change, version)
    if (!conflict) continue
    removeOwn(staged)
    throw new CommitConflict(dir, conflict)
  }
  throw new CommitConflict(dir, msg('delta.conflict-endless', { count: MOST_ATTEMPTS }))
}
