// Where the package's own files are. This module and the bundles that include it all lie one folder below dist/.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'

export function distPath(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url))
}

/** Loads a CommonJS dependency when it is first needed, without awaiting. */
export const requirePackage: NodeJS.Require = createRequire(import.meta.url)

export const VERSION: string = JSON.parse(readFileSync(distPath('../package.json'), 'utf8')).version
