// Files that repeat each other's rows, among those that a Delta table has and those that a run brings.

import { type DataFile, dataFilesOf, type Snapshot } from '../../lake/delta/index.js'
import { readHoldings } from '../../lake/index.js'
import { loadSchema } from '../../lake/write/index.js'
import { groupBy, msg } from '../../platform/index.js'
import type { ColumnType } from '../../tables/index.js'
import { type FileRows, fileRows, refusalOfRepeat, repeatsAmong, rowsOfHoldings } from '../ingest/index.js'
import type { Appending } from './delta-corrections.js'
import { CONTENT_TAG, FILE_MARK, holds, pathIn } from './delta-marks.js'

/** A `txn` that says that the user wants repeated rows to count. */
export const REPEATS_MARK = 'lagoa-repeats'

function heldRows(
  table: Snapshot,
  leaving: readonly DataFile[],
  { pipeline, contents, castDir }: Appending,
): FileRows[] {
  const types = new Map(loadSchema(castDir)?.map(({ name, type }) => [name, type]))
  const typeOf = (key: string): ColumnType => types.get(key) ?? 'text'
  const gone = new Set(leaving.map(({ add }) => add.path))
  const names = new Map(Array.from(contents, ([file, content]) => [content, pathIn(pipeline, file)]))
  const staying = dataFilesOf(table).filter(({ add, deleted }) => !gone.has(add.path) && !deleted)
  return Array.from(
    groupBy(staying, ({ add }) => add.tags?.[CONTENT_TAG] ?? ''),
    ([content, files]) => {
      const parts = files.map(({ path, add }) => ({ location: path, values: add.partitionValues ?? {} }))
      return fileRows({ name: names.get(content) ?? msg('pipeline.earlier-run'), isNew: false }, parts, typeOf)
    },
  )
}

/** Throws at the first repeat, unless the run says that it counts. Returns whether the table must remember that. */
export async function checkRepeats(
  cast: Appending,
  held: Snapshot | undefined,
  leaving: readonly DataFile[] = [],
): Promise<boolean> {
  const arriving = groupBy(readHoldings(cast.castDir).all, ({ rawKey }) => rawKey)
  const files = Array.from(arriving.values(), (own) => rowsOfHoldings(own, (sha256) => holds(held, FILE_MARK + sha256)))
  for await (const repeat of repeatsAmong([...(held ? heldRows(held, leaving, cast) : []), ...files])) {
    if (cast.sameName === 'add') return true
    // Only a file that the source still has can be taken out of it, for `appendedFiles` to replace.
    throw refusalOfRepeat({ ...repeat, covers: repeat.covers && typeof repeat.other.name === 'string' }, true)
  }
  return false
}
