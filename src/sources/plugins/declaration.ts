// The `lagoa` key of a plug-in's package.json. Reading it runs none of the plug-in's code.
import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { isWithin } from '../../platform/files/index.js'
import { describeError, LagoaError, type Message, msg } from '../../platform/index.js'
import { BUILT_IN } from '../built-in.js'

export interface Declaration {
  readonly sourceId: string
  readonly description: string
  readonly modulePath: string
  readonly hasConverter: boolean
  readonly version: string
}

/** Commands, present and planned, and the layers that hold users' own datasets. */
const RESERVED = `bronze cite cnpj delta demo describe gold help import indicator ingest install lagoa lake mart ouro
  prata query run schema search silver sources tab ui uninstall worker`.split(/\s+/)

/** An error whose text is a clause about the plug-in, for another message to quote. */
export const pluginFault = (clause: Message): LagoaError => new LagoaError(clause, { code: 'broken-plugin' })

/** Why a plug-in cannot have this id, if it cannot. */
export function faultOfId(id: unknown): Message | undefined {
  if (typeof id !== 'string' || id.length > 40 || !/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(id))
    return msg('plugin.bad-id', { id: String(JSON.stringify(id)) })
  if (BUILT_IN.has(id)) return msg('plugin.built-in-id', { id })
  return RESERVED.includes(id) ? msg('plugin.reserved-id', { id }) : undefined
}

export function readPackageJson(dir: string): Record<string, unknown> {
  const path = join(dir, 'package.json')
  try {
    return { ...JSON.parse(readFileSync(path, 'utf8').trimStart()) }
  } catch (cause) {
    throw pluginFault(msg('plugin.unreadable', { path, cause: describeError(cause) }))
  }
}

/** Throws a clause that says what is wrong. Keys that it does not know are left for later versions. */
export function readDeclaration(packageDir: string): Declaration {
  const { lagoa, description, version } = readPackageJson(packageDir)
  const { source, module, lake = true } = (lagoa ?? {}) as Record<string, unknown>
  if (source === undefined || typeof module !== 'string')
    throw pluginFault(msg('plugin.no-declaration', { example: '"lagoa": { "source": "<id>", "module": "<file>" }' }))
  const fault = faultOfId(source)
  if (fault) throw pluginFault(fault)
  const modulePath = resolve(packageDir, module)
  if (!isWithin(packageDir, modulePath)) throw pluginFault(msg('plugin.module-outside', { module }))
  if (typeof lake !== 'boolean') throw pluginFault(msg('plugin.bad-lake'))
  return {
    sourceId: source as string,
    // It is shown in the help, as one line.
    description: typeof description === 'string' ? description.replace(/[\s\p{C}]+/gu, ' ').trim() : '',
    modulePath,
    hasConverter: lake,
    version: String(version),
  }
}
