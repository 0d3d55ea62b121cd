import { type Command, Option } from 'commander'
import { say } from '../language.js'
import { lakeCommand, parsePositiveInteger } from '../options.js'
import type { RejectsFlags } from './report.js'

export function register(parent: Command): void {
  lakeCommand(parent, 'rejects', say('help.rejects'), say('flag.json-report'))
    .argument('[dataset]', say('flag.only-dataset'))
    .option('--file <text>', say('flag.rejects-file'))
    .option('--column <name>', say('flag.rejects-column'))
    .addOption(new Option('--kind <kind>', say('flag.rejects-kind')).choices(['row', 'value', 'dropped']))
    .option('--limit <n>', say('flag.rejects-limit'), parsePositiveInteger, 20)
    .action(async (name: string | undefined, flags: RejectsFlags) => {
      await (await import('./report.js')).reportRejects(name, flags)
    })
}
