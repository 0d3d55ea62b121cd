// A Delta table has no raw side: it is checked against its own log.

import { type DatasetLocation, datasetName, listDeltaTables } from '../../lake/index.js'
import { msg } from '../../platform/index.js'
import type { Findings } from './findings.js'
import { repairText } from './repair-text.js'
import type { AuditedDeltaTable } from './report.js'

export const deltaTablesOf = (lakeDir: string, isWanted: (source: string) => boolean): DatasetLocation[] =>
  listDeltaTables(lakeDir).filter(({ sourceId }) => sourceId.split('/').some(isWanted))

export async function auditDeltaTables(
  tables: readonly DatasetLocation[],
  findings: Findings,
): Promise<AuditedDeltaTable[]> {
  if (tables.length === 0) return []
  const reports = await (await import('../../lake/delta/check.js')).checkDeltaTables(tables.map(({ dir }) => dir))
  return reports.map(({ dir, problems, version, parquets, rows, unsupported, unsupportedMessage }, at) => {
    const table = tables[at] as DatasetLocation
    const aim = msg('repair.restore-table')
    for (const problem of problems) {
      const { check, path } = problem
      findings.add({
        category: check === 'log' ? 'leitores' : 'parquet_corrompido',
        message: problem,
        ...{ source: table.sourceId, dataset: table.datasetId, path: `${datasetName(table)}/${path}` },
        repair: repairText(aim, { losing: [msg('repair.earlier-versions')], outOfLake: [dir] }),
      })
    }
    return {
      path: datasetName(table),
      version,
      parquets,
      rows,
      ...(unsupported && { unsupported, unsupportedMessage }),
    }
  })
}
