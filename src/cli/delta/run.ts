// What each `delta` command does and prints.

import {
  type DeltaSyncOptions,
  deltaDir,
  deltaHistory,
  type KeyedRows,
  optimizeDelta,
  syncDelta,
  type VacuumOptions,
  vacuumDelta,
  verifyDelta,
} from '../../lake/delta/index.js'
import { checkDeltaPlace } from '../../lake/index.js'
import { errorOf, LagoaError, msg, someOf } from '../../platform/index.js'
import { normalizeHeader } from '../../tables/index.js'
import { exitWithFailure } from '../exit.js'
import { say, told } from '../language.js'
import { lakeOrDefault } from '../options.js'
import { note, print, printJson, warn } from '../output.js'
import { column, formatTable } from '../table.js'
import { printDeltaWrite } from './report.js'

interface Flags {
  readonly dir: string
  readonly json?: boolean
}

type SourceFlags = Flags & Omit<KeyedRows, 'to'> & { readonly to?: string; readonly lake?: string }

async function keyedRowsOf(flags: SourceFlags): Promise<KeyedRows> {
  const { to, table, query } = flags
  if (!to && !table)
    throw new LagoaError(query ? msg('usage.query-needs-to') : msg('usage.table-or-query'), { code: 'usage' })
  const own = async (): Promise<string> =>
    deltaDir(await lakeOrDefault(flags.lake), 'bronze', normalizeHeader(table ?? '') || 'table')
  return { ...flags, to: to ?? (await own()) }
}

export async function sync(flags: SourceFlags & Omit<DeltaSyncOptions, 'to'> & { maxDelete?: number }): Promise<void> {
  const maxDeleteShare = flags.maxDelete === undefined ? undefined : flags.maxDelete / 100
  if (maxDeleteShare !== undefined && !flags.deleteMissing) throw errorOf('usage', 'usage.max-delete-alone')
  const rows = await keyedRowsOf(flags)
  checkDeltaPlace(await lakeOrDefault(flags.lake), rows.to)
  const report = await syncDelta({ ...flags, ...rows, maxDeleteShare })
  if (flags.json) printJson(told(report))
  else printDeltaWrite(report, flags)
}

const DIFFERENCES = [
  ['onlyInSource', 'report.only-in-source'],
  ['onlyInTable', 'report.only-in-table'],
  ['different', 'report.other-values'],
] as const

export async function verify(flags: SourceFlags): Promise<void> {
  const report = told(await verifyDelta(await keyedRowsOf(flags)))
  const { ok, dir, version, sourceRows, tableRows, columnsOnlyInSource, examples } = report
  if (!ok) exitWithFailure()
  if (flags.json) return printJson(report)
  if (ok) return print(say('report.delta-equal', { version, dir, tableRows }))
  print(say('report.delta-differs', { version, dir, tableRows, sourceRows }))
  for (const [kind, words] of DIFFERENCES) {
    const more = report[kind] > examples[kind].length ? ', …' : ''
    if (report[kind] > 0) print(`  ${say(words, { rows: report[kind] })}: ${examples[kind].join(', ')}${more}`)
  }
  if (columnsOnlyInSource.length > 0)
    print(`  ${say('report.columns-only-in-source', { columns: columnsOnlyInSource })}`)
  print(`  ${say('report.delta-mend', { hasExtra: report.onlyInTable > 0 })}`)
}

export async function history({ dir, limit, json }: Flags & { limit?: number }): Promise<void> {
  const versions = (await deltaHistory(dir)).slice(0, limit)
  if (json) return printJson({ dir, versions })
  const counted = ['inserted', 'updated', 'deleted'] as const
  const columns = [
    ...[column('heading.version', true), column('heading.time'), column('heading.operation')],
    ...[column('heading.inserted', true), column('heading.updated', true), column('heading.deleted', true)],
    column('heading.engine'),
  ]
  const rows = versions.map(({ version, timestamp, operation, rows: counts, engine }) => [
    ...[String(version), timestamp, operation ?? ''],
    ...counted.map((name) => String(counts[name] ?? '')),
    engine ?? '',
  ])
  print(formatTable(columns, rows))
}

export async function optimize(flags: Flags & { targetSize?: number }): Promise<void> {
  const report = await optimizeDelta(flags.dir, { ...flags, targetBytes: flags.targetSize })
  const { dir, version, committed, filesRemoved, filesAdded, rows } = report
  if (flags.json) return printJson(told(report))
  if (!committed) return print(say('report.nothing-to-join', { dir }))
  print(say('report.joined', { filesRemoved, filesAdded, rows, dir, version }))
  for (const warning of told(report).warnings) warn(warning)
}

export async function vacuum(flags: Flags & VacuumOptions): Promise<void> {
  const report = await vacuumDelta(flags.dir, flags)
  const { dryRun, files, bytes, logFiles, retainHours, strangers } = report
  if (flags.json) return printJson(report)
  if (dryRun) for (const path of files) print(path)
  const counts = { files: files.length, bytes, logs: logFiles.length, retainHours }
  print(say('report.vacuumed', { dryRun, ...counts }))
  if (strangers.length > 0) note(say('report.vacuum-strangers', { names: someOf(strangers) }))
}
