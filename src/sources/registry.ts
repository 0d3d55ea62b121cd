// Every source, built in or installed. Listing them runs no code of theirs.
import { existsSync } from 'node:fs'
import type { Catalog } from '../fetch/catalog.js'
import { type Failure, toFailure } from '../platform/errors.js'
import { faultOfId } from '../plugins/declaration.js'
import { brokenPlugin, installedPlugins } from '../plugins/installed.js'
import { BUILT_IN } from './built-in.js'
import type { LakeConverter } from './converter.js'

export interface SourceEntry {
  readonly id: string
  readonly description: string
  readonly hasConverter: boolean
  /** The npm package of a plug-in. */
  readonly plugin?: string
}

const moduleOf = (sourceId: string, name: string): URL => new URL(`./${sourceId}/${name}.js`, import.meta.url)

export const SOURCES = BUILT_IN
export const SOURCE_IDS: readonly string[] = [...SOURCES.keys()].filter((id) => existsSync(moduleOf(id, 'lake')))

/** The built-in sources and then the plug-ins. A broken plug-in is among them, and says so when it is loaded. */
export function listSources(): SourceEntry[] {
  const plugins = installedPlugins().filter(({ sourceId }) => !faultOfId(sourceId))
  return [
    ...Array.from(BUILT_IN, ([id, description]) => ({ id, description, hasConverter: SOURCE_IDS.includes(id) })),
    ...plugins.map(({ sourceId, packageName, declaration }) => ({
      id: sourceId,
      description: declaration ? declaration.description || `From ${packageName}` : `Broken plug-in ${packageName}`,
      hasConverter: declaration?.hasConverter ?? true,
      plugin: packageName,
    })),
  ]
}

/** The ids of the sources that have a converter. */
export function lakeSourceIds(): string[] {
  return listSources().flatMap(({ id, hasConverter }) => (hasConverter ? [id] : []))
}

/** Tries every plug-in, each in a process of its own. */
export async function brokenPlugins(): Promise<Failure[]> {
  return installedPlugins().flatMap((plugin) => (plugin.fault ? [toFailure(brokenPlugin(plugin, plugin.fault))] : []))
}

/** Undefined if there is no such source, or it has no converter. A broken plug-in throws `broken-plugin`. */
export async function loadLakeConverter(sourceId: string): Promise<LakeConverter | undefined> {
  return SOURCE_IDS.includes(sourceId) ? (await import(moduleOf(sourceId, 'lake').href)).converter : undefined
}

/** Undefined if there is no such source. A broken plug-in throws `broken-plugin`. */
export async function loadCatalog(sourceId: string): Promise<Catalog | undefined> {
  return BUILT_IN.has(sourceId) ? (await import(moduleOf(sourceId, 'catalog').href)).catalog : undefined
}

/** How a source sorts these files. Undefined where it cannot say, and then `warn` may have been told why. */
export async function inventoryOf(
  sourceId: string,
  files: Parameters<LakeConverter['inventory']>[0],
  _warn: (message: string) => void,
): Promise<Awaited<ReturnType<LakeConverter['inventory']>> | undefined> {
  return (await loadLakeConverter(sourceId))?.inventory(files)
}
