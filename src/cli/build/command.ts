import type { Command } from 'commander'
import { collectList, parsePath, QUEUE_HELP } from '../options.js'
import { addBuildFlags, type BuildFlags, reportBuild } from './flags.js'

interface Flags extends BuildFlags {
  readonly input: string
  readonly sources?: readonly string[]
  readonly retryErrors?: boolean
  readonly queue?: string
}

export function register(parent: Command): void {
  const command = parent
    .command('build')
    .description('convert the raw files that are new or changed to Parquet')
    .requiredOption('-i, --input <dir>', 'a raw archive or its view, with a folder for each source', parsePath)
    .option('--sources <ids>', 'only these sources, with commas between them', collectList)
    .option('--retry-errors', 'run again the tasks that failed in the latest run')
    .option('--queue <url>', `hand the files to \`lagoa worker\` through ${QUEUE_HELP}`)
  addBuildFlags(command).action(async (flags: Flags) => {
    const { buildLake } = await import('../../jobs/build/build-lake.js')
    const { input: inputDir, sources, retryErrors, queue } = flags
    await reportBuild('lake build', flags, (options) =>
      buildLake({ ...options, inputDir, sources, retryErrors, queue }),
    )
  })
}
