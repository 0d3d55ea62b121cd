// Every source, built in or installed. Listing them runs no code of theirs.
import type { Catalog } from '../archive/index.js'
import { type Message, msg, verbatim } from '../platform/index.js'
import { BUILT_IN } from './built-in.js'
import type { LakeConverter } from './converter.js'
import { catalogOf, described } from './declared/catalog.js'
import { faultOfId } from './plugins/declaration.js'
import { installedPlugins } from './plugins/installed.js'
import type { LoadedPlugin } from './plugins/load.js'

export interface SourceEntry {
  readonly id: string
  readonly description: string
  readonly descriptionMessage: Message
  readonly hasConverter: boolean
  /** The npm package of a plug-in. */
  readonly plugin?: string
}

/** The built-in sources and then the plug-ins. A broken plug-in is among them, and says so when it is loaded. */
export function listSources(): SourceEntry[] {
  const plugins = installedPlugins().filter(({ sourceId }) => !faultOfId(sourceId))
  return [
    ...Array.from(BUILT_IN, ([id, { description }]) => ({
      id,
      ...described(description),
      hasConverter: true,
    })),
    ...plugins.map(({ sourceId, packageName, declaration }) => ({
      id: sourceId,
      ...described(verbatim(declaration?.description || msg('plugin.from', { packageName: String(packageName) }))),
      hasConverter: declaration?.hasConverter ?? true,
      plugin: packageName,
    })),
  ]
}

/** The ids of the sources that belong in the lake. */
export function lakeSourceIds(): string[] {
  return listSources().flatMap(({ id, hasConverter }) => (hasConverter ? [id] : []))
}

const loaded = new Map<string, Promise<LoadedPlugin>>()

/** Undefined unless the source is a plug-in's. A broken one throws `broken-plugin`. */
export async function pluginOf(sourceId: string): Promise<LoadedPlugin | undefined> {
  const plugin = faultOfId(sourceId) ? undefined : installedPlugins().find((each) => each.sourceId === sourceId)
  if (!plugin) return undefined
  const loading = loaded.get(plugin.dir) ?? import('./plugins/load.js').then(({ loadPlugin }) => loadPlugin(plugin))
  loaded.set(plugin.dir, loading)
  return loading
}

/** Undefined if there is no such source, or it does not convert by plans. */
export async function loadLakeConverter(sourceId: string): Promise<LakeConverter | undefined> {
  const builtIn = BUILT_IN.get(sourceId)
  if (builtIn) {
    const [source, { converterOf }] = await Promise.all([builtIn.load(), import('./declared/converter.js')])
    return { ...converterOf(sourceId, source.default), ...described(builtIn.description) }
  }
  const plugin = await pluginOf(sourceId)
  return plugin?.convert ? undefined : plugin?.converter
}

/** Undefined if there is no such source, or it downloads nothing. */
export async function loadCatalog(sourceId: string): Promise<Catalog | undefined> {
  const builtIn = BUILT_IN.get(sourceId)
  return builtIn ? catalogOf((await builtIn.load()).default) : (await pluginOf(sourceId))?.catalog
}
