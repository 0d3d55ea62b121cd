import type { Command } from 'commander'
import { addResourceFlags } from '../build/flags.js'
import { say } from '../language.js'
import { collectFiles, lakeCommand, parsePath } from '../options.js'

export function register(program: Command): void {
  const command = lakeCommand(program, 'import', say('help.import'), say('flag.json-summary'))
    .argument('<paths...>', say('flag.import-paths'), collectFiles)
    .option('--raw <dir>', say('flag.import-raw'), parsePath)
    .option('--period <month>', say('flag.period'))
    .option('--edition <name>', say('flag.edition'))
    .option('--source <id>', say('flag.import-source'))
    .option('--replace', say('flag.import-replace'))
    .option('--trust-names', say('flag.trust-names'))
    .option('--dry-run', say('flag.import-dry-run'))
  addResourceFlags(command).action(async (paths, flags) => (await import('./run.js')).runImport(paths, flags))
}
