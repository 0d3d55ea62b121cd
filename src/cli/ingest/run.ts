import type { Command } from 'commander'
import { type RunFlags, untilInterrupted } from '../exit.js'
import { nameOptionsBy, say } from '../language.js'
import { type LakeFlags, lakeCommand, parsePath, parsePositiveInteger, parseSize } from '../options.js'
import { complain, note } from '../output.js'
import { FORCE_HELP, sameNameOption } from './flags.js'

interface Flags extends RunFlags, LakeFlags {
  readonly dryRun?: boolean
  readonly sameName?: 'add' | 'replace'
  readonly force?: boolean
  readonly prune?: boolean
  readonly verbose?: boolean
}

async function run(path: string, flags: Flags): Promise<void> {
  const [{ runPipeline }, { pipelineKeyOf }, { printIngestReport }] = await Promise.all([
    import('../../jobs/pipeline/run-pipeline.js'),
    import('../../jobs/pipeline/pipeline-keys.js'),
    import('./report.js'),
  ])
  nameOptionsBy(pipelineKeyOf)
  const { lake: lakeDir, dryRun, sameName, force, prune } = flags
  const report = await untilInterrupted(() => runPipeline(path, { lakeDir, dryRun, sameName, force, prune }), flags)
  printIngestReport(report, flags)
  if (!report.wouldStop || flags.json) return
  note(say('pipeline.would-stop'))
  for (const failure of report.wouldStop) complain(failure)
}

export function register(parent: Command): void {
  lakeCommand(parent, 'run', say('help.run'))
    .argument('<pipeline>', say('flag.pipeline-file'))
    .option('--dry-run', say('flag.ingest-dry-run'))
    .addOption(sameNameOption())
    .option('--force', FORCE_HELP)
    .option('--prune', say('flag.run-prune'))
    .option('--threads <n>', say('flag.threads'), parsePositiveInteger)
    .option('--memory <size>', say('flag.memory'), parseSize)
    .option('--scratch <dir>', say('flag.run-scratch'), parsePath)
    .action(run)
}
