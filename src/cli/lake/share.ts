// `lake push` and `lake pull`.

import type { Command } from 'commander'
import type { MirrorOptions, MirrorReport } from '../../jobs/share/index.js'
import { about, commandOf, sumOf } from '../../platform/index.js'
import { exitWithFailure, untilInterrupted } from '../exit.js'
import { say, told } from '../language.js'
import { type LakeFlags, lakeCommand, splitNames } from '../options.js'
import { complain, print, printJson } from '../output.js'
import { rangesOf } from '../source/sync-flags.js'

type Direction = 'push' | 'pull'
type Flags = LakeFlags & MirrorOptions & { readonly verbose?: boolean }

function printReport(direction: Direction, { tables, dryRun, url, lakeDir }: MirrorReport, verbose = false): void {
  for (const { table, error, yearsKept, replacedRows: rows, earlierVersion: version, ...moved } of tables) {
    if (error) complain({ ...error, ...about(table, error) })
    else if (verbose || moved.sent + moved.removed > 0) print(`${table}: ${say('report.moved', moved)}`)
    if (rows && version !== undefined) print(`${table}: ${say('report.pull-versions', { rows, version })}`)
    else if (rows) {
      const command = commandOf('lake', 'undo', table, '--lake', lakeDir)
      print(`${table}: ${say('report.pull-replaced', { rows, dryRun, command })}`)
    }
    if (yearsKept.length > 0) print(`${table}: ${say('report.years-kept', { years: yearsKept.map(String) })}`)
  }
  const done = tables.filter(({ error }) => !error)
  const [changed, bytes] = [
    done.filter(({ sent, removed }) => sent + removed > 0).length,
    sumOf(done, (each) => each.bytes),
  ]
  if (done.length > 0) print(say('report.mirrored', { direction, dryRun, url, tables: done.length, changed, bytes }))
}

async function run(direction: Direction, url: string, names: readonly string[], flags: Flags): Promise<void> {
  const move =
    direction === 'push'
      ? (await import('../../jobs/share/push.js')).pushLake
      : (await import('../../jobs/share/pull.js')).pullLake
  const display = await (await import('../meters.js')).openDisplay()
  const onProgress: MirrorOptions['onProgress'] = (progress) => {
    if (progress.doneBytes === 0) display.restart()
    display.measure(progress, progress.table, [])
  }
  const options = { ...flags, lakeDir: flags.lake, datasets: splitNames(names), onProgress }
  const report = await untilInterrupted(() => move(url, options)).finally(display.close)
  if (flags.json) printJson(told(report))
  else printReport(direction, report, flags.verbose)
  if (!report.ok) exitWithFailure()
}

export function register(parent: Command): void {
  for (const direction of ['push', 'pull'] as const) {
    const command = lakeCommand(parent, direction, say(direction === 'push' ? 'help.push' : 'help.pull'))
      .argument('<s3://bucket/folder>', say('flag.bucket'))
      .argument('[datasets...]', say('flag.only-these'))
      .option('--years <list>', say('flag.share-years'), rangesOf(1900, 2199, '2019-2021,2023'))
      .option('--prune', say('flag.share-prune'))
      .option('--force', say('flag.share-force'))
      .option('--dry-run', say('flag.share-dry-run'))
      .option('--endpoint <url>', say('flag.endpoint'))
    if (direction === 'pull') command.option('--anonymous', say('flag.anonymous'))
    command.action((url: string, names: string[], flags: Flags) => run(direction, url, names, flags))
  }
}
