import type { Command } from 'commander'
import type { CatalogOption } from '../../archive/index.js'
import { say, told } from '../language.js'
import { parsePath, parsePositiveInteger, splitNames } from '../options.js'
import { print, printJson } from '../output.js'
import { defaultRawFolder, rawFolderHelp } from './raw-folder.js'
import { addSyncFlags, runSync, type SyncFlags } from './sync-flags.js'

interface Flags extends SyncFlags {
  readonly output?: string
  readonly force?: boolean
}

export function register(source: Command, own: readonly CatalogOption[]): void {
  const sourceId = source.name()
  const command = source
    .command('sync')
    .description(say('help.sync'))
    .option('-o, --output <dir>', rawFolderHelp(sourceId), parsePath)
  addSyncFlags(command, own)
    .option('--workers <n>', say('flag.sync-workers'), parsePositiveInteger)
    .option('--force', say('flag.sync-force'))
    .option('--allow-sleep', say('flag.allow-sleep'))
    .option('--json', say('flag.json-summary'))
    .action(async (names: string[], flags: Flags) => {
      const { exitCodeOfSync, formatSyncReport } = await import('./sync-report.js')
      const outputDir = flags.output ?? defaultRawFolder(sourceId)
      const report = await runSync(sourceId, flags, own, { outputDir, datasets: splitNames(names), force: flags.force })
      if (flags.json) printJson(told(report))
      else print(formatSyncReport(report, flags.verbose))
      process.exitCode = exitCodeOfSync(report)
    })
}
