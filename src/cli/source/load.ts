import type { Command } from 'commander'
import { about } from '../../platform/index.js'
import { exitWithFailure, untilInterrupted } from '../exit.js'
import { say, told } from '../language.js'
import { POSTGRES_HELP, splitNames } from '../options.js'
import { complain, print, printJson, warn } from '../output.js'
import { addInputFlag, defaultRawFolder } from './raw-folder.js'

interface Flags {
  readonly input?: string
  readonly to: string
  readonly schema?: string
  readonly force?: boolean
  readonly json?: boolean
}

async function load(sourceId: string, names: readonly string[], flags: Flags): Promise<void> {
  const run =
    sourceId === 'sidra'
      ? (await import('../../jobs/postgres/sidra-load.js')).loadSidra
      : (await import('../../jobs/postgres/sgs-load.js')).loadSgs
  const inputDir = flags.input ?? defaultRawFolder(sourceId)
  const report = told(await untilInterrupted(() => run({ ...flags, inputDir, ids: splitNames(names) })))
  if (!report.ok) exitWithFailure()
  if (flags.json) return printJson(report)
  for (const { id, filesLoaded, filesSkipped, warnings, warningMessages, error, ...changes } of report.loaded) {
    const counts = Object.entries(changes).map((pair) => pair.join('='))
    if (error) complain({ ...error, ...about(String(id), error) })
    else print(`${id}: ${counts.join(' ')}, ${say('report.loaded', { filesLoaded, filesSkipped })}`)
    for (const warning of warnings) warn(`${id}: ${warning}`)
  }
}

export function register(source: Command): void {
  const command = source
    .command('load')
    .description(say('help.load'))
    .argument('[ids...]', say('flag.only-these'))
    .requiredOption('--to <url>', POSTGRES_HELP)
    .option('--schema <name>', say('flag.load-schema'))
    .option('--force', say('flag.load-force'))
  addInputFlag(command, source.name())
    .option('--json', say('flag.json-result'))
    .action((names: string[], flags: Flags) => load(source.name(), names, flags))
}
