import type { Command } from 'commander'
import { SOURCE_IDS } from '../../sources/registry.js'
import { addBuildFlags, type BuildFlags, reportBuild } from '../build-flags.js'
import { parsePath } from '../options.js'
import { note } from '../output.js'

interface Flags extends BuildFlags {
  readonly input?: string
}

async function convert(sourceId: string, flags: Flags): Promise<void> {
  const { convertSource } = await import('../../build/build-lake.js')
  const { lakeRoot } = await import('../../lake/layout.js')
  const inputDir = flags.input ?? (await import('../raw-folder.js')).defaultRawFolder(sourceId)
  await reportBuild(`${sourceId} convert`, flags, (options) => {
    note(`Converting ${inputDir} into ${options.lakeDir ?? lakeRoot()}`)
    return convertSource(sourceId, { ...options, inputDir })
  })
}

export function register(parent: Command): void {
  for (const sourceId of SOURCE_IDS) {
    const command = parent
      .command(sourceId)
      .description(`work on the source ${sourceId}`)
      .command('convert')
      .description("convert the current versions of this source's raw files to Parquet")
      .option(
        '-i, --input <dir>',
        `the source's folder (default: /data/${sourceId} or ~/data/raw/${sourceId})`,
        parsePath,
      )
    addBuildFlags(command).action((flags: Flags) => convert(sourceId, flags))
  }
}
