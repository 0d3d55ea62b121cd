import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { sourceFolders } from '../../archive/index.js'
import { isFolder } from '../../platform/files/index.js'
import { errorOf, LagoaError, localPath, type Message, msg, someOf, tryOr } from '../../platform/index.js'
import { importHint, lakeSourceIds, loadCatalog, publisherId } from '../../sources/index.js'
import type { BuildOptions, ConvertOptions, RoundOptions } from './options.js'
import { runBuild } from './run-build.js'
import { type SourceFolder, sourceFolder } from './source-folders.js'
import type { BuildSummary } from './summary.js'

function existingFolder(path: string, hint: Message): string {
  const dir = localPath(path)
  if (isFolder(dir)) return dir
  const message = existsSync(dir) ? msg('build.input-is-file', { dir }) : msg('build.input-absent', { dir })
  throw new LagoaError(message, { code: 'not-found', hint })
}

const namesNear = (dir: string, folders: readonly string[]): string[] =>
  ['', ...folders].flatMap((folder) => tryOr([], () => readdirSync(join(dir, folder))))

async function noSources(inputDir: string, present: readonly string[]): Promise<LagoaError> {
  const name = basename(inputDir)
  const known = lakeSourceIds()
  const hint = known.includes(name)
    ? msg('build.give-parent', { parent: dirname(inputDir), name })
    : ((await importHint(namesNear(inputDir, present))) ?? msg('build.known-sources', { known }))
  const found = { dir: inputDir, count: present.length, present: someOf(present, 5) }
  return errorOf('not-found', 'build.no-sources', found, hint)
}

/**
 * Brings the lake up to date with a raw archive, each dataset in a process of its own. A file or a task that fails
 * stops no other and is part of the summary; it rejects only when the build cannot start or is interrupted.
 */
export async function buildLake(options: BuildOptions): Promise<BuildSummary> {
  const inputDir = existingFolder(options.inputDir, msg('build.give-archive'))
  const [present, known] = [sourceFolders(inputDir), lakeSourceIds()]
  const named = options.sources?.length ? [...new Set(options.sources)].sort() : undefined
  const wanted = named ?? present.filter((id) => known.includes(id))
  if (wanted.length === 0) throw await noSources(inputDir, present)
  const folders = async (): Promise<SourceFolder[]> => {
    const found = await Promise.all(wanted.map((id) => sourceFolder(id, join(inputDir, id))))
    for (const { dir } of found) existingFolder(dir, msg('build.source-absent-hint'))
    return found
  }
  const sourcesWithoutConverter = named ? [] : present.filter((id) => !known.includes(id))
  return runBuild({ inputDir, folders, sourcesWithoutConverter, keepsState: true }, options)
}

/** Converts the current files of one source's own folder. Unlike `buildLake`, it neither reads nor writes run state. */
export async function convertSource(
  sourceId: string,
  options: ConvertOptions & { readonly inputDir: string },
): Promise<BuildSummary> {
  const inputDir = existingFolder(options.inputDir, msg('build.give-source-folder', { sourceId }))
  if (isFolder(join(inputDir, sourceId)))
    throw errorOf('usage', 'build.whole-archive', { inputDir, sourceId, dir: join(inputDir, sourceId) })
  const folders = async (): Promise<SourceFolder[]> => [await sourceFolder(sourceId, inputDir)]
  return runBuild({ inputDir, folders, sourcesWithoutConverter: [], keepsState: false }, options)
}

/** The second step of `<source> pipeline`. `synced` names datasets of the catalogue, of which some may have no tables. */
export async function convertAfterSync(
  sourceId: string,
  synced: readonly string[] | undefined,
  options: RoundOptions & { readonly inputDir: string },
): Promise<BuildSummary | undefined> {
  const inputDir = localPath(options.inputDir)
  const folder = await sourceFolder(sourceId, inputDir, 'pipeline')
  const isInLake = (id: string): boolean => publisherId(folder.converter, id) === id
  // Where the lake's datasets are not named after the catalogue's, any of them may have been fed.
  const datasets = (await loadCatalog(sourceId))?.datasets.some(({ id }) => isInLake(id))
    ? synced?.filter(isInLake)
    : undefined
  if (datasets?.length === 0 || (folder.own && options.awaited)) return undefined
  return runBuild(
    { inputDir, folders: async () => [folder], sourcesWithoutConverter: [], keepsState: false },
    { ...options, datasets },
  )
}
