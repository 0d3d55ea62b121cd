import { type Command, Option } from 'commander'
import { itemsIn } from '../../platform/index.js'
import { say } from '../language.js'
import {
  collectList,
  collectPaths,
  LAKE_HELP,
  parsePath,
  parsePositiveInteger,
  parseSize,
  repeated,
} from '../options.js'

/** These read a project by themselves, or none. */
export const STANDING_ALONE = ['init', 'update', 'doctor', 'demo']

const withNetwork = (command: Command): Command =>
  command.option('--base-url <url>', say('flag.base-url')).option('--ca-file <file>', say('flag.ca-file'), collectPaths)

export function register(parent: Command): void {
  parent
    .command('init')
    .description(say('help.init'))
    .argument('[source/dataset...]', say('flag.init-datasets'))
    .option('--years <list>', say('flag.init-years'), (text, earlier: string[] = []) => [...earlier, ...itemsIn(text)])
    .option('--uf <list>', say('flag.uf'), collectList)
    .option('--raw <dir>', say('flag.init-raw'))
    .option('--lake <dir>', say('flag.init-lake'))
    .action(async (datasets, flags) => (await import('./update.js')).init(datasets, flags))
  const update = parent
    .command('update')
    .description(say('help.update'))
    .argument('[project]', say('flag.project'), parsePath)
    .option('--dry-run', say('flag.update-dry-run'))
    .addOption(new Option('--check', say('flag.update-check')).conflicts(['dryRun', 'prune', 'accept']))
    .option('--prune', say('flag.update-prune'))
    .option('--accept <name>', say('flag.accept'), repeated)
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--raw <dir>', say('flag.update-raw'), parsePath)
    .option('--threads <n>', say('flag.process-threads'), parsePositiveInteger)
    .option('--memory <size>', say('flag.process-memory'), parseSize)
    .option('--scratch <dir>', say('flag.scratch'), parsePath)
  withNetwork(update)
    .option('--json', say('flag.json-report'))
    .action(async (path, flags) => (await import('./update.js')).update(path, flags))
  const doctor = parent
    .command('doctor')
    .description(say('help.doctor'))
    .option('--portals [sources]', say('flag.portals'), collectList)
    .option('--lake <dir>', LAKE_HELP, parsePath)
  withNetwork(doctor)
    .option('--json', say('flag.json-report'))
    .action(async (flags) => (await import('./doctor.js')).doctor(flags))
}
