// What the log says of a lake's Delta tables, for `lake list` and `lake views`.

import { dataFilesOf, deltaViewSql, loadSnapshot, rowsIn } from '../../lake/delta/index.js'
import { type DatasetLocation, type DatasetOverview, deltaAlias } from '../../lake/index.js'
import { bare, sumOf, toFailure } from '../../platform/index.js'

export interface DeltaOverview extends DatasetOverview {
  /** Null, like `sql`, where the table cannot be read. */
  readonly version: number | null
  /** A view of that version's files. */
  readonly sql: string | null
  /** Its problem is a feature that Lagoa cannot read, and no damage. */
  readonly isUnsupported?: true
}

export async function deltaOverviews(tables: readonly DatasetLocation[]): Promise<DeltaOverview[]> {
  if (tables.length === 0) return []
  const { Work } = await import('../../lake/delta/work.js')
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
          ...{ problems: [], problemMessages: [], sql: deltaViewSql(snapshot, named.alias) },
        })
      } catch (error) {
        const unread = { version: null, partitionKeys: [], files: 0, rows: 0, bytes: 0, sql: null }
        const failure = toFailure(error)
        overviews.push({
          ...named,
          ...unread,
          problems: [failure.message],
          problemMessages: [bare(failure)],
          ...(failure.code === 'unsupported-format' && { isUnsupported: true }),
        })
      }
    }
    return overviews
  })
}
