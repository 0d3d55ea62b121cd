import type { Command } from 'commander'
import { say, told } from '../language.js'
import { print, printJson } from '../output.js'

async function list(sourceId: string, flags: { readonly json?: boolean }): Promise<void> {
  const { catalogOfSource } = await import('../../sources/sync-source.js')
  const { column, formatTable } = await import('../table.js')
  const catalog = await catalogOfSource(sourceId)
  const { datasets } = catalog
  const openIds = told(catalog.openIds)
  const described = told(datasets).map((dataset) => {
    const { id, coverage, coverageMessage, description, descriptionMessage, aliases = [], onRequest = false } = dataset
    return { id, coverage, coverageMessage, description, descriptionMessage, aliases, onRequest }
  })
  if (flags.json) return printJson({ sourceId, datasets: described, openIds: openIds?.description ?? null })
  const rows = described.map(({ id, coverage, description, onRequest }) => [
    onRequest && !openIds ? `${id} *` : id,
    coverage,
    description,
  ])
  print(formatTable([column('heading.dataset'), column('heading.coverage'), column('heading.description')], rows))
  const aliases = [...new Set(described.flatMap((each) => each.aliases))]
  print(
    openIds
      ? say('report.open-ids', { description: openIds.description })
      : say('report.datasets', { count: datasets.length }),
  )
  if (!openIds && described.some(({ onRequest }) => onRequest)) print(say('report.on-request'))
  if (aliases.length > 0) print(say('report.other-names', { aliases }))
}

export function register(source: Command): void {
  source
    .command('list')
    .description(say('help.source-list'))
    .option('--json', say('flag.json-list'))
    .action((flags) => list(source.name(), flags))
}
