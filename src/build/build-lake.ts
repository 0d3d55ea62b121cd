import { existsSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { LagoaError } from '../platform/errors.js'
import { isFolder } from '../platform/folders.js'
import { sourceFolders } from '../raw/listing.js'
import { loadLakeConverter, SOURCE_IDS } from '../sources/registry.js'
import type { SourceFolder } from './discover.js'
import type { BuildOptions, ConvertOptions } from './options.js'
import { runBuild } from './run-build.js'
import type { BuildSummary } from './summary.js'

function existingFolder(path: string, hint: string): string {
  const dir = resolve(path)
  if (isFolder(dir)) return dir
  const problem = existsSync(dir) ? 'is not a folder' : 'does not exist'
  throw new LagoaError(`The input ${dir} ${problem}.`, { code: 'not-found', hint })
}

async function sourceFolder(sourceId: string, dir: string): Promise<SourceFolder> {
  const converter = await loadLakeConverter(sourceId)
  if (converter) return { converter, dir }
  const { suggestName } = await import('../platform/suggest.js')
  throw new LagoaError(`There is no converter for a source named ${sourceId}.`, {
    code: 'usage',
    hint: suggestName(sourceId, SOURCE_IDS),
  })
}

function noSources(inputDir: string, present: readonly string[]): LagoaError {
  const name = basename(inputDir)
  const found =
    present.length > 0 ? `: it has ${present.slice(0, 5).join(', ')}${present.length > 5 ? ' and others' : ''}` : ''
  return new LagoaError(`${inputDir} has no folder of a source with a converter${found}.`, {
    code: 'not-found',
    hint: SOURCE_IDS.includes(name)
      ? `This is the folder of one source. Give its parent: --input ${dirname(inputDir)} --sources ${name}`
      : `The input holds one folder for each source: ${SOURCE_IDS.join(', ')}.`,
  })
}

/**
 * Brings the lake up to date with a raw archive, each dataset in a process of its own. A file or a task that fails
 * stops no other and is part of the summary; it rejects only when the build cannot start or is interrupted.
 */
export async function buildLake(options: BuildOptions): Promise<BuildSummary> {
  const inputDir = existingFolder(options.inputDir, 'Give the folder that holds one folder for each source.')
  const present = sourceFolders(inputDir)
  const named = options.sources?.length ? [...new Set(options.sources)].sort() : undefined
  const wanted = named ?? present.filter((id) => SOURCE_IDS.includes(id))
  if (wanted.length === 0) throw noSources(inputDir, present)
  const folders = async (): Promise<SourceFolder[]> => {
    const found = await Promise.all(wanted.map((id) => sourceFolder(id, join(inputDir, id))))
    for (const { dir } of found) existingFolder(dir, 'Leave that source out of --sources, or download it first.')
    return found
  }
  const sourcesWithoutConverter = named ? [] : present.filter((id) => !SOURCE_IDS.includes(id))
  return runBuild({ inputDir, folders, sourcesWithoutConverter, keepsState: true }, options)
}

/** Converts the current files of one source's own folder. Unlike `buildLake`, it neither reads nor writes run state. */
export async function convertSource(
  sourceId: string,
  options: ConvertOptions & { readonly inputDir: string },
): Promise<BuildSummary> {
  const inputDir = existingFolder(options.inputDir, `Give the folder of the raw files of ${sourceId} with --input.`)
  if (isFolder(join(inputDir, sourceId))) {
    throw new LagoaError(`${inputDir} is a whole archive, not the folder of ${sourceId}.`, {
      code: 'usage',
      hint: `Give --input ${join(inputDir, sourceId)}`,
    })
  }
  const folders = async (): Promise<SourceFolder[]> => [await sourceFolder(sourceId, inputDir)]
  return runBuild({ inputDir, folders, sourcesWithoutConverter: [], keepsState: false }, options)
}

/** The second step of `<source> pipeline`, for which a plug-in may have a function of its own. */
export const convertAfterSync = convertSource
