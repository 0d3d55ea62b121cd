// The flags that `<source> sync` and `<source> pipeline` share.

import { type Command, InvalidArgumentError, Option } from 'commander'
import type { CatalogOption, NetworkOptions, SyncOptions, SyncReport } from '../../archive/index.js'
import { DOWNLOAD_FLAGS, errorOf, setEngineFlags } from '../../platform/index.js'
import { STATES } from '../../sources/index.js'
import { untilInterrupted } from '../exit.js'
import { say, told } from '../language.js'
import { collectList, collectPaths, fromEnvironment, parsePath, parsePositiveInteger, repeated } from '../options.js'
import { note } from '../output.js'

export interface SyncFlags
  extends Pick<SyncOptions, 'years' | 'months' | 'workers' | 'dryRun' | 'baseUrl' | 'attempts'> {
  readonly [own: string]: unknown
  readonly uf?: readonly string[]
  readonly header?: readonly string[]
  readonly caFile?: readonly string[]
  readonly timeout?: number
  readonly allowSleep?: boolean
  readonly json?: boolean
  readonly verbose?: boolean
}

/** The nation, abroad, and RAIS's unidentified region. */
const NOT_STATES = ['br', 'zz', 'ni']

export function rangesOf(
  least: number,
  most: number,
  example: string,
): (text: string, earlier?: readonly number[]) => number[] {
  return (text, earlier = []) => {
    const values = collectList(text.replace(/\s*(-|:|\.\.)\s*/g, '-')).flatMap((item) => {
      const [first = 0, last = first] = /^(\d+)(?:-(\d+))?$/.exec(item)?.slice(1).filter(Boolean).map(Number) ?? []
      if (first < least || last > most || last < first)
        throw new InvalidArgumentError(say('usage.write-as', { example }))
      return Array.from({ length: last - first + 1 }, (_, at) => first + at)
    })
    return [...new Set([...earlier, ...values])]
  }
}

function collectStates(text: string, earlier?: readonly string[]): string[] {
  const names = collectList(text.toLowerCase(), earlier)
  const stranger = names.find((name) => !/^[a-z]{3,}$/.test(name) && !STATES.has(name) && !NOT_STATES.includes(name))
  if (stranger) throw new InvalidArgumentError(say('usage.not-a-state', { name: stranger }))
  return names
}

function parseSeconds(text: string): number {
  if (!/^\d{1,6}(\.\d+)?$/.test(text)) throw new InvalidArgumentError(say('usage.seconds'))
  return Number(text)
}

export function addSyncFlags(command: Command, own: readonly CatalogOption[]): Command {
  command
    .argument('[datasets...]', say('flag.sync-datasets'))
    .option('--years <list>', say('flag.years'), rangesOf(1900, 2199, '2019-2021,2023'))
    .option('--months <list>', say('flag.months'), rangesOf(1, 12, '1-3,12'))
    .option('--uf <list>', say('flag.uf'), collectStates)
    .option('--dry-run', say('flag.sync-dry-run'))
    .option('--base-url <url>', say('flag.base-url'))
    .option('--header <name:value>', say('flag.header'), repeated)
    .option('--ca-file <file>', say('flag.ca-file'), collectPaths)
    .option('--timeout <seconds>', say('flag.timeout'), parseSeconds)
    .option('--attempts <n>', say('flag.attempts'), parsePositiveInteger)
  for (const { name, description } of told(own)) command.option(`--${name} <value>`, description)
  return command
}

/** Its message never quotes the text, which may be a secret. */
function headersOf(lines: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(
    lines.map((line) => {
      const [, name, value = ''] = /^([\w!#$%&'*+.^`|~-]+):[ \t]*([\t -~\x80-\xff]*)$/.exec(line) ?? []
      if (name) return [name, value]
      throw errorOf('usage', 'usage.header-form')
    }),
  )
}

export function networkFrom(flags: SyncFlags): NetworkOptions {
  const delay = fromEnvironment('QUANTILICA_HTTP_RETRY_DELAY', parseSeconds)
  return {
    baseUrl: flags.baseUrl,
    headers: headersOf(flags.header),
    caFiles: [...(flags.caFile ?? []), fromEnvironment('QUANTILICA_CA_BUNDLE', parsePath) ?? []].flat(),
    stallSeconds: flags.timeout ?? fromEnvironment('QUANTILICA_HTTP_TIMEOUT', parseSeconds),
    attempts: flags.attempts ?? fromEnvironment('QUANTILICA_HTTP_ATTEMPTS', parsePositiveInteger),
    retryDelayMs: delay === undefined ? undefined : 1000 * delay,
  }
}

function optionsFrom(flags: SyncFlags, own: readonly CatalogOption[]): Partial<SyncOptions> {
  return {
    ...networkFrom(flags),
    years: flags.years,
    months: flags.months,
    ufs: flags.uf,
    options: Object.fromEntries(
      own.map(({ name }) => [name, flags[new Option(`--${name}`).attributeName()] as string | undefined]),
    ),
    workers: flags.workers ?? fromEnvironment('QUANTILICA_SYNC_WORKERS', parsePositiveInteger),
    dryRun: flags.dryRun,
  }
}

/** Runs a sync with progress and Ctrl+C, and keeps the machine awake meanwhile. */
export async function runSync(
  sourceId: string,
  flags: SyncFlags,
  own: readonly CatalogOption[],
  options: Pick<SyncOptions, 'outputDir' | 'datasets' | 'force' | 'isOptional'>,
  sync?: (sourceId: string, options: SyncOptions) => Promise<SyncReport>,
): Promise<SyncReport> {
  const settings = { ...optionsFrom(flags, own), ...options }
  const [{ syncSource }, { openSyncProgress }, { ProcessTrees }, { inhibitSleep }] = await Promise.all([
    import('../../sources/sync-source.js'),
    import('./sync-progress.js'),
    import('../../platform/process-tree.js'),
    import('../../platform/sleep.js'),
    import('../../archive/fetch/sync/sync.js'),
  ])
  setEngineFlags(DOWNLOAD_FLAGS)
  note(say('meter.syncing', { dryRun: flags.dryRun ?? false, sourceId, dir: options.outputDir }))
  const progress = await openSyncProgress(flags.verbose ?? false)
  const trees = flags.allowSleep || flags.dryRun ? undefined : new ProcessTrees()
  const allowSleep = trees && (await inhibitSleep(trees, say('meter.downloading')))
  try {
    return await untilInterrupted(() => (sync ?? syncSource)(sourceId, { ...settings, onEvent: progress.show }))
  } finally {
    progress.close()
    allowSleep?.()
    await trees?.close()
  }
}
