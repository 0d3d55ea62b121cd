// Takes out of a view the entries that it no longer needs. One that may be the last copy of its content is set aside.

import { lstatSync, mkdirSync, mkdtempSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { moveOwn, removeIfEmpty, removeOwn, sweepDeadOwners } from '../../platform/files/index.js'
import { type Message, msg, someOf } from '../../platform/index.js'
import { isSyncState } from './listing.js'
import { stampOf } from './names.js'
import { type OldEntry, SET_ASIDE_FOLDER, type ViewContents } from './view-contents.js'

/** Asked just before it goes, since two entries may be each other's only other name. */
function losesNothing(file: string, evidence: OldEntry['evidence']): boolean {
  if (evidence === 'archived' || isSyncState(file)) return true
  const stat = lstatSync(file)
  return evidence === 'listed' && (stat.isSymbolicLink() || stat.nlink > 1)
}

function newSetAsideFolder(outDir: string): string {
  mkdirSync(join(outDir, SET_ASIDE_FOLDER), { recursive: true })
  return mkdtempSync(join(outDir, SET_ASIDE_FOLDER, `${stampOf(new Date(), { precision: 'datetime' })}-`))
}

/** Returns a warning if it set anything aside. */
export async function clearOldEntries(outDir: string, { old, oldFolders, unswept }: ViewContents): Promise<Message[]> {
  const setAside: string[] = []
  let folder: string | undefined
  for (const { path, evidence } of old) {
    const file = join(outDir, path)
    const isThisEntry = (other: string): boolean => other === file
    if (losesNothing(file, evidence)) removeOwn(file, isThisEntry)
    else {
      folder ??= newSetAsideFolder(outDir)
      mkdirSync(dirname(join(folder, path)), { recursive: true })
      moveOwn(file, join(folder, path), isThisEntry)
      setAside.push(path)
    }
  }
  for (const dir of unswept) await sweepDeadOwners(dir)
  for (const dir of oldFolders) removeIfEmpty(dir)
  return folder ? [msg('select.set-aside', { folder, files: someOf(setAside) })] : []
}
