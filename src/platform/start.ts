// Runs a bundle from the bytecode that the build saved. Loading and compiling modules was half of a short command.

import { existsSync, readFileSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { Script } from 'node:vm'

/** V8 accepts the bytecode of another build of the same Node, such as Windows' for Linux's, and then crashes. */
export function bytecodePath(filename: string, command = ''): string {
  const { platform, arch, version, execPath } = process
  return `${filename}.${platform}-${arch}-${version}-${statSync(execPath).size}.${command.replace(/\W/g, '')}`
}

/** Reading bytecode takes a millisecond for each 100 kB, so some commands have their own. Without any, the text is compiled. */
export function start(filename: string): void {
  const saved = [bytecodePath(filename, process.argv[2]), bytecodePath(filename, 'all')].find(existsSync)
  const cachedData = saved ? readFileSync(saved) : undefined
  const program = new Script(readFileSync(filename, 'latin1'), { filename, cachedData }).runInThisContext()
  // A script that comes from bytecode cannot import by itself.
  program(createRequire(filename), filename, dirname(filename), (id: string) => import(id))
}
