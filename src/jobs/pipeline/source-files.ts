import { statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, resolve } from 'node:path'
import { glob } from 'tinyglobby'
import { MANIFEST_SUFFIX } from '../../archive/index.js'
import { isWithin } from '../../platform/files/index.js'
import { LagoaError, mistakeAt, msg } from '../../platform/index.js'
import type { PipelineFile } from './pipeline-file.js'
import type { FilesSource } from './pipeline-format.js'

/** Excel keeps `~$name.xlsx` beside a workbook that is open. */
const isCompanion = (path: string): boolean => basename(path).startsWith('~$') || path.endsWith(MANIFEST_SUFFIX)

export const withHome = (pattern: string): string => pattern.replace(/^~(?=\/)/, homedir)

/** In the order of the patterns, and by name within each. */
export async function findFiles(
  source: FilesSource,
  { yaml, schemaPath }: PipelineFile,
  lakeDir: string,
): Promise<string[]> {
  const cwd = resolve(dirname(yaml.path))
  const own = [yaml.path, schemaPath ?? yaml.path].map((path) => resolve(path))
  const matching = async (typed: string): Promise<string[]> => {
    const pattern = withHome(typed)
    // `vendas [2024].csv` is a name before it is a pattern.
    if (statSync(resolve(cwd, pattern), { throwIfNoEntry: false })?.isFile()) return [resolve(cwd, pattern)]
    // An export called VENDAS.CSV must not be passed over in silence.
    const found = await glob(pattern, { cwd, absolute: true, caseSensitiveMatch: false, expandDirectories: false })
    const isOutput = (path: string): boolean => isWithin(lakeDir, path) && !isWithin(lakeDir, cwd)
    return found
      .map((path) => resolve(path))
      .filter((path) => !isCompanion(path) && !own.includes(path) && !isOutput(path))
      .sort()
  }
  const excluded = new Set((await Promise.all([source.exclude ?? []].flat().map(matching))).flat())
  const paths = new Set<string>()
  for (const [index, pattern] of [source.files].flat().entries()) {
    const found = (await matching(pattern)).filter((path) => !excluded.has(path))
    for (const path of found) paths.add(path)
    if (found.length > 0) continue
    // A missing file is no mistake in the pipeline, so it is not a usage error.
    const located = yaml.error([mistakeAt(['source', 'files', index], msg('pipeline.no-match', { pattern }))])
    throw new LagoaError(located, { code: 'not-found', hint: msg('pipeline.paths-start', { folder: cwd }) })
  }
  return [...paths]
}
