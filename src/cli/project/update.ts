// What `init` and `update` do and print.

import { join, resolve } from 'node:path'
import type { FileChange, ProjectReport, StepReport, UpdateEvent } from '../../jobs/project/index.js'
import { isFolder } from '../../platform/files/index.js'
import { errorOf, groupBy } from '../../platform/index.js'
import { openProgress } from '../build/progress.js'
import { ExitCode, type RunFlags, untilInterrupted } from '../exit.js'
import { commandName } from '../invocation.js'
import { nameOptionsBy, say, tell, told } from '../language.js'
import { openDisplay } from '../meters.js'
import type { LakeFlags } from '../options.js'
import { formatCount, print, printJson, warn } from '../output.js'
import { networkFrom, type SyncFlags } from '../source/sync-flags.js'
import { openSyncProgress } from '../source/sync-progress.js'
import { column, formatTable } from '../table.js'
import { ofOwner, warningLines } from '../warnings.js'
import { PROJECT_FILE, projectPath } from './current.js'

interface Flags extends SyncFlags, LakeFlags, RunFlags {
  readonly raw?: string
  readonly check?: boolean
  readonly prune?: boolean
  readonly accept?: readonly string[]
}

const MARKS = { ok: '✓', failed: '✗', skipped: '-', planned: '·' } as const
const LISTED = { failures: 5, changes: 20 }

export async function init(
  datasets: string[],
  flags: { years?: string[]; uf?: string[]; raw?: string; lake?: string },
): Promise<void> {
  const { startProject } = await import('../../jobs/project/template.js')
  if (datasets.length === 0 && (flags.years || flags.uf)) throw errorOf('usage', 'project.choice-without-dataset')
  const path = resolve(PROJECT_FILE)
  await startProject(path, { ...flags, datasets, ufs: flags.uf }, tell)
  print(say('report.project-started', { path, isEmpty: datasets.length === 0, commandName }))
}

function stepLines(
  { name, status, needs, summary, failures, warningMessages }: StepReport,
  verbose: boolean,
): string[] {
  const text = summary
    ? tell(summary)
    : needs.length > 0 && status === 'planned'
      ? say('report.after-steps', { steps: needs })
      : ''
  const shown = failures.slice(0, verbose ? undefined : LISTED.failures)
  const details = [
    ...shown.flatMap((failure) => [
      say('report.error', { text: failure }),
      ...(failure.hintMessage ? [tell(failure.hintMessage).replace(/^/gm, '  ')] : []),
    ]),
    ...(failures.length > shown.length ? [say('report.more-alike', { more: failures.length - shown.length })] : []),
    ...warningLines(ofOwner(name, warningMessages), verbose),
  ]
  return [`${MARKS[status]} ${name}${text && `: ${text}`}`, ...details.map((line) => line.replace(/^/gm, '    '))]
}

/** A first run has thousands of new files, so each dataset shows only some of each kind. */
function changeLines(changes: readonly FileChange[], verbose: boolean): string {
  const rows = (count: number | null): string => (count === null ? '' : formatCount(count))
  const groups = groupBy(changes, ({ dataset, kind }) => `${dataset} ${kind}`)
  const cells = [...groups.values()].flatMap((alike) => {
    const [{ dataset }, kind] = [alike[0], say('report.change', { kind: alike[0].kind.replace('-', '_') })]
    const shown = alike.slice(0, verbose ? undefined : LISTED.changes)
    const more =
      alike.length > shown.length
        ? [[kind, dataset, say('report.more-alike', { more: alike.length - shown.length }), '', '']]
        : []
    return [
      ...shown.map(({ file, rowsBefore, rowsAfter }) => [kind, dataset, file, rows(rowsBefore), rows(rowsAfter)]),
      ...more,
    ]
  })
  const columns = [column('heading.change'), column('heading.dataset'), column('heading.file')]
  return formatTable([...columns, column('heading.rows-before', true), column('heading.rows-after', true)], cells)
}

function printReport({ ok, steps, changes, dryRun }: ProjectReport, verbose: boolean): void {
  for (const step of steps) print(stepLines(step, verbose).join('\n'))
  if (changes.length > 0) print(`\n${changeLines(changes, verbose)}`)
  else if (ok || !dryRun) print(`\n${say('report.no-changes', { dryRun })}`)
}

export async function update(given: string | undefined, flags: Flags): Promise<void> {
  const path = given && isFolder(given) ? join(given, PROJECT_FILE) : (given ?? projectPath())
  if (!path) throw errorOf('usage', 'project.none', { dir: process.cwd() })
  const { updateProject } = await import('../../jobs/project/update.js')
  const { readKeyOf } = await import('../../jobs/pipeline/pipeline-keys.js')
  const { lake: lakeDir, raw: rawDir, dryRun, check, prune, accept, verbose = false } = flags
  nameOptionsBy((option) => (option === 'exceptions' ? `exceptions (${PROJECT_FILE})` : readKeyOf(option)))
  const display = await openDisplay()
  const [syncing, building] = [await openSyncProgress(verbose, display), await openProgress(verbose, display)]
  const onEvent = (told: UpdateEvent): void => {
    if (told.kind === 'waiting') display.say(say('meter.waiting-for-update'))
    // The report tells a file that failed from one that was withdrawn.
    else if (told.kind === 'sync') (verbose || told.event.kind !== 'file') && syncing.show(told.event)
    else if (told.kind === 'build') told.event.kind === 'started' ? display.restart() : building.show(told.event)
    else {
      display.restart()
      display.doing(told.name)
    }
  }
  const options = { ...networkFrom(flags), lakeDir, rawDir, dryRun, check, prune, accept, onEvent }
  const report = await untilInterrupted(() => updateProject(path, options), flags).finally(display.close)
  if (flags.json) printJson(told(report))
  else {
    printReport(report, verbose)
    for (const warning of told(report).warnings) warn(warning)
  }
  if (!report.ok) process.exitCode = ExitCode.failure
  else if (check && report.changes.length > 0) process.exitCode = ExitCode.partial
}
