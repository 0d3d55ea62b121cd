import { type Command, Option } from 'commander'
import { LAKE_HELP, parsePath, parsePositiveInteger } from '../options.js'
import type { RejectsFlags } from './report.js'

export function register(parent: Command): void {
  parent
    .command('rejects')
    .description('show the rows that were rejected and the values that failed their cast')
    .argument('[dataset]', 'only this source or source/dataset')
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--file <text>', 'only raw files whose name holds this text')
    .option('--column <name>', 'only the failed values of this column')
    .addOption(new Option('--kind <kind>', 'only rejected rows or only failed values').choices(['row', 'value']))
    .option('--limit <n>', 'examples to show for each dataset', parsePositiveInteger, 20)
    .option('--json', 'print the report as JSON')
    .action(async (name: string | undefined, flags: RejectsFlags) => {
      await (await import('./report.js')).reportRejects(name, flags)
    })
}
