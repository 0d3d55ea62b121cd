import type { Command } from 'commander'
import { describeError } from '../../platform/index.js'
import { commandName } from '../invocation.js'
import { say, told } from '../language.js'
import { print, printJson, warn } from '../output.js'

async function listAll(flags: { readonly json?: boolean }): Promise<void> {
  const { listSources, loadCatalog } = await import('../../sources/registry.js')
  const { column, formatTable } = await import('../table.js')
  const sources = await Promise.all(
    listSources().map(async (source) => {
      const found = await loadCatalog(source.id).then(
        (catalog) => ({ catalog, error: undefined }),
        (error) => ({ catalog: undefined, error: describeError(error) }),
      )
      const { datasets = [], openIds } = found.catalog ?? {}
      const onRequest = openIds ? 0 : datasets.filter((dataset) => dataset.onRequest).length
      const count = openIds ? null : datasets.length - onRequest
      return told({ ...source, datasets: count, onRequest, error: found.error?.message, errorMessage: found.error })
    }),
  )
  for (const { error } of sources) if (error) warn(error)
  if (flags.json) return printJson({ sources })
  const rows = sources.map(({ id, datasets, onRequest, hasConverter, description, plugin, error }) => [
    ...[
      id,
      String(datasets ?? say('report.any')),
      String(onRequest || ''),
      say(hasConverter ? 'report.yes' : 'report.no'),
    ],
    plugin ? say('report.of-plugin', { description, isBroken: Boolean(error), plugin }) : description,
  ])
  const counts = [column('heading.datasets', true), column('heading.on-request', true)]
  print(formatTable([column('heading.source'), ...counts, column('heading.lake'), column('heading.description')], rows))
  print(say('report.see-datasets', { commandName }))
}

async function install(name: string, flags: { readonly json?: boolean }): Promise<void> {
  const { BUILT_IN } = await import('../../sources/built-in.js')
  const builtIn = name.toLowerCase().replace(/-fetcher$/, '')
  if (BUILT_IN.has(builtIn)) {
    if (flags.json) printJson({ sourceId: builtIn, builtIn: true })
    else print(say('report.built-in', { builtIn }))
    return
  }
  const installed = await (await import('../../sources/plugins/install.js')).installPlugin(name)
  const { sourceId, packageName, version } = installed
  if (flags.json) printJson({ ...installed, builtIn: false })
  else print(say('report.installed', { packageName, version, sourceId, commandName }))
}

async function uninstall(name: string): Promise<void> {
  const { sourceId, packageName } = (await import('../../sources/plugins/install.js')).uninstallPlugin(name)
  print(say('report.uninstalled', { packageName: packageName ?? name, sourceId }))
}

export function register(program: Command): void {
  program.command('sources').description(say('help.sources')).option('--json', say('flag.json-list')).action(listAll)
  program
    .command('install')
    .description(say('help.install'))
    .argument('<package>', say('flag.package'))
    .option('--extra <name>', say('flag.extra'))
    .option('--json', say('flag.json-result'))
    .action(install)
  program
    .command('uninstall')
    .description(say('help.uninstall'))
    .argument('<name>', say('flag.installed-name'))
    .action(uninstall)
}
