import type { Command } from 'commander'
import { messageOf } from '../../platform/errors.js'
import { LAKE_HELP, lakeOrDefault, parsePath } from '../options.js'
import { print, printJson } from '../output.js'

interface Flags {
  readonly lake?: string
  readonly json?: boolean
}

async function printViews(only: string | undefined, flags: Flags): Promise<void> {
  const { chosenDatasets, reportProblems } = await import('../lake-datasets.js')
  const { datasetsOfLake, soleDataset, viewNames } = await import('../../lake/view-names.js')
  const { duckdbViewSql } = await import('../../lake/views.js')
  const lakeDir = await lakeOrDefault(flags.lake)
  const chosen = new Set((await chosenDatasets(lakeDir, only)).map((dataset) => dataset.dir))
  const problems: string[] = []
  const views = [...viewNames(datasetsOfLake(lakeDir))]
    .filter(([, datasets]) => datasets.some((dataset) => chosen.has(dataset.dir)))
    .flatMap(([name, datasets]) => {
      try {
        const { sourceId, datasetId, dir } = soleDataset(name, datasets)
        return [{ name, sourceId, datasetId, sql: duckdbViewSql(dir, { name }) }]
      } catch (error) {
        problems.push(`The view ${name} is left out: ${messageOf(error)}`)
        return []
      }
    })
  if (flags.json) printJson({ lakeDir, views })
  else for (const { sql } of views) print(sql)
  reportProblems(problems)
}

export function register(parent: Command): void {
  parent
    .command('views')
    .description('print the SQL that makes each dataset a view in your own DuckDB')
    .argument('[dataset]', 'only this source or source/dataset')
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--json', 'print the views as JSON')
    .action(printViews)
}
