import type { Command } from 'commander'
import { say, told } from '../language.js'
import { LAKE_HELP, type LakeFlags, parsePath, splitNames } from '../options.js'
import { print, printJson } from '../output.js'
import { addInputFlag, defaultRawFolder } from './raw-folder.js'

interface Flags extends LakeFlags {
  readonly input?: string
  readonly exceptions?: string
}

async function status(sourceId: string, names: readonly string[], flags: Flags): Promise<void> {
  const [{ sourceStatus }, { formatStatus }, { readUserList }, { listingPaths }] = await Promise.all([
    import('../../jobs/audit/status.js'),
    import('./status-grid.js'),
    import('../../archive/raw/user-list.js'),
    import('../../archive/raw/published.js'),
  ])
  // After `sync -o DIR`, people type `status -o DIR`.
  const isRaw = !flags.input && flags.lake !== undefined && listingPaths(flags.lake).length > 0
  const report = await sourceStatus(sourceId, {
    inputDir: (isRaw ? flags.lake : flags.input) ?? defaultRawFolder(sourceId),
    lakeDir: isRaw ? undefined : flags.lake,
    datasets: splitNames(names),
    exceptions: flags.exceptions ? readUserList(flags.exceptions) : [],
  })
  if (flags.json) printJson(told(report))
  else print(formatStatus(told(report)))
}

export function register(source: Command): void {
  const command = source
    .command('status')
    .description(say('help.status'))
    .argument('[datasets...]', say('flag.only-these'))
  addInputFlag(command, source.name())
    .option('-o, --lake <dir>', LAKE_HELP, parsePath)
    .option('--exceptions <file>', say('flag.status-exceptions'), parsePath)
    .option('--json', say('flag.json-files'))
    .action((names: string[], flags: Flags) => status(source.name(), names, flags))
}
