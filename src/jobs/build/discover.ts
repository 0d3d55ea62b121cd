// Turns source folders into the plans of the datasets that were asked for.

import { posix } from 'node:path'
import {
  byRelativePath,
  freshDownloadWarnings,
  newestOf,
  type Outranked,
  outrankedAmong,
  type RawFile,
  walkRaw,
} from '../../archive/index.js'
import type { DatasetPlan } from '../../lake/index.js'
import {
  checkStop,
  errorOf,
  groupBy,
  type LagoaError,
  type Message,
  msg,
  someOf,
  toFailure,
  verbatim,
} from '../../platform/index.js'
import {
  importHint,
  type LakeConverter,
  leaveCombinedAlone,
  type Part,
  publisherId,
  SourceScope,
} from '../../sources/index.js'
import type { Warning } from '../../tables/index.js'
import { readyPart, withAwaited } from './awaited.js'
import type { SourcePlans } from './dropped-tables.js'
import type { RoundOptions } from './options.js'
import type { SourceFolder } from './source-folders.js'
import type { SourceNotes } from './summary.js'

interface Discovery {
  readonly plans: readonly DatasetPlan[]
  readonly sources: readonly SourceNotes[]
  readonly inventories: readonly SourcePlans[]
}

/** The requested names that can mean datasets of this source, without their `source/`. */
export function namesFor(converter: LakeConverter, names: readonly string[]): string[] {
  const prefix = `${converter.sourceId}/`
  return names
    .map((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : name))
    .filter((name) => publisherId(converter, name) !== undefined)
}

const means = (converter: LakeConverter, name: string, datasetId: string): boolean =>
  name === datasetId || name === publisherId(converter, datasetId)

async function unknownDataset(name: string, known: readonly string[]): Promise<LagoaError> {
  const { suggest } = await import('../../platform/suggest.js')
  return errorOf('usage', 'build.unknown-dataset', { name }, suggest(name.slice(name.indexOf('/') + 1), known))
}

const inventoryWarning = (text: string | Message): Warning => ({ kind: 'inventory', ...verbatim(text) })

function listFolder(dir: string): { files: RawFile[]; outranked: Outranked[] } {
  const folders = Array.from(walkRaw(dir), ({ files }) => {
    const newest = newestOf(files)
    return { newest, outranked: outrankedAmong(files, newest) }
  })
  return {
    files: folders.flatMap(({ newest }) => newest).sort(byRelativePath),
    outranked: folders.flatMap(({ outranked }) => outranked),
  }
}

function missingPartWarnings(missing: readonly Part[]): Message[] {
  return Array.from(
    groupBy(missing, ({ path }) => posix.dirname(path)),
    ([name, parts]) =>
      msg('build.missing-parts', { name, parts: someOf(parts.map(({ path }) => posix.basename(path))) }),
  )
}

interface SourceDiscovery {
  /** Asked for or not. */
  readonly found: readonly DatasetPlan[]
  readonly toBuild: readonly DatasetPlan[]
  readonly notes: SourceNotes
}

async function discoverSource(
  { converter, dir }: SourceFolder,
  isRequested: (datasetId: string) => boolean,
  lakeDir: string,
  options: RoundOptions,
): Promise<SourceDiscovery> {
  const { sourceId } = converter
  try {
    const { awaited } = options
    const { files: listed, outranked } = listFolder(dir)
    const all = awaited ? withAwaited(dir, listed, awaited) : listed
    const narrowed =
      options.scope &&
      (await new SourceScope(options.scope, sourceId, dir).narrow(converter, all, { lakeDir, frees: options.prune }))
    const { files = all, orphanKeys = [], surplus = [] } = narrowed ?? {}
    const inventory = await converter.inventory(files)
    const plans = inventory.datasets.filter((plan) => plan.inputs.length > 0)
    const isUnplanned = (id: string): boolean =>
      publisherId(converter, id) !== undefined && !plans.some((plan) => plan.datasetId === id)
    const abandoned = options.prune
      ? (await import('./abandoned.js')).abandonedDatasets(lakeDir, sourceId, isUnplanned, files)
      : []
    const found = [...plans, ...abandoned]
    const requested = found
      .filter(({ datasetId }) => isRequested(datasetId))
      .map((plan) => ({ ...plan, signs: converter.signsOf?.(plan.datasetId) }))
      .map((plan) =>
        orphanKeys.length > 0 ? { ...plan, sparedKeys: [...(plan.sparedKeys ?? []), ...orphanKeys] } : plan,
      )
    const safe = await leaveCombinedAlone(converter, requested, { lakeDir, force: options.force ?? false })
    const leftOut = [
      ...(await freshDownloadWarnings([...outranked, ...(inventory.outranked ?? [])])),
      ...(surplus.length > 0 && !options.prune ? [msg('build.surplus', { files: surplus.length })] : []),
      ...missingPartWarnings(inventory.missingParts?.() ?? []),
    ]
    const warnings = [...leftOut.map(inventoryWarning), ...safe.warnings, ...inventory.warnings]
    const unknownFiles = inventory.unknown.map((file) => file.relativePath)
    const hint = await importHint(unknownFiles)
    return {
      found,
      toBuild: awaited ? safe.plans.flatMap((plan) => readyPart(plan, awaited)) : safe.plans,
      notes: {
        sourceId,
        ignored: inventory.ignored.length,
        unknownFiles,
        warnings: [...warnings, ...(hint ? [{ kind: 'inventory' as const, ...hint }] : [])],
      },
    }
  } catch (error) {
    const notes = { sourceId, ignored: 0, unknownFiles: [], warnings: [], failure: toFailure(error) }
    return { found: [], toBuild: [], notes }
  }
}

export async function discover(
  folders: readonly SourceFolder[],
  lakeDir: string,
  options: RoundOptions,
): Promise<Discovery> {
  const requested = options.datasets?.length ? options.datasets : undefined
  const known = folders.flatMap(({ converter }) => converter.datasetIds)
  for (const name of requested ?? []) {
    if (folders.every(({ converter }) => namesFor(converter, [name]).length === 0))
      throw await unknownDataset(name, known)
  }
  const plans: DatasetPlan[] = []
  const sources: SourceNotes[] = []
  const inventories: SourcePlans[] = []
  for (const folder of folders) {
    const { converter } = folder
    const names = requested && namesFor(converter, requested)
    if (names?.length === 0) continue
    checkStop()
    options.onEvent?.({ kind: 'listing', sourceId: converter.sourceId })
    const isRequested = (datasetId: string): boolean => names?.some((name) => means(converter, name, datasetId)) ?? true
    const { found, toBuild, notes } = await discoverSource(folder, isRequested, lakeDir, options)
    const foundIds = found.map((plan) => plan.datasetId)
    const familyOf = (datasetId: string): string | undefined => publisherId(converter, datasetId)
    plans.push(...toBuild)
    inventories.push({ sourceId: converter.sourceId, plans: found, familyOf, isRequested })
    const absent =
      notes.failure || folder.own
        ? []
        : (names ?? []).filter((name) => !foundIds.some((id) => means(converter, name, id)))
    const misspelt = absent.find((name) => !known.includes(name))
    if (misspelt && !foundIds.includes(misspelt)) throw await unknownDataset(misspelt, [...known, ...foundIds])
    const lacking = absent.map((name) => inventoryWarning(msg('build.no-raw-file', { dir: folder.dir, name })))
    sources.push({ ...notes, warnings: [...notes.warnings, ...lacking] })
  }
  return { plans, sources, inventories }
}
