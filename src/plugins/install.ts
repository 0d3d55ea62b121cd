// Adds and removes plug-ins. npm fetches the package, and runs none of its scripts.
import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { LagoaError, messageOf } from '../platform/errors.js'
import { VERSION } from '../platform/package.js'
import { stagingName, sweepDeadOwners } from '../platform/publish.js'
import { suggestName } from '../platform/suggest.js'
import { BUILT_IN } from '../sources/built-in.js'
import { type Declaration, readDeclaration, readPackageJson } from './declaration.js'
import { type InstalledPlugin, installedPlugins, packageFolder, pluginsFolder } from './installed.js'
import { faultOfPlugin } from './load.js'

const NPM_FLAGS = [
  '--ignore-scripts',
  '--legacy-peer-deps',
  '--install-links',
  '--no-audit',
  '--no-fund',
  '--loglevel=error',
]

const withoutPassword = (text: string): string => text.replace(/(\w+:\/\/)[^/\s]*@/g, '$1')

const writeProject = (dir: string, fields: object): void =>
  writeFileSync(join(dir, 'package.json'), `${JSON.stringify(fields, null, 2)}\n`)

async function runNpm(spec: string, dir: string): Promise<void> {
  // On Windows `npm` is a batch file, which only a shell could run.
  const script = join(dirname(process.execPath), 'node_modules/npm/bin/npm-cli.js')
  const [program, ...first] = existsSync(script) ? [process.execPath, script] : ['npm']
  const wanted = existsSync(spec) && /^[./~]|[/\\]|\.t(ar\.)?gz$/.test(spec) ? resolve(spec) : spec
  try {
    await promisify(execFile)(program as string, [
      ...first,
      'install',
      '--prefix',
      dir,
      ...NPM_FLAGS,
      '--no-package-lock',
      '--',
      wanted,
    ])
  } catch (error) {
    const { code, stderr = '' } = error as { code?: unknown; stderr?: string }
    if (code === 'ENOENT')
      throw new LagoaError('Installing a plug-in needs npm, which is not on the PATH.', { code: 'missing-dependency' })
    const said = stderr.split('\n').map((line) => line.replace(/^npm (error|ERR!)\s*/, '').trim())
    const cause =
      said.filter((line) => line && !/^(code|syscall|errno|path|A complete log)/.test(line))[0] ?? 'it failed'
    const near = suggestName(spec, [...BUILT_IN.keys()])
    throw new LagoaError(withoutPassword(`npm cannot install ${spec}: ${cause}`), {
      code: 'not-found',
      hint: near?.startsWith('Did') ? near : "Give a package's name, a tarball, a folder or a git address.",
    })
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
  for (const leftover of [placeholder, packageFolder(dir, '.package-lock.json')])
    rmSync(leftover, { recursive: true, force: true })
  try {
    const declaration = readDeclaration(packageFolder(dir, packageName))
    const plugin = { sourceId: declaration.sourceId, dir, packageName, declaration }
    const fault = await faultOfPlugin(plugin)
    if (fault !== undefined) throw new Error(fault)
    return plugin
  } catch (cause) {
    throw new LagoaError(`${packageName} was not installed: ${messageOf(cause).replace(/\.$/, '')}.`, {
      code: 'broken-plugin',
      cause,
    })
  }
}

/** A package that does not load is not installed, and leaves its earlier version in place. */
export async function installPlugin(spec: string): Promise<{ sourceId: string; packageName: string; version: string }> {
  const staging = join(pluginsFolder(), '.staging')
  await sweepDeadOwners(staging)
  const [dir, earlier] = [join(staging, stagingName('')), join(staging, stagingName(''))]
  try {
    const { sourceId, packageName = '', declaration } = await stage(spec, dir)
    const rival = installedPlugins().find(
      (plugin) => plugin.sourceId === sourceId && plugin.packageName !== packageName,
    )
    if (rival) {
      const hint = `Remove that first: lagoa uninstall ${rival.packageName}`
      throw new LagoaError(`${rival.packageName} already provides the source ${sourceId}.`, { code: 'conflict', hint })
    }
    const home = join(pluginsFolder(), sourceId)
    if (existsSync(home)) renameSync(home, earlier)
    renameSync(dir, home)
    return { sourceId, packageName, version: declaration.version }
  } finally {
    for (const leftover of [dir, earlier]) rmSync(leftover, { recursive: true, force: true })
  }
}

/** By its source's id or its package's name. What it downloaded and converted stays. */
export function uninstallPlugin(name: string): InstalledPlugin {
  const plugins = installedPlugins().filter(({ packageName }) => packageName)
  const plugin = plugins.find(({ sourceId, packageName }) => name === sourceId || name === packageName)
  if (!plugin) {
    const hint = BUILT_IN.has(name)
      ? 'It is built in.'
      : suggestName(
          name,
          plugins.map(({ sourceId }) => sourceId),
        )
    throw new LagoaError(`No plug-in named ${name} is installed.`, { code: 'not-found', hint })
  }
  rmSync(plugin.dir, { recursive: true, force: true })
  return plugin
}
