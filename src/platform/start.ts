// Runs a bundle from the bytecode that the build saved. Loading and compiling modules was half of a short command.

import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { Script } from 'node:vm'

/** Reading bytecode takes a millisecond for each 100 kB, so some commands have their own. Another version of Node refuses it. */
export function start(filename: string): void {
  const saved = [`${filename}.${process.argv[2]?.replace(/\W/g, '')}.cache`, `${filename}.cache`].find(existsSync)
  const cachedData = saved ? readFileSync(saved) : undefined
  const program = new Script(readFileSync(filename, 'latin1'), { filename, cachedData }).runInThisContext()
  // A script that comes from bytecode cannot import by itself.
  program(createRequire(filename), filename, dirname(filename), (id: string) => import(id))
}
