// What each `delta` command does and prints.

import { deltaHistory } from '../../lake/delta/history.js'
import { optimizeDelta } from '../../lake/delta/optimize.js'
import { type DeltaSyncOptions, type KeyedRows, syncDelta } from '../../lake/delta/sync.js'
import { deltaDir } from '../../lake/delta/tables.js'
import { type VacuumOptions, vacuumDelta } from '../../lake/delta/vacuum.js'
import { verifyDelta } from '../../lake/delta/verify.js'
import type { DeltaOptions } from '../../lake/delta/work.js'
import { checkDeltaPlace } from '../../lake/name-clashes.js'
import { formatBytes } from '../../platform/bytes.js'
import { someOf } from '../../platform/collections.js'
import { LagoaError } from '../../platform/errors.js'
import { normalizeHeader } from '../../tables/schema/names.js'
import { exitWithFailure } from '../exit.js'
import { lakeOrDefault } from '../options.js'
import { formatCount, note, plural, print, printJson } from '../output.js'
import { formatTable } from '../table.js'
import { printDeltaWrite } from './report.js'

interface Flags extends Pick<DeltaOptions, 'threads' | 'signal'> {
  readonly dir: string
  readonly memory?: number
  readonly scratch?: string
  readonly json?: boolean
}

type SourceFlags = Flags & Omit<KeyedRows, 'to'> & { readonly to?: string; readonly lake?: string }

const resourcesOf = ({ memory, scratch }: Flags): DeltaOptions => ({ memoryBytes: memory, scratchDir: scratch })

async function keyedRowsOf(flags: SourceFlags): Promise<KeyedRows> {
  const { to, table, query } = flags
  if (!to && !table)
    throw new LagoaError(
      query ? 'With --query, give the folder of the Delta table with --to.' : 'Give --table or --query.',
      { code: 'usage' },
    )
  const own = async (): Promise<string> =>
    deltaDir(await lakeOrDefault(flags.lake), 'bronze', normalizeHeader(table ?? '') || 'table')
  return { ...flags, ...resourcesOf(flags), to: to ?? (await own()) }
}

export async function sync(flags: SourceFlags & Omit<DeltaSyncOptions, 'to'> & { maxDelete?: number }): Promise<void> {
  const maxDeleteShare = flags.maxDelete === undefined ? undefined : flags.maxDelete / 100
  if (maxDeleteShare !== undefined && !flags.deleteMissing)
    throw new LagoaError('--max-delete has a use only with --delete-missing.', { code: 'usage' })
  const rows = await keyedRowsOf(flags)
  checkDeltaPlace(await lakeOrDefault(flags.lake), rows.to)
  const report = await syncDelta({ ...flags, ...rows, maxDeleteShare })
  if (flags.json) printJson(report)
  else printDeltaWrite(report, flags)
}

export async function verify(flags: SourceFlags): Promise<void> {
  const report = await verifyDelta(await keyedRowsOf(flags))
  const { ok, dir, version, sourceRows, tableRows, columnsOnlyInSource, examples } = report
  if (!ok) exitWithFailure()
  if (flags.json) return printJson(report)
  if (ok) return print(`Version ${version} of ${dir} equals its source: ${plural(tableRows, 'row')}.`)
  print(
    `Version ${version} of ${dir} differs from its source: it has ${plural(tableRows, 'row')}, and the source ${formatCount(sourceRows)}.`,
  )
  const kinds = { onlyInSource: 'only in the source', onlyInTable: 'only in the table', different: 'with other values' }
  for (const [kind, words] of Object.entries(kinds) as [keyof typeof kinds, string][]) {
    const more = report[kind] > examples[kind].length ? ', …' : ''
    if (report[kind] > 0) print(`  ${plural(report[kind], 'row')} ${words}: ${examples[kind].join(', ')}${more}`)
  }
  if (columnsOnlyInSource.length > 0) print(`  columns only in the source: ${columnsOnlyInSource.join(', ')}`)
  print(`  To mend it, run delta sync${report.onlyInTable > 0 ? ' with --delete-missing' : ''}.`)
}

export async function history({ dir, limit, json }: Flags & { limit?: number }): Promise<void> {
  const versions = (await deltaHistory(dir)).slice(0, limit)
  if (json) return printJson({ dir, versions })
  const counted = ['inserted', 'updated', 'deleted'] as const
  const columns = [
    ...[{ name: 'version', numeric: true }, { name: 'time' }, { name: 'operation' }],
    ...[...counted.map((name) => ({ name, numeric: true })), { name: 'engine' }],
  ]
  const rows = versions.map(({ version, timestamp, operation, rows: counts, engine }) => [
    ...[String(version), timestamp, operation ?? ''],
    ...counted.map((name) => String(counts[name] ?? '')),
    engine ?? '',
  ])
  print(formatTable(columns, rows))
  if (versions.some(({ timestamp, writtenAt }) => Date.parse(timestamp) - Date.parse(writtenAt ?? '') > 60_000))
    note(
      "warning: these are the times of the log's files, which a copy seems to have changed; --json has the writers' own too",
    )
}

export async function optimize(flags: Flags & { targetSize?: number }): Promise<void> {
  const report = await optimizeDelta(flags.dir, { ...flags, ...resourcesOf(flags), targetBytes: flags.targetSize })
  const { dir, version, committed, filesRemoved, filesAdded, rows, warnings } = report
  if (flags.json) return printJson(report)
  if (!committed) return print(`${dir} has no small files to join.`)
  print(
    `Joined ${plural(filesRemoved, 'file')} into ${filesAdded}, with ${plural(rows, 'row')}. ${dir} is at version ${version}.`,
  )
  for (const warning of warnings) note(`warning: ${warning}`)
}

export async function vacuum(flags: Flags & VacuumOptions): Promise<void> {
  const report = await vacuumDelta(flags.dir, flags)
  const { dryRun, files, bytes, logFiles, retainHours, strangers } = report
  if (flags.json) return printJson(report)
  if (dryRun) for (const path of files) print(path)
  const log = logFiles.length > 0 ? ` and ${plural(logFiles.length, 'file')} of the log` : ''
  print(
    `${dryRun ? 'Would delete' : 'Deleted'} ${plural(files.length, 'data file')} (${formatBytes(bytes)})${log}. Versions of the last ${plural(retainHours, 'hour')} stay readable.`,
  )
  if (strangers.length > 0) note(`Left alone, since no commit names them: ${someOf(strangers)}`)
}
