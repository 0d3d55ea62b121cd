// The flags that `<source> sync` and `<source> pipeline` share.
import { type Command, InvalidArgumentError, Option } from 'commander'
import type { CatalogOption } from '../../archive/fetch/catalog.js'
import type { SyncOptions, SyncReport } from '../../archive/fetch/sync/report.js'
import { LagoaError } from '../../platform/errors.js'
import { STATES } from '../../sources/states.js'
import { untilInterrupted } from '../exit.js'
import { collectList, collectPaths, fromEnvironment, parsePath, parsePositiveInteger } from '../options.js'
import { note } from '../output.js'

export interface SyncFlags extends Readonly<Record<string, unknown>> {
  readonly years?: readonly number[]
  readonly months?: readonly number[]
  readonly uf?: readonly string[]
  readonly workers?: number
  readonly dryRun?: boolean
  readonly baseUrl?: string
  readonly header?: readonly string[]
  readonly caFile?: readonly string[]
  readonly timeout?: number
  readonly attempts?: number
  readonly allowSleep?: boolean
  readonly json?: boolean
  readonly verbose?: boolean
}

/** The nation, abroad, and RAIS's unidentified region. */
const NOT_STATES = ['br', 'zz', 'ni']

function rangesOf(
  least: number,
  most: number,
  example: string,
): (text: string, earlier?: readonly number[]) => number[] {
  return (text, earlier = []) => {
    const values = collectList(text.replace(/\s*(-|:|\.\.)\s*/g, '-')).flatMap((item) => {
      const [first = 0, last = first] = /^(\d+)(?:-(\d+))?$/.exec(item)?.slice(1).filter(Boolean).map(Number) ?? []
      if (first < least || last > most || last < first) throw new InvalidArgumentError(`Write it as ${example}.`)
      return Array.from({ length: last - first + 1 }, (_, at) => first + at)
    })
    return [...new Set([...earlier, ...values])]
  }
}

function collectStates(text: string, earlier?: readonly string[]): string[] {
  const names = collectList(text.toLowerCase(), earlier)
  const stranger = names.find((name) => !/^[a-z]{3,}$/.test(name) && !STATES.has(name) && !NOT_STATES.includes(name))
  if (stranger) throw new InvalidArgumentError(`${stranger} is not a state. Write it as sp,rj.`)
  return names
}

function parseSeconds(text: string): number {
  if (!/^\d{1,6}(\.\d+)?$/.test(text)) throw new InvalidArgumentError('Give a number of seconds.')
  return Number(text)
}

const collect = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text]

export function addSyncFlags(command: Command, own: readonly CatalogOption[]): Command {
  command
    .argument('[datasets...]', 'ids or aliases, as `list` shows them (default: all but those on request)')
    .option('--years <list>', 'only these years: 2019-2021,2023', rangesOf(1900, 2199, '2019-2021,2023'))
    .option('--months <list>', 'only these months: 1-3,12', rangesOf(1, 12, '1-3,12'))
    .option('--uf <list>', 'only these states: sp,rj', collectStates)
    .option('--dry-run', 'list the files and bytes to download, and write nothing')
    .option('--base-url <url>', "a mirror's scheme, host and port, in place of the publisher's")
    .option('--header <name:value>', 'send this header too; repeat it for more', collect)
    .option('--ca-file <file>', 'trust these certificates too', collectPaths)
    .option('--timeout <seconds>', 'how long a server may stay silent (default: 90)', parseSeconds)
    .option(
      '--attempts <n>',
      'tries for each request, not counting those that bring new bytes (default: 5)',
      parsePositiveInteger,
    )
  for (const { name, description } of own) command.option(`--${name} <value>`, description)
  return command
}

/** Its message never quotes the text, which may be a secret. */
function headersOf(lines: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(
    lines.map((line) => {
      const [, name, value = ''] = /^([\w!#$%&'*+.^`|~-]+):[ \t]*([\t -~\x80-\xff]*)$/.exec(line) ?? []
      if (name) return [name, value]
      throw new LagoaError('A --header is not written as "Name: value", on one line.', { code: 'usage' })
    }),
  )
}

function optionsFrom(flags: SyncFlags, own: readonly CatalogOption[]): Partial<SyncOptions> {
  const delay = fromEnvironment('QUANTILICA_HTTP_RETRY_DELAY', parseSeconds)
  return {
    years: flags.years,
    months: flags.months,
    ufs: flags.uf,
    options: Object.fromEntries(
      own.map(({ name }) => [name, flags[new Option(`--${name}`).attributeName()] as string | undefined]),
    ),
    workers: flags.workers ?? fromEnvironment('QUANTILICA_SYNC_WORKERS', parsePositiveInteger),
    dryRun: flags.dryRun,
    baseUrl: flags.baseUrl,
    headers: headersOf(flags.header),
    caFiles: [...(flags.caFile ?? []), fromEnvironment('QUANTILICA_CA_BUNDLE', parsePath) ?? []].flat(),
    stallSeconds: flags.timeout ?? fromEnvironment('QUANTILICA_HTTP_TIMEOUT', parseSeconds),
    attempts: flags.attempts ?? fromEnvironment('QUANTILICA_HTTP_ATTEMPTS', parsePositiveInteger),
    retryDelayMs: delay === undefined ? undefined : 1000 * delay,
  }
}

/** Runs a sync with progress and Ctrl+C, and keeps the machine awake meanwhile. */
export async function runSync(
  sourceId: string,
  flags: SyncFlags,
  own: readonly CatalogOption[],
  options: Pick<SyncOptions, 'outputDir' | 'datasets' | 'force'>,
): Promise<SyncReport> {
  const settings = { ...optionsFrom(flags, own), ...options }
  const [{ syncSource }, { openSyncProgress }, { ProcessTrees }, { inhibitSleep }] = await Promise.all([
    import('../../sources/sync-source.js'),
    import('./sync-progress.js'),
    import('../../platform/process-tree.js'),
    import('../../platform/sleep.js'),
  ])
  note(`${flags.dryRun ? 'Comparing' : 'Syncing'} ${sourceId} ${flags.dryRun ? 'with' : 'into'} ${options.outputDir}`)
  const progress = await openSyncProgress(flags.verbose ?? false)
  const trees = flags.allowSleep || flags.dryRun ? undefined : new ProcessTrees()
  const allowSleep = trees && (await inhibitSleep(trees, 'Downloading raw files'))
  try {
    return await untilInterrupted((signal) => syncSource(sourceId, { ...settings, signal, onEvent: progress.show }))
  } finally {
    progress.close()
    allowSleep?.()
    await trees?.close()
  }
}
