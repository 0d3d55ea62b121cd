import { type Command, Option } from 'commander'
import { addDeltaFlag } from '../delta-flag.js'
import { untilInterrupted } from '../exit.js'
import { say } from '../language.js'
import { LAKE_HELP, parsePath, repeated } from '../options.js'
import type { QueryFlags } from './run.js'

/** How a result is spelt, and where it goes. */
export const addResultFlags = (command: Command): Command =>
  command
    .addOption(
      new Option('--format <name>', say('flag.format'))
        .choices(['table', 'csv', 'csv-br', 'json', 'parquet', 'xlsx', 'geojson'])
        .conflicts('json'),
    )
    .option('--out <file>', say('flag.query-out'), parsePath)
    .option('--force', say('flag.query-force'))
    .option('--no-formula-guard', say('flag.no-formula-guard'))

export function register(parent: Command): void {
  const command = addDeltaFlag(parent.command('query'))
    .description(say('help.query'))
    .argument('[sql]', say('flag.sql'))
    .option('-f, --file <file>', say('flag.sql-file'), parsePath)
    .option('--param <name=value>', say('flag.param'), repeated)
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--json', say('flag.query-json'))
  addResultFlags(command).action(async (typed: string | undefined, flags: QueryFlags) => {
    const [{ runQuery }, { sqlOf }] = await Promise.all([import('./run.js'), import('./sql-source.js')])
    const sql = await sqlOf(typed, flags.file)
    await untilInterrupted(() => runQuery(sql, flags))
  })
}
