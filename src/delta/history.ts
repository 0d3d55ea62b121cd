import { resolve } from 'node:path'
import { datedCommits, listExistingLog } from './log/files.js'

export interface DeltaVersion {
  readonly version: number
  /** ISO 8601. Travel by time goes by it. It is the commit file's, so a copy that does not keep times changes it. */
  readonly timestamp: string
  /** The time that the writer itself noted. */
  readonly writtenAt: string | null
  readonly operation: string | null
  readonly engine: string | null
  readonly parameters: Readonly<Record<string, unknown>>
  readonly metrics: Readonly<Record<string, unknown>>
}

/** The versions that are still in a table's log, newest first. */
export async function deltaHistory(dir: string): Promise<DeltaVersion[]> {
  return datedCommits(dir, listExistingLog(resolve(dir)))
    .map(({ version, time, info }) => ({
      ...{ version, timestamp: new Date(time).toJSON(), writtenAt: new Date(info.timestamp ?? Number.NaN).toJSON() },
      ...{ operation: info.operation ?? null, engine: info.engineInfo ?? null },
      ...{ parameters: info.operationParameters ?? {}, metrics: info.operationMetrics ?? {} },
    }))
    .reverse()
}
