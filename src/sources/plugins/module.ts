// What a plug-in's module offers. Importing it runs the plug-in's code.
import { pathToFileURL } from 'node:url'
import type { Declaration } from './declaration.js'
import type { FetcherApp } from './fetcher-app.js'

export type SourceModule = Partial<Pick<FetcherApp, 'catalog' | 'converter' | 'convert' | 'pipeline'>>

function faultOf(
  { catalog, converter, convert, pipeline }: SourceModule,
  { sourceId, hasConverter }: Declaration,
): string | undefined {
  if (catalog && (!Array.isArray(catalog.datasets) || typeof catalog.list !== 'function'))
    return 'its catalog needs "datasets" and "list"'
  if (converter && (!Array.isArray(converter.datasetIds) || typeof converter.inventory !== 'function'))
    return 'its converter needs "datasetIds" and "inventory"'
  if (converter && converter.sourceId !== sourceId)
    return `its converter is for ${converter.sourceId}, and not ${sourceId}`
  if (hasConverter && !(converter ?? convert ?? pipeline))
    return 'it offers no conversion, and does not say "lake": false'
  return hasConverter || catalog ? undefined : 'it offers no catalog'
}

/** It exports a `FetcherApp` by default or, as the built-in sources do, `catalog` and `converter`. Throws a clause. */
export async function importPlugin(declaration: Declaration): Promise<SourceModule> {
  const exported = await import(pathToFileURL(declaration.modulePath).href)
  const { catalog, converter, convert, pipeline }: SourceModule = {
    ...exported,
    ...(exported.default?.default ?? exported.default),
  }
  const module = { catalog, converter, convert: convert ?? (converter ? undefined : pipeline), pipeline }
  const fault = faultOf(module, declaration)
  if (fault) throw new Error(fault)
  return module
}
