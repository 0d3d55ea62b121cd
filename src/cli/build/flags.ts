// The flags that `lake build` and `<source> convert` share.

import { type Command, InvalidArgumentError, Option } from 'commander'
import type { BuildSummary, ConvertOptions } from '../../jobs/build/index.js'
import { exitWithFailure, type RunFlags, untilInterrupted } from '../exit.js'
import { say, told } from '../language.js'
import {
  collectList,
  fromEnvironment,
  LAKE_HELP,
  type LakeFlags,
  parsePath,
  parsePositiveInteger,
  parseSize,
} from '../options.js'
import { note, print, printJson } from '../output.js'

const PROFILES = {
  batch: { workers: 6, memoryBytes: 14e9 },
  monolithic: { workers: 1, memoryBytes: 64e9 },
} as const

export interface BuildFlags extends LakeFlags, RunFlags, Omit<ConvertOptions, 'onEvent'> {
  readonly output?: string
  readonly dataset?: readonly string[]
  readonly retryErrors?: boolean
  readonly profile?: keyof typeof PROFILES
  readonly verbose?: boolean
}

export const addResourceFlags = (command: Command): Command =>
  command
    .option('--workers <n>', say('flag.workers'), parsePositiveInteger)
    .option('--threads <n>', say('flag.process-threads'), parsePositiveInteger)
    .option('--memory <size>', say('flag.process-memory'), parseSize)
    .addOption(new Option('--profile <name>', say('flag.profile')).choices(Object.keys(PROFILES)))
    .option('--scratch <dir>', say('flag.scratch'), parsePath)
    .option('--allow-sleep', say('flag.allow-sleep'))

export function addBuildFlags(command: Command): Command {
  command
    .option('-o, --lake <dir>', LAKE_HELP, parsePath)
    .addOption(new Option('--output <dir>').argParser(parsePath).conflicts('lake').hideHelp())
    .option('--dataset <ids>', say('flag.datasets'), collectList)
    .addOption(new Option('--datasets <ids>').argParser(collectList).hideHelp())
    .option('--force', say('flag.build-force'))
    .option('--prune', say('flag.prune'))
    .option('--rehash', say('flag.rehash'))
    .option('--trust-names', say('flag.trust-names'))
    .option('--no-disk-check', say('flag.no-disk-check'))
  return addResourceFlags(command).option('--json', say('flag.json-summary'))
}

function parseSwitch(text: string): boolean {
  if (!/^(1|true|yes|on|0|false|no|off)$/i.test(text)) throw new InvalidArgumentError(say('usage.switch'))
  return /^(1|true|yes|on)$/i.test(text)
}

export function optionsFrom(flags: BuildFlags): ConvertOptions {
  const { force, prune, trustNames, diskCheck, allowSleep } = flags
  const profile = flags.profile && PROFILES[flags.profile]
  return {
    ...{ force, prune, trustNames, diskCheck, allowSleep },
    lakeDir: flags.lake ?? flags.output,
    datasets: [...(flags.dataset ?? []), ...(flags.datasets ?? [])],
    rehash: flags.rehash ?? fromEnvironment('QUANTILICA_LAKE_REHASH', parseSwitch),
    workers: flags.workers ?? profile?.workers,
    threads: flags.threads ?? fromEnvironment('QUANTILICA_DUCKDB_THREADS', parsePositiveInteger),
    memoryBytes: flags.memory ?? profile?.memoryBytes ?? fromEnvironment('QUANTILICA_DUCKDB_MEMORY', parseSize),
    scratchDir: flags.scratch,
  }
}

/** Runs a build, or what may turn out to be none, with progress and Ctrl+C. */
export async function runBuildWithProgress<Result>(
  flags: BuildFlags,
  build: (options: ConvertOptions) => Promise<Result>,
): Promise<Result> {
  const options = optionsFrom(flags)
  const progress = await (await import('./progress.js')).openProgress(flags.verbose ?? false)
  return untilInterrupted(() => build({ ...options, onEvent: progress.show })).finally(progress.close)
}

/** Runs a build and prints its summary. */
export async function reportBuild(
  title: string,
  flags: BuildFlags,
  build: (options: ConvertOptions) => Promise<BuildSummary>,
): Promise<void> {
  const verbose = flags.verbose ?? false
  const [summary, { formatBuildSummary }] = await Promise.all([
    runBuildWithProgress(flags, build),
    import('./report.js'),
  ])
  const ranNothing = summary.sources.every(({ tasks }) => tasks.every(({ status }) => status === 'already-done'))
  if (flags.retryErrors && summary.ok && ranNothing) note(say('report.nothing-to-retry'))
  if (flags.json) printJson(told(summary))
  else print(formatBuildSummary(title, summary, verbose))
  if (!summary.ok) exitWithFailure()
}
