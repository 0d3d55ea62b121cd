import { basename } from 'node:path'
import type { DeltaWriteReport } from '../../lake/delta/index.js'
import { verbatim } from '../../platform/index.js'
import { say } from '../language.js'
import { note, print, warn } from '../output.js'
import { ofOwner, warningLines } from '../warnings.js'

/** Scripts match the first line, so the rest goes to stderr. */
export function printDeltaWrite(
  report: DeltaWriteReport,
  { dryRun = false, deleteMissing = false, verbose = false },
): void {
  const { inserted, updated, unchanged, deleted, onlyInTable, dir, version, filesAdded, filesRemoved } = report
  const removals = deleteMissing || deleted > 0 ? `, removidas=${deleted}` : ''
  print(`inseridas=${inserted}, atualizadas=${updated}, inalteradas=${unchanged}${removals}`)
  if (dryRun) note(say('report.delta-dry-run'))
  else if (!report.committed) note(say('report.delta-stays', { dir, version: String(version) }))
  else note(say('report.delta-committed', { dir, version: String(version), filesAdded, filesRemoved }))
  if (report.columnsAdded.length > 0) note(say('report.new-columns', { columns: report.columnsAdded }))
  if (onlyInTable > 0) warn(say('report.delta-keeps', { rows: onlyInTable }))
  const warnings = report.warningMessages ?? report.warnings.map(verbatim)
  for (const line of warningLines(ofOwner(basename(dir), warnings), verbose)) note(line)
}
