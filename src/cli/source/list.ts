import type { Command } from 'commander'
import { plural, print, printJson } from '../output.js'

async function list(sourceId: string, flags: { readonly json?: boolean }): Promise<void> {
  const { catalogOfSource } = await import('../../sources/sync-source.js')
  const { formatTable } = await import('../table.js')
  const { datasets, openIds } = await catalogOfSource(sourceId)
  const described = datasets.map(({ id, coverage, description, aliases = [], onRequest = false }) => ({
    id,
    coverage,
    description,
    aliases,
    onRequest,
  }))
  if (flags.json) return printJson({ sourceId, datasets: described, openIds: openIds?.description ?? null })
  const rows = described.map(({ id, coverage, description, onRequest }) => [
    onRequest && !openIds ? `${id} *` : id,
    coverage,
    description,
  ])
  print(
    formatTable(
      ['dataset', 'coverage', 'description'].map((name) => ({ name })),
      rows,
    ),
  )
  const aliases = [...new Set(described.flatMap((each) => each.aliases))]
  print(openIds ? `These are examples: a dataset is ${openIds.description}.` : plural(datasets.length, 'dataset'))
  if (!openIds && described.some(({ onRequest }) => onRequest)) print('* fetched only when named')
  if (aliases.length > 0) print(`Other names: ${aliases.join(', ')}`)
}

export function register(source: Command): void {
  source
    .command('list')
    .description('list the datasets, with their coverage')
    .option('--json', 'print the list as JSON')
    .action((flags) => list(source.name(), flags))
}
