import type { Command } from 'commander'
import { fromEnvironment, LAKE_HELP, parsePath, parsePositiveInteger, parseSize } from '../options.js'
import { FORCE_HELP, sameNameOption } from './flags.js'

interface Flags {
  readonly lake?: string
  readonly dryRun?: boolean
  readonly sameName?: 'add' | 'replace'
  readonly force?: boolean
  readonly threads?: number
  readonly memory?: number
  readonly scratch?: string
  readonly json?: boolean
  readonly verbose?: boolean
}

async function run(path: string, flags: Flags): Promise<void> {
  const [{ runPipeline }, { printIngestReport }, { tidyOnStop }] = await Promise.all([
    import('../../jobs/pipeline/run-pipeline.js'),
    import('./report.js'),
    import('../tidy-stop.js'),
  ])
  const onProgress = tidyOnStop(flags.lake, flags.scratch)
  const { lake: lakeDir, dryRun, sameName, force, threads, memory: memoryBytes } = flags
  const scratchDir = flags.scratch ?? fromEnvironment('QUANTILICA_LAKE_SCRATCH', parsePath)
  printIngestReport(
    await runPipeline(path, { lakeDir, dryRun, sameName, force, threads, memoryBytes, scratchDir, onProgress }),
    flags,
  )
}

export function register(parent: Command): void {
  parent
    .command('run')
    .description('run a pipeline: source, schema cast, quality gate and lakehouse writer')
    .argument('<pipeline>', 'a YAML file')
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--dry-run', 'show what would be written, and write nothing')
    .addOption(sameNameOption())
    .option('--force', FORCE_HELP)
    .option('--threads <n>', 'threads that encode', parsePositiveInteger)
    .option('--memory <size>', 'the most memory to use (default: 600MB)', parseSize)
    .option('--scratch <dir>', 'where downloads and unpacked files are kept meanwhile', parsePath)
    .option('--json', 'print the result as JSON')
    .action(run)
}
