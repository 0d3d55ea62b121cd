import type { Command } from 'commander'
import type { DatasetOverview } from '../../lake/index.js'
import { say, told } from '../language.js'
import { type LakeFlags, lakeCommand, lakeOrDefault } from '../options.js'
import { formatCount, formatSize, print, printJson } from '../output.js'

function cells({ sourceId, datasetId, alias, partitionKeys, files, rows, bytes }: DatasetOverview): string[] {
  return [
    [sourceId, datasetId].filter(Boolean).join('/'),
    alias,
    partitionKeys.join('/'),
    formatCount(files),
    formatCount(rows),
    formatSize(bytes),
  ]
}

async function list(name: string | undefined, flags: LakeFlags): Promise<void> {
  const { chosenTables, reportProblems } = await import('./datasets.js')
  const { overviewOf } = await import('../../lake/overview.js')
  const { column, formatTable } = await import('../table.js')
  const lakeDir = await lakeOrDefault(flags.lake)
  const chosen = await chosenTables(lakeDir, name)
  const [plain, deltaTables] = [
    told(chosen.datasets.map(overviewOf)),
    chosen.deltaTables.map(({ sql, ...rest }) => rest),
  ]
  const datasets = [...plain, ...deltaTables]
  const total = (key: 'rows' | 'bytes'): number => datasets.reduce((sum, dataset) => sum + dataset[key], 0)
  if (flags.json) printJson({ lakeDir, datasets: plain, deltaTables })
  else {
    const names = [column('heading.dataset'), column('heading.alias'), column('heading.partitions')]
    const sizes = [column('heading.files', true), column('heading.rows', true), column('heading.size', true)]
    if (datasets.length > 0) print(formatTable([...names, ...sizes], datasets.map(cells)))
    print(say('report.lake-totals', { datasets: datasets.length, rows: total('rows'), bytes: total('bytes'), lakeDir }))
  }
  reportProblems(datasets.flatMap((dataset) => dataset.problems))
}

export function register(parent: Command): void {
  lakeCommand(parent, 'list', say('help.lake-list'), say('flag.json-list'))
    .argument('[dataset]', say('flag.only-dataset'))
    .action(list)
}
