import type { DeltaWriteReport } from '../../lake/delta/write/write-table.js'
import { note, plural, print } from '../output.js'

/** Scripts match the first line, so the rest goes to stderr. */
export function printDeltaWrite(report: DeltaWriteReport, { dryRun = false, deleteMissing = false }): void {
  const { inserted, updated, unchanged, deleted, onlyInTable, dir, version, filesAdded, filesRemoved } = report
  const removals = deleteMissing || deleted > 0 ? `, removidas=${deleted}` : ''
  print(`inseridas=${inserted}, atualizadas=${updated}, inalteradas=${unchanged}${removals}`)
  if (dryRun) note('This was a dry run: nothing was committed.')
  else if (!report.committed) note(`${dir} stays at version ${version}.`)
  else note(`${dir} is at version ${version}: ${plural(filesAdded, 'file')} added, ${filesRemoved} removed.`)
  if (report.columnsAdded.length > 0) note(`New columns: ${report.columnsAdded.join(', ')}`)
  if (onlyInTable > 0)
    note(
      `warning: the table keeps ${plural(onlyInTable, 'row')} that the source lacks; --delete-missing (delete_missing in a pipeline) removes them`,
    )
  for (const warning of report.warnings) note(`warning: ${warning}`)
}
