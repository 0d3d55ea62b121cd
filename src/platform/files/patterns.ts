// Patterns of file names, as people type them on any system.

import { existsSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { requirePackage } from '../package.js'
import { isFolder } from './folders.js'

/** Elsewhere than on Windows, a backslash before a bracket escapes it. */
const SEPARATORS = process.platform === 'win32' ? /[\\/]/ : /\/|\\(?![[\](){}!])/

/** Excel keeps `~$name.xlsx` beside a workbook that is open, and a download has its manifest. */
const isCompanion = (path: string): boolean => /^~\$|\.manifest\.json$/.test(basename(path))

/** Absolute and sorted. `spell` makes a glob of each name that has to be matched. */
export function matchingFiles(pattern: string, cwd: string, spell: (name: string) => string = String): string[] {
  const names = pattern.split(SEPARATORS)
  // `Dados (2024)` is a folder before it is a pattern, and so is a drive or a share.
  const baseOf = (count: number): string =>
    resolve(
      cwd,
      names
        .slice(0, count)
        .map((name) => `${name}/`)
        .join(''),
    )
  const fixed = names.findLastIndex((_, count) => isFolder(baseOf(count)))
  const { globSync }: typeof import('tinyglobby') = requirePackage('tinyglobby')
  // An export called VENDAS.CSV must not be passed over in silence.
  const options = { cwd: baseOf(fixed), caseSensitiveMatch: false, expandDirectories: false }
  const found = fixed < 0 ? [] : globSync(names.slice(fixed).map(spell).join('/'), options)
  return found
    .map((path) => join(options.cwd, path))
    .filter((path) => !isCompanion(path))
    .sort()
}

/** The shells of Windows pass `*` and `?` on. What matches nothing stays as typed, for its command to refuse. */
export function withWildcards(path: string): string[] {
  if (!/[*?]/.test(path) || existsSync(path)) return [path]
  const found = matchingFiles(path, '.', (name) => name.replace(/[[\](){}!+@|]/g, '\\$&'))
  return found.length > 0 ? found : [path]
}
