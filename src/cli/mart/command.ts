import type { Command } from 'commander'
import type { MartOptions } from '../../jobs/postgres/index.js'
import { addDeltaFlag } from '../delta-flag.js'
import { untilInterrupted } from '../exit.js'
import { say, told } from '../language.js'
import { LAKE_HELP, POSTGRES_HELP, parsePath, parsePositiveInteger } from '../options.js'
import { print, printJson, warn } from '../output.js'

async function publish(flags: MartOptions & { lake?: string; json?: boolean }): Promise<void> {
  const { publishMart } = await import('../../jobs/postgres/mart.js')
  const report = await untilInterrupted(() => publishMart({ ...flags, lakeDir: flags.lake, onNotice: warn }))
  if (flags.json) return printJson(told(report))
  const { table, database, rows, rowsBefore, created, columnsAdded, sources } = report
  print(say('report.published', { rows, table, database, created, rowsBefore, files: sources.length }))
  if (columnsAdded.length > 0) print(say('report.new-columns', { columns: columnsAdded }))
}

export function register(mart: Command): void {
  const command = mart
    .command('publish')
    .description(say('help.publish'))
    .requiredOption('--query <sql>', say('flag.mart-query'))
    .requiredOption('--to <url>', POSTGRES_HELP)
    .requiredOption('--table <name>', say('flag.mart-table'))
    .option('--adopt', say('flag.mart-adopt'))
    .option('--force', say('flag.mart-force'))
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--max-rows <n>', say('flag.max-rows'), parsePositiveInteger)
  addDeltaFlag(command).option('--json', say('flag.json-result')).action(publish)
}
