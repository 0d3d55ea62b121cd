// What npm is asked for. Anyone can own `antt` on the registry, or `dados/antt` on GitHub, so neither is assumed.
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { expandHome, LagoaError, msg, nearNames, sentences, suggest } from '../../platform/index.js'
import { BUILT_IN } from '../built-in.js'

export const PACKAGE_HINT = msg('plugin.package-hint')

const ADDRESS = /^([a-z][a-z+]+:|[\w.-]+@[\w.-]+\.\w+:)/i
const PATH = /^([./\\~]|[a-z]:)|\.(tgz|tar|tar\.gz)$/i
/** No source is called so. */
const PACKAGE_NAME = /^(@[^/]+\/|lagoa-)[^/\\]+$/

export const withoutPassword = (text: string): string => text.replace(/(\w+:\/\/)\S*@/g, '$1')

export function npmSpecOf(name: string): string {
  if (name.startsWith('npm:')) return name.slice('npm:'.length)
  if (ADDRESS.test(name)) return name
  if (PATH.test(name) || (/[/\\]/.test(name) && existsSync(name))) return resolve(expandHome(name))
  if (PACKAGE_NAME.test(name)) return name
  const known = [...BUILT_IN.keys()]
  const near = nearNames(name, known).length > 0 ? suggest(name, known) : undefined
  throw new LagoaError(msg('plugin.not-a-package', { name: withoutPassword(name) }), {
    code: 'usage',
    hint: near ? sentences(near, PACKAGE_HINT) : PACKAGE_HINT,
  })
}
