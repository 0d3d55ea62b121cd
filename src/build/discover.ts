// Turns source folders into the plans of the datasets that were asked for.
import type { Warning } from '../convert/report.js'
import type { DatasetPlan } from '../lake/plan.js'
import type { SourcePlans } from '../lake/write/dropped-tables.js'
import { LagoaError, toFailure } from '../platform/errors.js'
import { listCurrent } from '../raw/listing.js'
import { type LakeConverter, publisherId } from '../sources/converter.js'
import type { ConvertOptions } from './options.js'
import type { SourceFolder } from './source-folders.js'
import type { SourceNotes } from './summary.js'

export interface Discovery {
  readonly plans: readonly DatasetPlan[]
  readonly sources: readonly SourceNotes[]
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
  const { suggestName } = await import('../platform/suggest.js')
  return new LagoaError(`No source of this input has a dataset named ${name}.`, {
    code: 'usage',
    hint: suggestName(name.slice(name.indexOf('/') + 1), known),
  })
}

async function discoverSource({ converter, dir }: SourceFolder, lakeDir: string, prune: boolean): Promise<Discovery> {
  const { sourceId } = converter
  try {
    const files = await listCurrent(dir)
    const { datasets, ignored, unknown, warnings } = await converter.inventory(files)
    const plans = datasets.filter((plan) => plan.inputs.length > 0)
    const unknownFiles = unknown.map((file) => file.relativePath)
    const isUnplanned = (id: string): boolean =>
      publisherId(converter, id) !== undefined && !plans.some((plan) => plan.datasetId === id)
    const abandoned = prune
      ? (await import('./abandoned.js')).abandonedDatasets(lakeDir, sourceId, isUnplanned, files)
      : []
    return { plans: [...plans, ...abandoned], sources: [{ sourceId, ignored: ignored.length, unknownFiles, warnings }] }
  } catch (error) {
    return { plans: [], sources: [{ sourceId, ignored: 0, unknownFiles: [], warnings: [], failure: toFailure(error) }] }
  }
}

export async function discover(
  folders: readonly SourceFolder[],
  lakeDir: string,
  options: ConvertOptions,
): Promise<Discovery & { readonly inventories: readonly SourcePlans[] }> {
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
    options.signal?.throwIfAborted()
    options.onEvent?.({ kind: 'listing', sourceId: converter.sourceId })
    const found = await discoverSource(folder, lakeDir, options.prune ?? false)
    const foundIds = found.plans.map((plan) => plan.datasetId)
    const isRequested = (datasetId: string): boolean => names?.some((name) => means(converter, name, datasetId)) ?? true
    const familyOf = (datasetId: string): string | undefined => publisherId(converter, datasetId)
    plans.push(...found.plans.filter(({ datasetId }) => isRequested(datasetId)))
    inventories.push({ sourceId: converter.sourceId, plans: found.plans, familyOf, isRequested })
    for (const notes of found.sources) {
      const absent =
        notes.failure || folder.own
          ? []
          : (names ?? []).filter((name) => !foundIds.some((id) => means(converter, name, id)))
      const misspelt = absent.find((name) => !known.includes(name))
      if (misspelt && !foundIds.includes(misspelt)) throw await unknownDataset(misspelt, [...known, ...foundIds])
      const warning = (name: string): Warning => ({
        kind: 'inventory',
        message: `${folder.dir} has no raw file of ${name}.`,
      })
      sources.push({ ...notes, warnings: [...notes.warnings, ...absent.map(warning)] })
    }
  }
  return { plans, sources, inventories }
}
