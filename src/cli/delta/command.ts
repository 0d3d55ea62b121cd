import { type Command, InvalidArgumentError, Option } from 'commander'
import { untilInterrupted } from '../exit.js'
import { collectColumns, LAKE_HELP, POSTGRES_HELP, parsePath, parsePositiveInteger, parseSize } from '../options.js'

type Actions = typeof import('./run.js')

function parseAmount(text: string, most: number, hint: string): number {
  if (!/^\d+(\.\d+)?$/.test(text) || Number(text) > most) throw new InvalidArgumentError(hint)
  return Number(text)
}

const parsePercent = (text: string): number => parseAmount(text.replace(/%$/, ''), 100, 'Give a share from 0 to 100.')
const parseHours = (text: string): number => parseAmount(text, 1e6, 'Give a number of hours.')

const withResources = (command: Command): Command =>
  command
    .option('--threads <n>', 'threads that read and write files', parsePositiveInteger)
    .option('--memory <size>', 'the most memory to use (default: 1GB)', parseSize)
    .option('--scratch <dir>', 'where rows wait meanwhile', parsePath)

const withSource = (command: Command): Command =>
  command
    .requiredOption('--from <url>', POSTGRES_HELP)
    .addOption(new Option('--table <name>', 'a table or a view').conflicts('query'))
    .option('--query <sql>', 'a SELECT, in place of --table')
    .requiredOption('--key <columns>', 'the column, or columns, that tell rows apart', collectColumns)
    .option('--to <dir>', 'the Delta table (default with --table: <lake>/_delta/bronze/<table>)', parsePath)
    .option('--lake <dir>', LAKE_HELP, parsePath)

function finish<Name extends keyof Actions>(command: Command, name: Name): void {
  command.option('--json', 'print the result as JSON').action(async () => {
    const run = (await import('./run.js'))[name]
    const flags = { ...command.opts(), dir: command.processedArgs[0] }
    await untilInterrupted((signal) => run({ ...flags, signal } as never))
  })
}

export function register(delta: Command): void {
  const onTable = (name: string, description: string): Command =>
    delta.command(name).description(description).argument('<dir>', 'the Delta table', parsePath)

  const sync = withSource(delta.command('sync').description('merge a PostgreSQL table or query into a Delta table'))
    .option('--partition-by <columns>', 'the folders of a new table', collectColumns)
    .option('--delete-missing', 'remove the rows that are gone from the source')
    .option('--max-delete <percent>', 'the most of the table that may be removed (default: 50)', parsePercent)
    .option('--adopt', 'take over a table that something else filled, as when the source has moved')
    .option('--dry-run', 'count the changes, and commit nothing')
  finish(withResources(sync), 'sync')
  const verify = delta.command('verify').description('compare every value of a Delta table with its source')
  finish(withResources(withSource(verify)), 'verify')
  const history = onTable('history', "list a table's versions")
  finish(history.option('--limit <n>', 'only the latest', parsePositiveInteger), 'history')
  const optimize = onTable('optimize', 'join small files')
  finish(
    withResources(optimize.option('--target-size <size>', 'the size to aim at (default: 64MB)', parseSize)),
    'optimize',
  )
  const vacuum = onTable('vacuum', 'delete the files that only old versions need')
    .option('--retain-hours <n>', "keep versions this recent (default: the table's own, or 168)", parseHours)
    .option('--force', "allow less than the table's retention")
    .option('--dry-run', 'list the files, and delete nothing')
  finish(vacuum, 'vacuum')
}
