// The plug-ins folder. Each plug-in is an npm project of its own there, named after its source.

import { join } from 'node:path'
import { type IsOwn, isFolder, isWithin, subfolders, userDataFolder } from '../../platform/files/index.js'
import {
  describeError,
  errorOf,
  type LagoaError,
  type Message,
  msg,
  pathFromEnvironment,
  tryOr,
} from '../../platform/index.js'
import { type Declaration, readDeclaration, readPackageJson } from './declaration.js'

export interface InstalledPlugin {
  readonly sourceId: string
  readonly dir: string
  readonly packageName?: string
  /** Either this or `fault`. */
  readonly declaration?: Declaration
  readonly fault?: Message
}

export const pluginsFolder = (): string => pathFromEnvironment('LAGOA_PLUGINS_DIR') ?? join(userDataFolder(), 'plugins')

export const packageFolder = (dir: string, packageName: string): string => join(dir, 'node_modules', packageName)

/** The package that a project of ours was made for. Undefined for any other folder. */
function packageNameIn(dir: string): string | undefined {
  return tryOr(undefined, () => {
    const { lagoaPlugin } = readPackageJson(dir)
    return typeof lagoaPlugin === 'string' ? lagoaPlugin : undefined
  })
}

/** What an install puts in a plug-in's folder. Anything else there is the user's. */
export const PROJECT_PARTS = ['package.json', 'node_modules'] as const

export function isOfProject(dir: string): IsOwn {
  const isProject = packageNameIn(dir) !== undefined
  return (path) => isProject && PROJECT_PARTS.some((name) => isWithin(join(dir, name), path))
}

export function readPlugin(dir: string, sourceId: string, packageName: string): InstalledPlugin {
  try {
    const declaration = readDeclaration(packageFolder(dir, packageName))
    if (declaration.sourceId === sourceId) return { sourceId, dir, packageName, declaration }
    return { sourceId, dir, packageName, fault: msg('plugin.source-changed', { sourceId: declaration.sourceId }) }
  } catch (error) {
    return { sourceId, dir, packageName, fault: describeError(error) }
  }
}

/** It never throws: a plug-ins folder that cannot be read must not stop the built-in sources. */
export function installedPlugins(): InstalledPlugin[] {
  let root = '$LAGOA_PLUGINS_DIR'
  try {
    root = pluginsFolder()
    return (isFolder(root) ? subfolders(root) : []).flatMap((name) => {
      const packageName = name.startsWith('.') ? undefined : packageNameIn(join(root, name))
      return packageName ? [readPlugin(join(root, name), name, packageName)] : []
    })
  } catch (error) {
    return [{ sourceId: '*', dir: root, fault: describeError(error) }]
  }
}

/** The first line of a plug-in's own error, without its full stop, to go inside a sentence. */
export const asClause = (fault: Message): Message =>
  fault.id ? fault : { message: fault.message.replace(/\.?(\n.*)?$/s, '') }

export function brokenPlugin({ sourceId, packageName, dir }: InstalledPlugin, fault: Message): LagoaError {
  const cause = asClause(fault)
  if (!packageName) return errorOf('broken-plugin', 'plugin.folder-left-out', { dir, cause })
  return errorOf('broken-plugin', 'plugin.broken', { packageName, sourceId, cause })
}
