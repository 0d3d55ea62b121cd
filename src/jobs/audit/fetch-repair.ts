// The repair for a raw file that has to be downloaded.

import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { DownloadManifest, isView, type RawFile, type Slice } from '../../archive/index.js'
import { commandOf, type Message, msg, tryOr } from '../../platform/index.js'
import { buildCommand, type Folders, repairText, type Steps } from './repair-text.js'
import type { SourceState } from './repairs.js'

const MOST_FILES_ASKED = 50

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

export type FetchRepair = (dataset: string, slice?: Slice) => Message

export function fetchRepairs({ lakeDir, inputDir }: Folders, { source, isBuildable, input }: SourceState): FetchRepair {
  let behind: { readonly rawDir: string | undefined } | undefined
  const stepsFor = (dataset: string, filters: readonly string[]): Steps => {
    if (inputDir === undefined) return { byHand: msg('repair.ask-for-input') }
    const sync = (rawDir: string): string => commandOf(source, 'sync', dataset, ...filters, '-o', join(rawDir, source))
    if (!isView(inputDir)) {
      const folders = ['--input', join(inputDir, source), '--lake', lakeDir]
      return {
        commands: [isBuildable ? commandOf(source, 'pipeline', dataset, ...filters, ...folders) : sync(inputDir)],
      }
    }
    behind ??= { rawDir: archiveBehind(source, input?.files ?? []) }
    const { rawDir } = behind
    if (rawDir === undefined) return { byHand: msg('repair.ask-for-archive') }
    const select = commandOf('lake', 'select', '--raw', rawDir, '--out', inputDir)
    const build = isBuildable ? [buildCommand(lakeDir, inputDir, source)] : []
    return { byHand: msg('repair.add-select-options'), commands: [sync(rawDir), select, ...build] }
  }
  return (dataset, { year, month, uf } = {}) => {
    const filters = Object.entries({ years: year, months: month, uf }).flatMap(([flag, value]) =>
      value ? [`--${flag}`, String(value)] : [],
    )
    return repairText(msg('repair.to-fetch'), stepsFor(dataset, filters))
  }
}
