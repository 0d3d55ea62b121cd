import { type Command, InvalidArgumentError, Option } from 'commander'
import { untilInterrupted } from '../exit.js'
import { say } from '../language.js'
import { collectColumns, LAKE_HELP, POSTGRES_HELP, parsePath, parsePositiveInteger, parseSize } from '../options.js'

type Actions = typeof import('./run.js')

function parseAmount(text: string, most: number, hint: string): number {
  if (!/^\d+(\.\d+)?$/.test(text) || Number(text) > most) throw new InvalidArgumentError(hint)
  return Number(text)
}

const parsePercent = (text: string): number => parseAmount(text.replace(/%$/, ''), 100, say('usage.share'))
const parseHours = (text: string): number => parseAmount(text, 1e6, say('usage.hours'))

const withResources = (command: Command): Command =>
  command
    .option('--threads <n>', say('flag.delta-threads'), parsePositiveInteger)
    .option('--memory <size>', say('flag.delta-memory'), parseSize)
    .option('--scratch <dir>', say('flag.delta-scratch'), parsePath)

const withSource = (command: Command): Command =>
  command
    .requiredOption('--from <url>', POSTGRES_HELP)
    .addOption(new Option('--table <name>', say('flag.source-table')).conflicts('query'))
    .option('--query <sql>', say('flag.source-query'))
    .requiredOption('--key <columns>', say('flag.delta-key'), collectColumns)
    .option('--to <dir>', say('flag.delta-to'), parsePath)
    .option('--lake <dir>', LAKE_HELP, parsePath)

function finish<Name extends keyof Actions>(command: Command, name: Name): void {
  command.option('--json', say('flag.json-result')).action(async () => {
    const run = (await import('./run.js'))[name]
    const flags = { ...command.opts(), dir: command.processedArgs[0] }
    await untilInterrupted(() => run(flags as never), command.opts())
  })
}

export function register(delta: Command): void {
  const onTable = (name: string, description: string): Command =>
    delta.command(name).description(description).argument('<dir>', say('flag.delta-dir'), parsePath)

  const sync = withSource(delta.command('sync').description(say('help.delta-sync')))
    .option('--partition-by <columns>', say('flag.delta-partition-by'), collectColumns)
    .option('--delete-missing', say('flag.delete-missing'))
    .option('--max-delete <percent>', say('flag.max-delete'), parsePercent)
    .option('--adopt', say('flag.delta-adopt'))
    .option('--dry-run', say('flag.delta-dry-run'))
  finish(withResources(sync), 'sync')
  const verify = delta.command('verify').description(say('help.verify'))
  finish(withResources(withSource(verify)), 'verify')
  const history = onTable('history', say('help.history'))
  finish(history.option('--limit <n>', say('flag.history-limit'), parsePositiveInteger), 'history')
  const optimize = onTable('optimize', say('help.optimize'))
  finish(withResources(optimize.option('--target-size <size>', say('flag.target-size'), parseSize)), 'optimize')
  const vacuum = onTable('vacuum', say('help.vacuum'))
    .option('--retain-hours <n>', say('flag.retain-hours'), parseHours)
    .option('--force', say('flag.vacuum-force'))
    .option('--dry-run', say('flag.vacuum-dry-run'))
  finish(vacuum, 'vacuum')
}
