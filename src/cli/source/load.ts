import type { Command } from 'commander'
import { exitWithFailure, untilInterrupted } from '../exit.js'
import { POSTGRES_HELP, splitNames } from '../options.js'
import { note, plural, print, printJson } from '../output.js'
import { addInputFlag, defaultRawFolder } from './raw-folder.js'

interface Flags {
  readonly input?: string
  readonly to: string
  readonly schema?: string
  readonly json?: boolean
}

async function load(sourceId: string, names: readonly string[], flags: Flags): Promise<void> {
  const run =
    sourceId === 'sidra'
      ? (await import('../../jobs/postgres/sidra-load.js')).loadSidra
      : (await import('../../jobs/postgres/sgs-load.js')).loadSgs
  const inputDir = flags.input ?? defaultRawFolder(sourceId)
  const report = await untilInterrupted((signal) => run({ ...flags, inputDir, ids: splitNames(names), signal }))
  if (!report.ok) exitWithFailure()
  if (flags.json) return printJson(report)
  for (const { id, filesLoaded, filesSkipped, warnings, error, ...changes } of report.loaded) {
    const counts = Object.entries(changes).map((pair) => pair.join('='))
    if (error) note(`error: ${id}: ${error.message}${error.hint ? `\n  ${error.hint}` : ''}`)
    else print(`${id}: ${counts.join(' ')}, from ${plural(filesLoaded, 'file')}; ${filesSkipped} loaded before`)
    for (const warning of warnings) note(`warning: ${id}: ${warning}`)
  }
}

export function register(source: Command): void {
  const command = source
    .command('load')
    .description('put the archived series into PostgreSQL, keeping revised values as history')
    .argument('[ids...]', 'only these')
    .requiredOption('--to <url>', POSTGRES_HELP)
    .option('--schema <name>', "where the tables are kept (default: the connection's own)")
  addInputFlag(command, source.name())
    .option('--json', 'print the result as JSON')
    .action((names: string[], flags: Flags) => load(source.name(), names, flags))
}
