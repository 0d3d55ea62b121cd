// Release 0.1.0, a merge and an overwrite mark the contents that a table took, and not the paths that they came under.
import { claimTable, dataFilesOf, type Snapshot, type WriteRequest } from '../../lake/delta/index.js'
import { errorOf, groupBy, someOf } from '../../platform/index.js'
import type { Appending } from './delta-corrections.js'
import { CONTENT_TAG, holds, isContentMark, pathIn, pathMarkOf, UNCOUNTED, versionOf } from './delta-marks.js'

/** Gives a path to each such content that the source still has. One that is gone may be any new file, changed. */
export function tracedPaths(
  table: Snapshot,
  { pipeline, contents, dir, sameName }: Appending,
  { origin, adopt }: WriteRequest,
): [mark: string, version: number][] {
  const tagged = new Set(dataFilesOf(table).map(({ add }) => add.tags?.[CONTENT_TAG]))
  const isUntraced = (content: string): boolean => holds(table, content) && !tagged.has(content)
  const isKnown = (file: string): boolean => Boolean(versionOf(table, pathMarkOf(pipeline, file)))
  const byContent = groupBy(contents.keys(), (file) => contents.get(file) as string)
  const fresh = [...contents].flatMap(([file, content]) => (holds(table, content) || isKnown(file) ? [] : file))
  const { hasAppended, isAdoption } = claimTable(dir, table, origin, adopt)
  // From its first append on, a pipeline knows the paths of all its files. An adopted table's were another's.
  const isFirst = !isAdoption && !hasAppended
  const isGone = (mark: string): boolean => isContentMark(mark) && isUntraced(mark) && !byContent.has(mark)
  if (isFirst && sameName !== 'add' && fresh.length > 0 && [...table.transactions.keys()].some(isGone)) {
    const files = someOf(fresh.map((file) => pathIn(pipeline, file)))
    throw errorOf('same-name', 'pipeline.untraced-file', { files, count: fresh.length })
  }
  return [...byContent]
    .flatMap(([content, files]) => (isUntraced(content) && !files.some(isKnown) ? files : []))
    .map((file) => [pathMarkOf(pipeline, file), UNCOUNTED])
}
