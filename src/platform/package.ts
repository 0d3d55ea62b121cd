// Where the package's own files are. This module and the bundles that include it all lie two folders below its root.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath, pathToFileURL } from 'node:url'

export function distPath(path: string): string {
  return fileURLToPath(new URL(`../../dist/${path}`, import.meta.url))
}

export const distUrl = (path: string): string => pathToFileURL(distPath(path)).href

/** Loads a CommonJS dependency when it is first needed, without awaiting. */
export const requirePackage: NodeJS.Require = createRequire(import.meta.url)

export const VERSION: string = JSON.parse(readFileSync(distPath('../package.json'), 'utf8')).version
