import type { Command } from 'commander'
import type { MartOptions } from '../../jobs/postgres/mart.js'
import { addDeltaFlag } from '../delta-flag.js'
import { untilInterrupted } from '../exit.js'
import { LAKE_HELP, POSTGRES_HELP, parsePath, parsePositiveInteger } from '../options.js'
import { formatCount, plural, print, printJson } from '../output.js'

async function publish(flags: MartOptions & { lake?: string; json?: boolean }): Promise<void> {
  const { publishMart } = await import('../../jobs/postgres/mart.js')
  const report = await untilInterrupted((signal) => publishMart({ ...flags, lakeDir: flags.lake, signal }))
  if (flags.json) return printJson(report)
  const { table, database, rows, rowsBefore, created, columnsAdded, sources } = report
  const before = created ? 'a new table' : `in place of ${formatCount(rowsBefore)}`
  print(
    `Published ${plural(rows, 'row')} to ${table} at ${database}, ${before}, from ${plural(sources.length, 'lake file')}.`,
  )
  if (columnsAdded.length > 0) print(`New columns: ${columnsAdded.join(', ')}`)
}

export function register(mart: Command): void {
  const command = mart
    .command('publish')
    .description("replace a PostgreSQL table's rows with the result of a query on the lake")
    .requiredOption('--query <sql>', 'as for the query command')
    .requiredOption('--to <url>', POSTGRES_HELP)
    .requiredOption('--table <name>', 'table or schema.table; it is created if need be')
    .option('--adopt', 'replace the rows of a table that Lagoa did not publish')
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--max-rows <n>', 'refuse a larger result as microdata (default: 1000000)', parsePositiveInteger)
  addDeltaFlag(command).option('--json', 'print the result as JSON').action(publish)
}
