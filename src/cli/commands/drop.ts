import type { Command } from 'commander'
import { LagoaError } from '../../platform/errors.js'
import { LAKE_HELP, lakeOrDefault, parsePath } from '../options.js'
import { plural, print, printJson } from '../output.js'

async function drop(name: string, flags: { lake?: string; json?: boolean }): Promise<void> {
  const { chosenDatasets, datasetName } = await import('../lake-datasets.js')
  const lakeDir = await lakeOrDefault(flags.lake)
  const chosen = await chosenDatasets(lakeDir, name)
  const dataset = chosen.find((each) => datasetName(each) === name.replace(/\/$/, ''))
  if (!dataset) {
    const hint = `Did you mean ${chosen.slice(0, 5).map(datasetName).join(' or ')}?`
    throw new LagoaError('A dataset is dropped only by its full name, <source>/<dataset>.', { code: 'usage', hint })
  }
  const { sourceId, datasetId, files, rows } = (await import('../../lake/overview.js')).overviewOf(dataset)
  await (await import('../../lake/drop.js')).dropDataset(lakeDir, sourceId, datasetId)
  if (flags.json) printJson({ lakeDir, sourceId, datasetId, files, rows })
  else print(`Dropped ${datasetName(dataset)}: ${plural(rows, 'row')} in ${plural(files, 'Parquet')}.`)
}

export function register(parent: Command): void {
  parent
    .command('drop')
    .description('remove a dataset from the lake; its raw files are not touched')
    .argument('<source/dataset>')
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--json', 'print what was removed as JSON')
    .action(drop)
}
