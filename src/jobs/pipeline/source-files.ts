import { statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, resolve } from 'node:path'
import { isWithin, matchingFiles } from '../../platform/files/index.js'
import { LagoaError, mistakeAt, msg } from '../../platform/index.js'
import type { PipelineFile } from './pipeline-file.js'
import type { FilesSource } from './pipeline-format.js'

export const withHome = (pattern: string): string => pattern.replace(/^~(?=[\\/])/, homedir)

/** In the order of the patterns, and by name within each. */
export function findFiles(source: FilesSource, { yaml, schemaPath }: PipelineFile, lakeDir: string): string[] {
  const cwd = resolve(dirname(yaml.path))
  const own = [yaml.path, schemaPath ?? yaml.path].map((path) => resolve(path))
  const matching = (typed: string): string[] => {
    const pattern = withHome(typed)
    // `vendas [2024].csv` is a name before it is a pattern.
    if (statSync(resolve(cwd, pattern), { throwIfNoEntry: false })?.isFile()) return [resolve(cwd, pattern)]
    const isOutput = (path: string): boolean => isWithin(lakeDir, path) && !isWithin(lakeDir, cwd)
    return matchingFiles(pattern, cwd).filter((path) => !own.includes(path) && !isOutput(path))
  }
  const excluded = new Set([source.exclude ?? []].flat().flatMap(matching))
  const paths = new Set<string>()
  for (const [index, pattern] of [source.files].flat().entries()) {
    const found = matching(pattern).filter((path) => !excluded.has(path))
    for (const path of found) paths.add(path)
    if (found.length > 0) continue
    // A missing file is no mistake in the pipeline, so it is not a usage error.
    const located = yaml.error([mistakeAt(['source', 'files', index], msg('pipeline.no-match', { pattern }))])
    throw new LagoaError(located, { code: 'not-found', hint: msg('pipeline.paths-start', { folder: cwd }) })
  }
  return [...paths]
}
