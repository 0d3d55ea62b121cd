// What the log says of a lake's Delta tables, for `lake list` and `lake views`.
import { loadSnapshot } from '../delta/log/snapshot.js'
import { dataFilesOf, deltaViewSql, rowsIn } from '../delta/scan.js'
import type { DatasetLocation } from '../lake/listing.js'
import type { DatasetOverview } from '../lake/overview.js'
import { sumOf } from '../platform/collections.js'
import { messageOf } from '../platform/errors.js'
import { deltaAlias } from './view-catalog.js'

export interface DeltaOverview extends DatasetOverview {
  /** Null, like `sql`, where the table cannot be read. */
  readonly version: number | null
  /** A view of that version's files. */
  readonly sql: string | null
}

export async function deltaOverviews(tables: readonly DatasetLocation[]): Promise<DeltaOverview[]> {
  if (tables.length === 0) return []
  const { Work } = await import('../delta/work.js')
  return Work.during({}, async ({ connection }) => {
    const overviews: DeltaOverview[] = []
    for (const { sourceId, datasetId, dir } of tables) {
      const named = { sourceId, datasetId, dir, alias: deltaAlias({ sourceId, datasetId, dir }) }
      try {
        const snapshot = await loadSnapshot(connection, dir)
        const files = dataFilesOf(snapshot)
        overviews.push({
          ...{ ...named, version: snapshot.version, partitionKeys: snapshot.partitions.map(({ name }) => name) },
          ...{ files: files.length, rows: rowsIn(files), bytes: sumOf(files, ({ add }) => add.size) },
          ...{ problems: [], sql: deltaViewSql(snapshot, named.alias) },
        })
      } catch (error) {
        const unread = { version: null, partitionKeys: [], files: 0, rows: 0, bytes: 0, sql: null }
        overviews.push({ ...named, ...unread, problems: [messageOf(error)] })
      }
    }
    return overviews
  })
}
