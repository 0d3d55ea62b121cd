// Files that repeat each other's rows, among those that a Delta table has and those that a run brings.

import { type DataFile, dataFilesOf, type Snapshot } from '../../lake/delta/index.js'
import { readHoldings } from '../../lake/index.js'
import { about, groupBy, msg } from '../../platform/index.js'
import { type FileRows, refusalOfRepeat, repeatsAmong, replacementOf, rowsOfHoldings } from '../ingest/index.js'
import type { Appended, Appending } from './delta-corrections.js'
import { CONTENT_TAG, CORRECTED, FILE_MARK, holds, lastContent, PATH_TAG, pathIn } from './delta-marks.js'
import { dataRows } from './delta-rows.js'

/** A `txn` that says that the user wants repeated rows to count. */
export const REPEATS_MARK = 'lagoa-repeats'

function heldRows(
  table: Snapshot,
  leaving: readonly DataFile[],
  { pipeline, contents, castDir }: Appending,
): Map<FileRows, readonly DataFile[]> {
  const gone = new Set(leaving.map(({ add }) => add.path))
  const names = new Map(Array.from(contents, ([file, content]) => [content, pathIn(pipeline, file)]))
  const staying = dataFilesOf(table).filter(({ add, deleted }) => !gone.has(add.path) && !deleted)
  return new Map(
    Array.from(
      groupBy(staying, ({ add }) => add.tags?.[CONTENT_TAG] ?? ''),
      ([content, files]) => [dataRows(names.get(content) ?? msg('pipeline.earlier-run'), files, castDir), files],
    ),
  )
}

/** Throws at a repeat, unless the run says that it counts, or that it replaces a file which the source no longer has. */
export async function withoutRepeats(
  cast: Appending,
  held: Snapshot | undefined,
  appended: Appended,
): Promise<Appended> {
  const arriving = groupBy(readHoldings(cast.castDir).all, ({ rawKey }) => rawKey)
  const files = Array.from(arriving.values(), (own) => rowsOfHoldings(own, (sha256) => holds(held, FILE_MARK + sha256)))
  const earlier = held ? heldRows(held, appended.replaces ?? [], cast) : new Map<FileRows, readonly DataFile[]>()
  const [replaces, warnings] = [new Set(appended.replaces), [...appended.warnings]]
  const taken: [string, number][] = []
  for await (const repeat of repeatsAmong([...earlier.keys(), ...files])) {
    if (cast.sameName === 'add') return { ...appended, versions: [...appended.versions, [REPEATS_MARK, 1]] }
    const leaving = earlier.get(repeat.other) ?? []
    const { [CONTENT_TAG]: content, [PATH_TAG]: path } = leaving[0]?.add.tags ?? {}
    const isInRun = repeat.other.isNew || [...cast.contents.values()].includes(content ?? '')
    if (!cast.sameName || !repeat.covers || isInRun || !content || !path)
      throw refusalOfRepeat({ ...repeat, covers: repeat.covers && (repeat.other.isNew || Boolean(content)) }, isInRun)
    for (const file of leaving) replaces.add(file)
    taken.push([content, CORRECTED])
    if (held && lastContent(held, path) === content) taken.push([path, 0])
    warnings.push(about(repeat.file.name, replacementOf(repeat)))
  }
  return taken.length > 0
    ? { ...appended, replaces: [...replaces], warnings, versions: [...taken, ...appended.versions] }
    : appended
}
