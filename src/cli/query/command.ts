import { type Command, Option } from 'commander'
import { addDeltaFlag } from '../delta-flag.js'
import { untilInterrupted } from '../exit.js'
import { say } from '../language.js'
import { LAKE_HELP, parsePath } from '../options.js'
import type { QueryFlags } from './run.js'

export function register(parent: Command): void {
  addDeltaFlag(parent.command('query'))
    .description(say('help.query'))
    .argument('<sql>', say('flag.sql'))
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .addOption(
      new Option('--format <name>', say('flag.format')).choices(['table', 'csv', 'csv-br', 'json', 'parquet', 'xlsx']),
    )
    .addOption(new Option('--json', say('flag.query-json')).conflicts('format'))
    .option('--out <file>', say('flag.query-out'), parsePath)
    .option('--force', say('flag.query-force'))
    .option('--no-formula-guard', say('flag.no-formula-guard'))
    .action(async (sql: string, flags: QueryFlags) => {
      const { runQuery } = await import('./run.js')
      await untilInterrupted(() => runQuery(sql, flags))
    })
}
