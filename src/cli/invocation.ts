import { existsSync, realpathSync } from 'node:fs'
import { basename, delimiter, dirname, join } from 'node:path'
import { isWithin } from '../platform/files/index.js'
import { tryOr } from '../platform/index.js'

/** The package installs two names for one command. Help and hints use the one that was typed. */
export const commandName = /^quantilica\b/i.test(basename(process.argv[1] ?? '')) ? 'quantilica' : 'lagoa'

/** `npm start` moves to the package's root, but the user's shell stays where it was. */
export const shellDir = (process.env.npm_lifecycle_event === 'start' && process.env.INIT_CWD) || process.cwd()

/** Words that start this very program from the user's shell, whose PATH lacks what npm adds for a script. */
export function launcher(asTyped: (path: string) => string = String): string[] {
  const script = process.argv[1] ?? ''
  // On Windows, npm writes a batch file beside its folder of packages.
  const startsIt = (folder: string): boolean =>
    tryOr(false, () => realpathSync(join(folder, commandName)) === realpathSync(script)) ||
    (existsSync(join(folder, `${commandName}.cmd`)) && isWithin(folder, script))
  const folders = process.env.PATH?.split(delimiter).filter((folder) => basename(folder) !== '.bin')
  if (folders?.some(startsIt)) return [commandName]
  return dirname(script) === join(shellDir, 'node_modules', '.bin') ? ['npx', commandName] : ['node', asTyped(script)]
}
