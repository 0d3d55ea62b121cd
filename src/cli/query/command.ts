import { type Command, Option } from 'commander'
import { addDeltaFlag } from '../delta-flag.js'
import { untilInterrupted } from '../exit.js'
import { LAKE_HELP, parsePath } from '../options.js'
import type { QueryFlags } from './run.js'

export function register(parent: Command): void {
  addDeltaFlag(parent.command('query'))
    .description('run SQL on the lake, where each dataset is a view')
    .argument('<sql>', 'DuckDB SQL; SHOW TABLES lists the views')
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .addOption(
      new Option('--format <name>', "default: table, or the extension of --out's file").choices([
        'table',
        'csv',
        'csv-br',
        'json',
        'parquet',
        'xlsx',
      ]),
    )
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
    .option('--out <file>', 'write the result to a file, whole or not at all', parsePath)
    .option('--force', 'let --out overwrite a file that Lagoa did not write, or that was changed since')
    .option('--no-formula-guard', "in CSV, do not put ' before text that a spreadsheet would take for a formula")
    .action(async (sql: string, flags: QueryFlags) => {
      const { runQuery } = await import('./run.js')
      await untilInterrupted((signal) => runQuery(sql, flags, signal))
    })
}
