// Adds and removes plug-ins. npm fetches the package, and runs none of its scripts.
import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import {
  checkReplaceable,
  moveOwn,
  removeIfEmpty,
  removeOwn,
  stagingName,
  sweepDeadOwners,
} from '../../platform/files/index.js'
import { describeError, errorOf, LagoaError, msg, suggest, VERSION } from '../../platform/index.js'
import { BUILT_IN } from '../built-in.js'
import { type Declaration, pluginFault, readDeclaration, readPackageJson } from './declaration.js'
import {
  asClause,
  type InstalledPlugin,
  installedPlugins,
  isOfProject,
  PROJECT_PARTS,
  packageFolder,
  pluginsFolder,
} from './installed.js'
import { faultOfPlugin } from './load.js'
import { npmSpecOf, PACKAGE_HINT, withoutPassword } from './npm-spec.js'

const NPM_FLAGS = [
  '--ignore-scripts',
  '--legacy-peer-deps',
  '--install-links',
  '--no-audit',
  '--no-fund',
  '--loglevel=error',
]

const writeProject = (dir: string, fields: object): void =>
  writeFileSync(join(dir, 'package.json'), `${JSON.stringify(fields, null, 2)}\n`)

async function runNpm(spec: string, dir: string): Promise<void> {
  // On Windows `npm` is a batch file, which only a shell could run.
  const script = join(dirname(process.execPath), 'node_modules/npm/bin/npm-cli.js')
  const [program, ...first] = existsSync(script) ? [process.execPath, script] : ['npm']
  try {
    await promisify(execFile)(program as string, [
      ...first,
      'install',
      '--prefix',
      dir,
      ...NPM_FLAGS,
      '--no-package-lock',
      '--',
      spec,
    ])
  } catch (error) {
    const { code, stderr = '' } = error as { code?: unknown; stderr?: string }
    if (code === 'ENOENT') throw errorOf('missing-dependency', 'plugin.needs-npm')
    const said = stderr.split('\n').map((line) => line.replace(/^npm (error|ERR!)\s*/, '').trim())
    const line = said.find((each) => each && !/^(code|syscall|errno|path|A complete log)/.test(each))
    const cause = line ? withoutPassword(line) : msg('plugin.npm-silent')
    throw errorOf('not-found', 'plugin.npm-failed', { spec: withoutPassword(spec), cause }, PACKAGE_HINT)
  }
}

async function stage(spec: string, dir: string): Promise<InstalledPlugin & { readonly declaration: Declaration }> {
  // A plug-in that depends on `lagoa` gets this placeholder from npm, and then a link to the running copy.
  const placeholder = join(dir, 'host')
  mkdirSync(placeholder, { recursive: true })
  writeProject(placeholder, { name: 'lagoa', version: VERSION })
  writeProject(dir, { private: true, dependencies: { lagoa: 'file:host' } })
  await runNpm(spec, dir)
  const packageName = Object.keys(readPackageJson(dir).dependencies ?? {}).find((name) => name !== 'lagoa') ?? 'lagoa'
  // What npm saved may hold a password, in the package's address.
  writeProject(dir, { private: true, lagoaPlugin: packageName })
  for (const leftover of [placeholder, packageFolder(dir, '.package-lock.json')]) removeOwn(leftover)
  try {
    const declaration = readDeclaration(packageFolder(dir, packageName))
    const plugin = { sourceId: declaration.sourceId, dir, packageName, declaration }
    const fault = await faultOfPlugin(plugin)
    if (fault !== undefined) throw pluginFault(fault)
    return plugin
  } catch (cause) {
    throw new LagoaError(msg('plugin.not-installed', { packageName, cause: asClause(describeError(cause)) }), {
      code: 'broken-plugin',
      cause,
    })
  }
}

/** Only an earlier install gives way. Its packages wait at `earlier` until the new ones are in place. */
function moveIn(staged: string, home: string, earlier: string): void {
  const [isOwn, packages] = [isOfProject(home), join(home, 'node_modules')]
  for (const name of PROJECT_PARTS) checkReplaceable(join(home, name), isOwn)
  mkdirSync(home, { recursive: true })
  if (existsSync(packages)) moveOwn(packages, earlier, isOwn)
  try {
    for (const name of PROJECT_PARTS) moveOwn(join(staged, name), join(home, name), isOwn)
  } catch (error) {
    if (existsSync(earlier)) moveOwn(earlier, packages)
    throw error
  }
}

/** A package that does not load is not installed, and leaves its earlier version in place. */
export async function installPlugin(name: string): Promise<{ sourceId: string; packageName: string; version: string }> {
  const spec = npmSpecOf(name)
  const staging = join(pluginsFolder(), '.staging')
  await sweepDeadOwners(staging)
  const [dir, earlier] = [join(staging, stagingName('')), join(staging, stagingName(''))]
  try {
    const { sourceId, packageName = '', declaration } = await stage(spec, dir)
    const rival = installedPlugins().find(
      (plugin) => plugin.sourceId === sourceId && plugin.packageName !== packageName,
    )
    if (rival) {
      const other = String(rival.packageName)
      throw errorOf('conflict', 'plugin.rival', { other, sourceId })
    }
    moveIn(dir, join(pluginsFolder(), sourceId), earlier)
    return { sourceId, packageName, version: declaration.version }
  } finally {
    for (const leftover of [dir, earlier]) removeOwn(leftover)
  }
}

/** By its source's id or its package's name. What it downloaded and converted stays. */
export function uninstallPlugin(name: string): InstalledPlugin {
  const plugins = installedPlugins().filter(({ packageName }) => packageName)
  const plugin = plugins.find(({ sourceId, packageName }) => name === sourceId || name === packageName)
  if (!plugin) {
    const known = plugins.map(({ sourceId }) => sourceId)
    const hint = BUILT_IN.has(name) ? msg('plugin.is-built-in') : suggest(name, known)
    throw new LagoaError(msg('plugin.unknown', { name }), { code: 'not-found', hint })
  }
  const isOwn = isOfProject(plugin.dir)
  // While package.json is there, a removal that stopped halfway can be run again.
  for (const part of PROJECT_PARTS.toReversed()) removeOwn(join(plugin.dir, part), isOwn)
  removeIfEmpty(plugin.dir)
  return plugin
}
