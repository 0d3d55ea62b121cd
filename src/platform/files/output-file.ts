// The one way to write a file that a user names: an export, a pin, a report.

import { type BigIntStats, chmodSync, chownSync, existsSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { succeeds } from '../attempts.js'
import { errorOf, type LagoaError } from '../errors.js'
import { localPath } from '../local-path.js'
import { type Message, msg } from '../messages/message.js'
import { forgetExport, isRecordedExport, recordExport } from './export-record.js'
import { foldersAround, realPath } from './inside.js'
import { type IsOwn, removeOwn } from './own-files.js'
import { makeDurableFolder, publishFile, stagingName, sweepDeadOwners, syncFile } from './publish.js'
import { haveSameBytes } from './same-bytes.js'

export interface OutputRules {
  /** Overwrite a file that Lagoa did not write, or that was changed since. */
  readonly force?: boolean
  /** Knows an earlier output by its content. Without it, the record of exports does. */
  readonly isOwn?: IsOwn
  /** Why the file that is there must stay even with `force`, as in "the query reads it". */
  readonly whyKept?: (path: string) => Promise<Message | undefined>
}

const TABLE_MARKS = ['_dataset.json', '_delta_log']
const MANIFEST_SUFFIX = '.manifest.json'

const statOf = (path: string): BigIntStats | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })

function refusal(path: string, reason: Message, hint = msg('output.other-file')): LagoaError {
  return errorOf('conflict', 'output.not-written', { path, reason }, hint)
}

export const insideTable = (path: string, dir: string): LagoaError =>
  refusal(path, msg('output.inside-table', { dir }), msg('output.inside-table-hint'))

const isOfArchive = (path: string): boolean =>
  existsSync(path.endsWith(MANIFEST_SUFFIX) ? path.slice(0, -MANIFEST_SUFFIX.length) : path + MANIFEST_SUFFIX)

function checkPlace(path: string, target: string): void {
  if (statOf(target)?.isFile() === false) throw errorOf('usage', 'output.not-a-file', { path })
  const table = foldersAround(path).find((dir) => TABLE_MARKS.some((mark) => existsSync(join(dir, mark))))
  if (table) throw insideTable(path, table)
  if ([path, target].some(isOfArchive)) throw refusal(path, msg('output.raw-name'))
}

/** Where the group cannot be kept, its rights do not pass to another. A disk without modes refuses both calls. */
function copyAccess({ uid, gid, mode }: BigIntStats, staged: string): void {
  const hasGroup = [Number(uid), -1].some((owner) => succeeds(() => chownSync(staged, owner, Number(gid))))
  succeeds(() => chmodSync(staged, Number(mode) & (hasGroup ? 0o777 : 0o707)))
}

/**
 * Lets `write` fill a staged file, which takes the place of `path` only if all goes well and nothing is lost by it.
 * A file that must stay and already has that content is left as it is.
 */
export async function writeOutputFile(
  given: string,
  write: (stagedPath: string) => Promise<void> | void,
  { force = false, isOwn, whyKept }: OutputRules = {},
): Promise<void> {
  const path = localPath(given)
  const target = realPath(path)
  checkPlace(path, target)
  const folder = dirname(target)
  await makeDurableFolder(folder)
  await sweepDeadOwners(folder)
  const staged = join(folder, stagingName('.tmp'))
  try {
    writeFileSync(staged, '', { flag: 'wx', mode: existsSync(target) ? 0o600 : 0o666 })
    await write(staged)
    await syncFile(staged)
    const old = statOf(target)
    const reason = old?.size ? await whyKept?.(target) : undefined
    const isFree = !old?.size || force || (isOwn ? isOwn(target) : isRecordedExport(target, old))
    if (reason || !isFree) {
      if (!haveSameBytes(staged, target))
        throw reason ? refusal(path, reason) : refusal(path, msg('output.not-ours'), msg('output.not-ours-hint'))
      if (old && !reason && !isOwn) recordExport(target, old)
      return
    }
    if (old) copyAccess(old, staged)
    // Before the rename, so that a kill leaves whichever file is there on record.
    if (!isOwn) recordExport(target, statSync(staged, { bigint: true }))
    await publishFile(staged, target, (taken) => old !== undefined && statOf(taken)?.mtimeNs === old.mtimeNs)
    if (old && old.mtimeNs !== statOf(target)?.mtimeNs) forgetExport(target, old)
  } finally {
    removeOwn(staged)
  }
}
