// What a plug-in's module offers. Importing it runs the plug-in's code.
import { pathToFileURL } from 'node:url'
import { type Message, msg } from '../../platform/index.js'
import { type Declaration, pluginFault } from './declaration.js'
import type { FetcherApp } from './fetcher-app.js'

export type SourceModule = Partial<
  Pick<FetcherApp, 'catalog' | 'converter' | 'convert' | 'pipeline' | 'views' | 'indicators'>
>

function faultOf(
  { catalog, converter, convert, pipeline }: SourceModule,
  { sourceId, hasConverter }: Declaration,
): Message | undefined {
  if (catalog && (!Array.isArray(catalog.datasets) || typeof catalog.list !== 'function'))
    return msg('plugin.bad-catalog')
  if (converter && (!Array.isArray(converter.datasetIds) || typeof converter.inventory !== 'function'))
    return msg('plugin.bad-converter')
  if (converter && converter.sourceId !== sourceId)
    return msg('plugin.other-source', { other: String(converter.sourceId), sourceId })
  if (hasConverter && !(converter ?? convert ?? pipeline)) return msg('plugin.no-conversion')
  return hasConverter || catalog ? undefined : msg('plugin.no-catalog')
}

/** It exports a `FetcherApp` by default or `catalog` and `converter` by name. Throws a clause. */
export async function importPlugin(declaration: Declaration): Promise<SourceModule> {
  const exported = await import(pathToFileURL(declaration.modulePath).href)
  const { catalog, converter, convert, pipeline, views, indicators }: SourceModule = {
    ...exported,
    ...(exported.default?.default ?? exported.default),
  }
  const module = {
    catalog,
    converter,
    convert: convert ?? (converter ? undefined : pipeline),
    pipeline,
    views,
    indicators,
  }
  const fault = faultOf(module, declaration)
  if (fault) throw pluginFault(fault)
  return module
}
