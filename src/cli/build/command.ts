import type { Command } from 'commander'
import { say } from '../language.js'
import { collectList, parsePath, QUEUE_HELP } from '../options.js'
import { buildScope, rawRoot } from '../project/current.js'
import { addBuildFlags, type BuildFlags, reportBuild } from './flags.js'

interface Flags extends BuildFlags {
  readonly input?: string
  readonly sources?: readonly string[]
  readonly retryErrors?: boolean
  readonly queue?: string
}

export function register(parent: Command): void {
  const command = parent
    .command('build')
    .description(say('help.build'))
    .option('-i, --input <dir>', say('flag.build-input'), parsePath)
    .option('--sources <ids>', say('flag.sources'), collectList)
    .option('--retry-errors', say('flag.retry-errors'))
    .option('--queue <url>', say('flag.queue', { url: QUEUE_HELP }))
  addBuildFlags(command).action(async (flags: Flags) => {
    const { buildLake } = await import('../../jobs/build/build-lake.js')
    const { input, sources, retryErrors, queue } = flags
    const [inputDir, scope] = [rawRoot(input, '--input'), await buildScope(flags)]
    await reportBuild('lake build', flags, (options) =>
      buildLake({ ...options, inputDir, sources, retryErrors, queue, scope }),
    )
  })
}
