import { existsSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs'
import { dirname } from 'node:path'
import { removeOwn } from '../../platform/files/index.js'
import { describeError, distPath, type Message } from '../../platform/index.js'
import { askChild } from './child.js'
import type { Declaration } from './declaration.js'
import { brokenPlugin, type InstalledPlugin, isOfProject, packageFolder } from './installed.js'
import { importPlugin, type SourceModule } from './module.js'

export interface LoadedPlugin extends SourceModule {
  readonly declaration: Declaration
}

/** A plug-in's `import 'lagoa'` gets the copy that is running, wherever an upgrade has put it. */
function linkHost({ dir }: InstalledPlugin): void {
  const [link, host] = [packageFolder(dir, 'lagoa'), realpathSync(distPath('..'))]
  if (existsSync(link) && realpathSync(link) === host) return
  mkdirSync(dirname(link), { recursive: true })
  removeOwn(link, isOfProject(dir))
  symlinkSync(host, link, 'junction')
}

/** Why it cannot be used, if it cannot. Its code is tried in another process. */
export async function faultOfPlugin(plugin: InstalledPlugin): Promise<Message | undefined> {
  const { declaration, fault } = plugin
  if (!declaration) return fault
  try {
    linkHost(plugin)
  } catch (error) {
    return describeError(error)
  }
  return (await askChild({ declaration })).failure
}

export async function loadPlugin(plugin: InstalledPlugin): Promise<LoadedPlugin> {
  const { declaration } = plugin
  const fault = await faultOfPlugin(plugin)
  if (fault !== undefined || !declaration) throw brokenPlugin(plugin, fault ?? { message: '' })
  return { ...(await importPlugin(declaration)), declaration }
}
