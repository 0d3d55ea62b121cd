import type { Command } from 'commander'
import type { DatasetOverview } from '../../lake/overview.js'
import { formatBytes } from '../../platform/bytes.js'
import { LAKE_HELP, lakeOrDefault, parsePath } from '../options.js'
import { formatCount, plural, print, printJson } from '../output.js'

interface Flags {
  readonly lake?: string
  readonly json?: boolean
}

const COLUMNS = [
  ...['dataset', 'alias', 'partitions'].map((name) => ({ name })),
  ...['files', 'rows', 'size'].map((name) => ({ name, numeric: true })),
]

function cells({ sourceId, datasetId, alias, partitionKeys, files, rows, bytes }: DatasetOverview): string[] {
  return [
    [sourceId, datasetId].filter(Boolean).join('/'),
    alias,
    partitionKeys.join('/'),
    formatCount(files),
    formatCount(rows),
    formatBytes(bytes),
  ]
}

async function list(name: string | undefined, flags: Flags): Promise<void> {
  const { chosenTables, reportProblems } = await import('./datasets.js')
  const { overviewOf } = await import('../../lake/overview.js')
  const { formatTable } = await import('../table.js')
  const lakeDir = await lakeOrDefault(flags.lake)
  const chosen = await chosenTables(lakeDir, name)
  const [plain, deltaTables] = [chosen.datasets.map(overviewOf), chosen.deltaTables.map(({ sql, ...rest }) => rest)]
  const datasets = [...plain, ...deltaTables]
  const total = (key: 'rows' | 'bytes'): number => datasets.reduce((sum, dataset) => sum + dataset[key], 0)
  if (flags.json) printJson({ lakeDir, datasets: plain, deltaTables })
  else {
    if (datasets.length > 0) print(formatTable(COLUMNS, datasets.map(cells)))
    print(
      `${plural(datasets.length, 'dataset')}, ${plural(total('rows'), 'row')}, ${formatBytes(total('bytes'))} in ${lakeDir}`,
    )
  }
  reportProblems(datasets.flatMap((dataset) => dataset.problems))
}

export function register(parent: Command): void {
  parent
    .command('list')
    .description('list the datasets and Delta tables with their alias, files, rows and size')
    .argument('[dataset]', 'only this source or source/dataset')
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--json', 'print the list as JSON')
    .action(list)
}
