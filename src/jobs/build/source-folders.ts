// How each source's folder is converted: by its converter's plans, or by a plug-in's own function.
import { errorOf, type Failure, msg, type ProcessTrees, reworded, secondsSince } from '../../platform/index.js'
import {
  type ConvertCall,
  type Declaration,
  type LakeConverter,
  lakeSourceIds,
  loadLakeConverter,
  pluginOf,
} from '../../sources/index.js'
import { blankResult, EVERY_DATASET, type TaskResult } from './summary.js'

export interface SourceFolder {
  readonly converter: LakeConverter
  readonly dir: string
  /** The function that does the work, where `converter` only names the datasets. */
  readonly own?: { readonly declaration: Declaration; readonly name: ConvertCall['name'] }
}

const NOTHING = { datasets: [], ignored: [], unknown: [], warnings: [] }

/** Undefined if the source has no converter. */
export async function findSourceFolder(
  sourceId: string,
  dir: string,
  name: ConvertCall['name'] = 'convert',
): Promise<SourceFolder | undefined> {
  const plugin = await pluginOf(sourceId)
  if (plugin?.[name] ?? plugin?.convert) {
    const { declaration, catalog } = plugin
    const datasetIds = catalog?.datasets.map(({ id }) => id) ?? []
    const converter = { sourceId, description: declaration.description, datasetIds, inventory: async () => NOTHING }
    return { converter, dir, own: { declaration, name: plugin[name] ? name : 'convert' } }
  }
  const converter = await loadLakeConverter(sourceId)
  return converter && { converter, dir }
}

/** A broken plug-in fails when its folder is listed, which stops no other source. */
export async function sourceFolder(sourceId: string, dir: string, name?: ConvertCall['name']): Promise<SourceFolder> {
  const found = await findSourceFolder(sourceId, dir, name).catch((error): SourceFolder => {
    return { converter: { sourceId, description: '', datasetIds: [], inventory: () => Promise.reject(error) }, dir }
  })
  if (found) return found
  const { suggest } = await import('../../platform/suggest.js')
  throw errorOf('usage', 'build.no-converter', { sourceId }, suggest(sourceId, lakeSourceIds()))
}

export async function runOwnFunction(
  { converter: { sourceId }, dir, own }: Required<SourceFolder>,
  call: Pick<ConvertCall, 'lakeDir' | 'datasets' | 'force'>,
  trees: ProcessTrees,
): Promise<TaskResult> {
  const start = performance.now()
  const { askChild } = await import('../../sources/plugins/child.js')
  const { counts, failure } = await askChild(
    { declaration: own.declaration, call: { ...call, name: own.name, inputDir: dir } },
    trees,
  )
  const errors = failure ? 1 : (counts?.errors ?? 0)
  const cause: Failure = failure ?? { code: 'broken-plugin', ...msg('build.plugin-errors', { errors }) }
  const failures = errors > 0 ? [reworded(cause, msg('build.plugin-failed', { cause }))] : []
  const blank = blankResult({ sourceId, datasetId: EVERY_DATASET }, errors > 0 ? 'failed' : 'ok')
  return { ...blank, ...counts, errors, failures, processes: 1, seconds: secondsSince(start) }
}
