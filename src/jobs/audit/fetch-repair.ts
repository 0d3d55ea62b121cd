// The repair for a raw file that has to be downloaded.

import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import {
  DownloadManifest,
  isView,
  type PublishedFile,
  parseBaseUrl,
  type RawFile,
  type Slice,
} from '../../archive/index.js'
import { commandOf, type Message, msg, sentences, tryOr } from '../../platform/index.js'
import { buildCommand, repairText, type Steps } from './repair-text.js'
import type { SourceState } from './repairs.js'
import type { SourceContext } from './tally.js'

const MOST_FILES_ASKED = 50
/** No address, so a command that is pasted with it stops before it asks anyone. */
const PLACEHOLDER = 'MIRROR_URL'

/** A password with a slash in it would be parsed as part of the path, so any `@` counts. */
const canBeShown = (baseUrl: string): boolean =>
  !baseUrl.includes('@') && tryOr(false, () => Boolean(parseBaseUrl(baseUrl)))

/** Where a file of a view was downloaded to, by its link or its manifest. */
function originalsOf({ path }: RawFile): string[] {
  return tryOr([], () => {
    const target = realpathSync(path)
    return [target, ...(existsSync(`${path}.manifest.json`) ? [DownloadManifest.read(path).fields.path ?? ''] : [])]
  })
}

/** The raw archive that a view was made from, if its files tell. */
function archiveBehind(source: string, files: readonly RawFile[]): string | undefined {
  for (const file of files.slice(0, MOST_FILES_ASKED)) {
    for (const original of originalsOf(file)) {
      const dir = join(original, ...file.relativePath.split('/').map(() => '..'))
      const isSame = join(dir, file.relativePath) === original && basename(dir) === source
      if (isSame && existsSync(original) && !isView(dirname(dir))) return dirname(dir)
    }
  }
  return undefined
}

/** The flags of one download, for each command that can make it. */
type Ask = Readonly<Record<'sync' | 'pipeline', readonly string[]>>

export type FetchRepair = (dataset: string, file?: Slice & Pick<PublishedFile, 'options'>) => Message

export function fetchRepairs(
  { folders: { lakeDir, inputDir }, downloadsOf }: SourceContext,
  { source, isBuildable, input }: SourceState,
): FetchRepair {
  let behind: { readonly rawDir: string | undefined } | undefined
  const stepsFor = (dataset: string, asks: readonly Ask[]): Steps => {
    if (inputDir === undefined) return { byHand: msg('repair.ask-for-input') }
    const each = (verb: 'sync' | 'pipeline', ...folders: string[]): string[] => [
      ...new Set(asks.map((ask) => commandOf(source, verb, dataset, ...ask[verb], ...folders))),
    ]
    const sync = (rawDir: string): string[] => each('sync', '-o', join(rawDir, source))
    if (!isView(inputDir)) {
      const folders = ['--input', join(inputDir, source), '--lake', lakeDir]
      return { commands: isBuildable ? each('pipeline', ...folders) : sync(inputDir) }
    }
    behind ??= { rawDir: archiveBehind(source, input?.files ?? []) }
    const { rawDir } = behind
    if (rawDir === undefined) return { byHand: msg('repair.ask-for-archive') }
    const select = commandOf('lake', 'select', '--raw', rawDir, '--out', inputDir)
    const build = isBuildable ? [buildCommand(lakeDir, inputDir, source)] : []
    return { byHand: msg('repair.add-select-options'), commands: [...sync(rawDir), select, ...build] }
  }
  return (dataset, slice = {}) => {
    const { year, month, uf, options: own } = slice
    const downloads = downloadsOf?.(source, dataset, slice) ?? []
    const asks = (downloads.length > 0 ? downloads : [{}]).map(({ baseUrl, options, references }): Ask => {
      const mirror = baseUrl === undefined || canBeShown(baseUrl) ? baseUrl : PLACEHOLDER
      const sync = Object.entries({ years: year, months: month, uf, ...(own ?? options), 'base-url': mirror }).flatMap(
        ([flag, value]) => (value ? [`--${flag}`, String(value)] : []),
      )
      return { sync, pipeline: references === false ? [...sync, '--no-references'] : sync }
    })
    const steps = stepsFor(dataset, asks)
    const repair = repairText(msg('repair.to-fetch'), steps)
    if (!steps.commands || !asks.some(({ sync }) => sync.includes(PLACEHOLDER))) return repair
    return sentences(msg('repair.put-mirror', { placeholder: PLACEHOLDER }), repair)
  }
}
