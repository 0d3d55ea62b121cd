import { type Dirent, existsSync, readdirSync, statSync } from 'node:fs'
import { isAbsolute, join, relative, sep } from 'node:path'
import { describeError, LagoaError, systemCode } from '../errors.js'
import { msg } from '../messages/message.js'

/** Code-unit order, which is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}

/** A folder that fails to list is an error, because its files would otherwise look deleted. */
export function readFolder(dir: string): Dirent[] {
  try {
    return readdirSync(dir, { withFileTypes: true })
  } catch (cause) {
    const missing = systemCode(cause) === 'ENOENT'
    const message = missing
      ? msg('files.no-folder', { dir })
      : msg('files.cannot-list', { dir, reason: describeError(cause) })
    throw new LagoaError(message, { code: missing ? 'not-found' : 'io', hint: msg('files.cannot-list-hint'), cause })
  }
}

/** Follows links. */
export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'ELOOP'].includes(systemCode(error) ?? '')) return false
    throw error
  }
}

/** Sorted names of the folders, and links to folders, in a folder. */
export function subfolders(dir: string): string[] {
  return readFolder(dir)
    .filter((entry) => entry.isDirectory() || (entry.isSymbolicLink() && isFolder(join(dir, entry.name))))
    .map((entry) => entry.name)
    .sort()
}

/** Whether a path is the folder or lies below it. Links are not resolved. */
export function isWithin(dir: string, path: string): boolean {
  const route = relative(dir, path)
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route)
}

/**
 * For a disk that ignores case: whether the folders and the file of a path, as far as they exist, are spelled as in the
 * path. Each folder is listed once, and a path that passes is taken to be made next.
 */
export function exactSpelling(root: string): (path: string) => boolean {
  const [listings, passed] = [new Map<string, Set<string>>(), new Set<string>()]
  const lists = (dir: string, name: string): boolean => {
    if (!listings.has(dir)) listings.set(dir, new Set(readdirSync(dir)))
    return (listings.get(dir) as Set<string>).has(name)
  }
  return (path) => {
    let dir = root
    for (const name of path.split('/')) {
      const next = join(dir, name)
      if (!passed.has(next) && existsSync(next) && !lists(dir, name)) return false
      passed.add(next)
      dir = next
    }
    return true
  }
}
