// The `lagoa` key of a plug-in's package.json. Reading it runs none of the plug-in's code.
import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { messageOf } from '../../platform/errors.js'
import { isWithin } from '../../platform/folders.js'
import { BUILT_IN } from '../built-in.js'

export interface Declaration {
  readonly sourceId: string
  readonly description: string
  readonly modulePath: string
  readonly hasConverter: boolean
  readonly version: string
}

/** Commands, present and planned, and the layers that hold users' own datasets. */
const RESERVED =
  `bronze delta demo gold help ingest install lagoa lake mart ouro prata query run schema silver sources ui
  uninstall worker`.split(/\s+/)

/** Why a plug-in cannot have this id, if it cannot. */
export function faultOfId(id: unknown): string | undefined {
  if (typeof id !== 'string' || id.length > 40 || !/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(id))
    return `${JSON.stringify(id)} cannot be a source id: start with a letter, and use up to 40 of a-z, 0-9 and "-"`
  if (BUILT_IN.has(id)) return `${id} is the id of a built-in source`
  return RESERVED.includes(id) ? `${id} is a name that Lagoa keeps for itself` : undefined
}

export function readPackageJson(dir: string): Record<string, unknown> {
  const path = join(dir, 'package.json')
  try {
    return { ...JSON.parse(readFileSync(path, 'utf8').trimStart()) }
  } catch (cause) {
    throw new Error(`${path} cannot be read (${messageOf(cause)})`, { cause })
  }
}

/** Throws a clause that says what is wrong. Keys that it does not know are left for later versions. */
export function readDeclaration(packageDir: string): Declaration {
  const { lagoa, description, version } = readPackageJson(packageDir)
  const { source, module, lake = true } = (lagoa ?? {}) as Record<string, unknown>
  if (source === undefined || typeof module !== 'string')
    throw new Error('its package.json needs "lagoa": { "source": "<id>", "module": "<file>" }')
  const fault = faultOfId(source)
  if (fault) throw new Error(fault)
  const modulePath = resolve(packageDir, module)
  if (!isWithin(packageDir, modulePath)) throw new Error(`its "lagoa.module", ${module}, is outside the package`)
  if (typeof lake !== 'boolean') throw new Error('its "lagoa.lake" is neither true nor false')
  return {
    sourceId: source as string,
    // It is shown in the help, as one line.
    description: typeof description === 'string' ? description.replace(/[\s\p{C}]+/gu, ' ').trim() : '',
    modulePath,
    hasConverter: lake,
    version: String(version),
  }
}
