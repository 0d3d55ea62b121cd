// What npm is asked for. Anyone can own `antt` on the registry, or `dados/antt` on GitHub, so neither is assumed.
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { LagoaError } from '../../platform/errors.js'
import { expandHome } from '../../platform/local-path.js'
import { suggestName } from '../../platform/suggest.js'
import { BUILT_IN } from '../built-in.js'

export const PACKAGE_HINT =
  'Give a plug-in that you trust: npm:<package> for one on the registry, ./<folder>, a tarball or a git address.'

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
  const near = suggestName(name, [...BUILT_IN.keys()])
  throw new LagoaError(`${withoutPassword(name)} is not a built-in source, and nothing was installed.`, {
    code: 'usage',
    hint: near?.startsWith('Did') ? `${near} ${PACKAGE_HINT}` : PACKAGE_HINT,
  })
}
