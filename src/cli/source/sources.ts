import type { Command } from 'commander'
import { messageOf } from '../../platform/errors.js'
import { commandName } from '../invocation.js'
import { note, print, printJson } from '../output.js'

const COLUMNS = [
  { name: 'source' },
  { name: 'datasets', numeric: true },
  { name: 'on request', numeric: true },
  { name: 'lake' },
  { name: 'description' },
]

async function listAll(flags: { readonly json?: boolean }): Promise<void> {
  const { listSources, loadCatalog } = await import('../../sources/registry.js')
  const { formatTable } = await import('../table.js')
  const sources = await Promise.all(
    listSources().map(async (source) => {
      const found = await loadCatalog(source.id).then(
        (catalog) => ({ catalog, error: undefined }),
        (error) => ({ catalog: undefined, error: messageOf(error) }),
      )
      const { datasets = [], openIds } = found.catalog ?? {}
      const onRequest = openIds ? 0 : datasets.filter((dataset) => dataset.onRequest).length
      return { ...source, datasets: openIds ? null : datasets.length - onRequest, onRequest, error: found.error }
    }),
  )
  for (const { error } of sources) if (error) note(`warning: ${error}`)
  if (flags.json) return printJson({ sources })
  const rows = sources.map(({ id, datasets, onRequest, hasConverter, description, plugin, error }) => [
    ...[id, String(datasets ?? 'any'), String(onRequest || ''), hasConverter ? 'yes' : 'no'],
    plugin ? `${description} (${error ? 'broken ' : ''}plug-in ${plugin})` : description,
  ])
  print(formatTable(COLUMNS, rows))
  print(`See a source's datasets with: ${commandName} <source> list`)
}

async function install(name: string, flags: { readonly json?: boolean }): Promise<void> {
  const { BUILT_IN } = await import('../../sources/built-in.js')
  const builtIn = name.toLowerCase().replace(/-fetcher$/, '')
  if (BUILT_IN.has(builtIn)) {
    if (flags.json) printJson({ sourceId: builtIn, builtIn: true })
    else print(`${builtIn} is built in, with all its extras: there is nothing to install.`)
    return
  }
  const installed = await (await import('../../sources/plugins/install.js')).installPlugin(name)
  const { sourceId, packageName, version } = installed
  if (flags.json) printJson({ ...installed, builtIn: false })
  else print(`Installed ${packageName} ${version} as the source ${sourceId}. Try: ${commandName} ${sourceId} list`)
}

async function uninstall(name: string): Promise<void> {
  const { sourceId, packageName } = (await import('../../sources/plugins/install.js')).uninstallPlugin(name)
  print(`Removed ${packageName}. The raw files and the lake of ${sourceId} are as they were.`)
}

export function register(program: Command): void {
  program
    .command('sources')
    .description('list the sources that can be downloaded')
    .option('--json', 'print the list as JSON')
    .action(listAll)
  program
    .command('install')
    .description('add a source from an npm package')
    .argument('<package>', 'npm:<name>, a tarball, a folder or a git address')
    .option('--extra <name>', 'accepted for scripts written for the standard; nothing is optional')
    .option('--json', 'print the result as JSON')
    .action(install)
  program
    .command('uninstall')
    .description('remove a source that was installed')
    .argument('<name>', 'its package or its id')
    .action(uninstall)
}
