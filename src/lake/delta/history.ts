import { localPath } from '../../platform/index.js'
import type { CommitInfo } from './log/actions.js'
import { datedCommits, listExistingLog } from './log/files.js'

export interface DeltaVersion {
  readonly version: number
  /** ISO 8601. Travel by time goes by it. It is the time that the writer noted, or else the commit file's. */
  readonly timestamp: string
  /** The time that the writer itself noted. */
  readonly writtenAt: string | null
  readonly operation: string | null
  readonly engine: string | null
  /** Null where the writer did not count them. */
  readonly rows: Readonly<Record<'inserted' | 'updated' | 'deleted', number | null>>
  readonly parameters: Readonly<Record<string, unknown>>
  readonly metrics: Readonly<Record<string, unknown>>
}

function rowsOf({ operationMetrics: metrics }: CommitInfo): DeltaVersion['rows'] {
  const countOf = (kind: string): number | null => {
    const count = metrics?.[`numTargetRows${kind}`] ?? metrics?.[`num_target_rows_${kind.toLowerCase()}`]
    return count === undefined ? null : Number(count)
  }
  return { inserted: countOf('Inserted'), updated: countOf('Updated'), deleted: countOf('Deleted') }
}

/** The versions that are still in a table's log, newest first. */
export async function deltaHistory(dir: string): Promise<DeltaVersion[]> {
  return datedCommits(dir, listExistingLog(localPath(dir)))
    .map(({ version, time, info }) => ({
      ...{ version, timestamp: new Date(time).toJSON(), writtenAt: new Date(info.timestamp ?? Number.NaN).toJSON() },
      ...{ operation: info.operation ?? null, engine: info.engineInfo ?? null, rows: rowsOf(info) },
      ...{ parameters: info.operationParameters ?? {}, metrics: info.operationMetrics ?? {} },
    }))
    .reverse()
}
