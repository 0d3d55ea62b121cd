// The one way to remove a file or to rename over one. Each call says how it can tell that Lagoa made what goes.

import { lstatSync, readdirSync, renameSync, rmdirSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { succeeds } from '../attempts.js'
import { errorOf, type LagoaError, systemCode } from '../errors.js'
import { isWithin } from './folders.js'

/** Whether Lagoa made the file at this path: by its footer, its manifest, a log or a list that names it. */
export type IsOwn = (path: string) => boolean

/** It, or a folder above it, has a name from `stagingName`. Such a file is always Lagoa's. */
export const isStaged: IsOwn = (path) => /(^|[/\\])lagoa-[0-9a-f]{8}-\d+-[0-9a-f]{12}/.test(path)

/** For a folder that only Lagoa writes, such as `.build`, or a name that only Lagoa uses, such as `.schema.json`. */
export const isUnder =
  (folder: string): IsOwn =>
  (path) =>
    isWithin(folder, path)

const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined

function notOwn(path: string, fate: 'removed' | 'overwritten' | 'moved'): LagoaError {
  return errorOf('conflict', 'files.not-own', { path, fate })
}

/** Another process may remove the same leftover at the same time. */
function unlessGone<Result>(step: () => Result): Result | undefined {
  try {
    return step()
  } catch (error) {
    if (systemCode(error) !== 'ENOENT') throw error
    return undefined
  }
}

/**
 * Removes what Lagoa made at a path or below it, with the folders that this empties, and returns the files that stay.
 * Links are not followed. It avoids `rmSync`, which on Windows with Node 23 to 24.13 removes nothing under a path with
 * accents, and reports success.
 */
export function removeOwnIn(path: string, isOwn: IsOwn): string[] {
  const stat = lstatSync(path, { throwIfNoEntry: false })
  if (!stat) return []
  if (!stat.isDirectory()) {
    if (!isStaged(path) && !isOwn(path)) return [path]
    unlessGone(() => unlinkSync(path))
    return []
  }
  const staying = unlessGone(() => readdirSync(path))?.flatMap((name) => removeOwnIn(join(path, name), isOwn)) ?? []
  if (staying.length === 0) unlessGone(() => rmdirSync(path))
  return staying
}

/** Removes a file or a tree, if it is there. Throws at a file that Lagoa did not make, which stays. */
export function removeOwn(path: string, isOwn: IsOwn = isStaged): void {
  const [stranger] = removeOwnIn(path, isOwn)
  if (stranger !== undefined) throw notOwn(stranger, 'removed')
}

/** Throws if the path is taken by something that Lagoa did not make. */
export function checkReplaceable(path: string, isOwn: IsOwn): void {
  if (isThere(path) && !isStaged(path) && !isOwn(path)) throw notOwn(path, 'overwritten')
}

/** Renames what Lagoa made, to a name that is free or holds something that it made. */
export function moveOwn(from: string, to: string, isOwn: IsOwn = isStaged): void {
  if (!isStaged(from) && isThere(from) && !isOwn(from)) throw notOwn(from, 'moved')
  checkReplaceable(to, isOwn)
  renameSync(from, to)
}

/** False if the folder holds something, or is gone. */
export function removeIfEmpty(dir: string): boolean {
  return succeeds(() => rmdirSync(dir))
}
