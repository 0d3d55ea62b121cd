import { type Command, Option } from 'commander'
import { say } from '../language.js'
import { LAKE_HELP, parsePath, parsePositiveInteger } from '../options.js'
import type { RejectsFlags } from './report.js'

export function register(parent: Command): void {
  parent
    .command('rejects')
    .description(say('help.rejects'))
    .argument('[dataset]', say('flag.only-dataset'))
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--file <text>', say('flag.rejects-file'))
    .option('--column <name>', say('flag.rejects-column'))
    .addOption(new Option('--kind <kind>', say('flag.rejects-kind')).choices(['row', 'value']))
    .option('--limit <n>', say('flag.rejects-limit'), parsePositiveInteger, 20)
    .option('--json', say('flag.json-report'))
    .action(async (name: string | undefined, flags: RejectsFlags) => {
      await (await import('./report.js')).reportRejects(name, flags)
    })
}
