// What a plug-in's module offers. Importing it runs the plug-in's code.
import { pathToFileURL } from 'node:url'
import { type Message, msg } from '../../platform/index.js'
import { DataContract } from '../../tables/index.js'
import type { LakeConverter } from '../converter.js'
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

/** No compiler has seen a plug-in's contracts, and a misspelt key would change values without a word. */
function checkingContracts(converter: LakeConverter): LakeConverter {
  const inventory: LakeConverter['inventory'] = async (files) => {
    const found = await converter.inventory(files)
    for (const { contract } of found.datasets) if (contract) new DataContract(contract)
    return found
  }
  return Object.create(converter, { inventory: { value: inventory } })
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
  return { ...module, converter: converter && checkingContracts(converter) }
}
