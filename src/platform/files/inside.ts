import { lstatSync, realpathSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { succeeds, tryOr } from '../attempts.js'
import { errorOf } from '../errors.js'
import { isWithin } from './folders.js'

const isThere = (path: string): boolean => succeeds(() => lstatSync(path))

/** Where a path leads, or will once it is made. A link that leads nowhere throws. */
export const realPath = (path: string): string =>
  isThere(path) || dirname(path) === path ? realpathSync(path) : join(realPath(dirname(path)), basename(path))

const parentsOf = (path: string): string[] =>
  dirname(path) === path ? [] : [dirname(path), ...parentsOf(dirname(path))]

/** The real paths of the folders that an absolute path lies in, both as it is written and where its links lead. */
export function foldersAround(path: string): string[] {
  const written = parentsOf(path).map(realPath)
  return [...new Set([...written, ...[realPath(path), ...written].flatMap(parentsOf)])]
}

export function isInside(folders: readonly string[], path: string): boolean {
  return tryOr(false, () => {
    const real = realPath(resolve(path))
    return folders.some((folder) => isWithin(realPath(folder), real))
  })
}

/** Returns the path, unless it leads out of these folders, by `..` or by a link. */
export function confined(folders: readonly string[], path: string): string {
  if (isInside(folders, path)) return resolve(path)
  throw errorOf('usage', 'files.outside', { path, folders })
}
