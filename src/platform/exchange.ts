import { renameSync } from 'node:fs'
import { requirePackage } from './package.js'

const [HERE, RENAME_EXCHANGE] = [-100, 2]

function exchangedAtOnce(first: string, second: string): boolean {
  try {
    const libc = requirePackage('koffi').load(null)
    if (process.platform === 'darwin')
      return libc.func('int renamex_np(str, str, unsigned int)')(first, second, RENAME_EXCHANGE) === 0
    return (
      libc.func('int renameat2(int, str, int, str, unsigned int)')(HERE, first, HERE, second, RENAME_EXCHANGE) === 0
    )
  } catch {
    return false
  }
}

/**
 * Puts `replacement` in the place of `path`, and moves what was there to `discarded`. Where the system cannot exchange
 * two folders in one step, as on Windows and NFS, there is a moment without either.
 */
export function replaceFolder(path: string, replacement: string, discarded: string): void {
  if (exchangedAtOnce(replacement, path)) {
    renameSync(replacement, discarded)
    return
  }
  renameSync(path, discarded)
  try {
    renameSync(replacement, path)
  } catch (error) {
    renameSync(discarded, path)
    throw error
  }
}
