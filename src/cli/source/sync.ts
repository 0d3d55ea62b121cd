import type { Command } from 'commander'
import type { CatalogOption } from '../../archive/fetch/catalog.js'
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
    .description('download what is new or has changed into the raw archive')
    .option('-o, --output <dir>', rawFolderHelp(sourceId), parsePath)
  addSyncFlags(command, own)
    .option('--workers <n>', "files at a time, within each server's own limit (default: 4)", parsePositiveInteger)
    .option('--force', 'download even what seems unchanged')
    .option('--allow-sleep', 'let the machine sleep meanwhile')
    .option('--json', 'print the summary as JSON')
    .action(async (names: string[], flags: Flags) => {
      const { exitCodeOfSync, formatSyncReport } = await import('./sync-report.js')
      const outputDir = flags.output ?? defaultRawFolder(sourceId)
      const report = await runSync(sourceId, flags, own, { outputDir, datasets: splitNames(names), force: flags.force })
      if (flags.json) printJson(report)
      else print(formatSyncReport(report))
      process.exitCode = exitCodeOfSync(report)
    })
}
