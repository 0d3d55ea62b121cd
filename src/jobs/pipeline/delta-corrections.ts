// Under `append`, a file that changes is either corrected or full of new rows. Each file's rows have data files of their
// own, so that a correction can take their place.

import {
  type DataFile,
  dataFilesOf,
  fieldNamed,
  rowsIn,
  type Snapshot,
  scanSql,
  sqlSource,
  type Work,
  type WriteRequest,
} from '../../lake/delta/index.js'
import { datasetSelectSql, openDataset } from '../../lake/index.js'
import { errorOf, groupBy, LagoaError, type Message, msg, someOf } from '../../platform/index.js'
import { quoteIdentifier } from '../../tables/index.js'
import { fileRows, type IngestedDataset, type IngestOptions, revisionIn } from '../ingest/index.js'
import type { DueFiles } from './delta-due.js'
import {
  CONTENT_TAG,
  CORRECTED,
  emptyMarkOf,
  lastContent,
  lastFiles,
  MOST_PARTS,
  newestOf,
  PATH_TAG,
  pathIn,
  pathMarkOf,
  RECIPE_TAG,
  recipeOf,
  SERIES_TAG,
  STEM_TAG,
  seriesOf,
  stemMarkOf,
  UNCOUNTED,
  versionOf,
} from './delta-marks.js'
import { dataRows } from './delta-rows.js'

/** Of the latest files that the source no longer has. */
const MOST_COMPARED = 12

interface Rivals {
  /** Of the new file. */
  readonly rows: number
  /** Whether another file of the run answers for these rows, so that it cannot be a correction of them. */
  readonly isTaken: (file: DataFile) => boolean
  /** How many rows it shares with what its own name had. */
  readonly own?: number
}

interface Swap extends Required<Pick<Rivals, 'rows' | 'own'>> {
  /** The file that now has what the changed one had. */
  readonly heir: string
}

export interface Appending extends DueFiles, Pick<IngestOptions, 'sameName'> {
  readonly dir: string
  readonly castDir: string
  readonly dataset: IngestedDataset
}

export interface Appended extends Pick<WriteRequest, 'parts' | 'replaces'> {
  readonly versions: readonly (readonly [mark: string, version: number])[]
  readonly warnings: readonly Message[]
}

const contentOf = (files: readonly DataFile[]): string => files[0]?.add.tags?.[CONTENT_TAG] as string

async function sharedRows(work: Work, snapshot: Snapshot, files: readonly DataFile[], sql: string): Promise<number> {
  const described = await work.run<[string]>(`DESCRIBE ${sql}`)
  const names = described.flatMap(([name]) => (fieldNamed(snapshot.fields, name) ? quoteIdentifier(name) : []))
  const earlier = `SELECT ${names} FROM (${scanSql(snapshot, files)})`
  return names.length === 0 ? 0 : work.count(`${earlier} INTERSECT ALL SELECT ${names} FROM (${sql})`).catch(() => 0)
}

/** The data files of each content that no file of the run answers for, the latest first. */
function unclaimed(snapshot: Snapshot, isTaken: Rivals['isTaken']): DataFile[][] {
  const tagged = dataFilesOf(snapshot).filter((file) => file.add.tags?.[PATH_TAG] && !isTaken(file))
  const newestFirst = tagged.toSorted((a, b) => b.add.modificationTime - a.add.modificationTime)
  return [...groupBy(newestFirst, ({ add }) => add.tags?.[CONTENT_TAG]).values()]
}

/** A file may be the correction of one that was renamed, moved or stamped. */
async function likeFiles(work: Work, snapshot: Snapshot, sql: string, rivals: Rivals): Promise<DataFile[]> {
  const likely = unclaimed(snapshot, rivals.isTaken).filter((files) => 2 * rivals.rows >= rowsIn(files))
  for (const files of likely.slice(0, MOST_COMPARED))
    if ((await sharedRows(work, snapshot, files, sql)) > Math.max(rowsIn(files) / 2, rivals.own ?? 0)) return files
  return []
}

export async function appendedFiles(
  work: Work,
  snapshot: Snapshot | undefined,
  { pipeline, dir, castDir, dataset, contents, sameName, redone }: Appending,
): Promise<Appended> {
  const cast = openDataset(castDir)
  const converted = dataset.outcomes.filter((outcome) => outcome.kind === 'converted')
  const replaces = new Map<string, DataFile>()
  const parts: NonNullable<WriteRequest['parts']>[number][] = []
  // What the run takes from earlier files comes before what it brings.
  const [taken, brought]: [[string, number][], [string, number][]] = [[], []]
  const warnings: Message[] = []
  const [questions, affected] = [new Map<string, LagoaError>(), [] as string[]]
  const markOf = (file: string): string => pathMarkOf(pipeline, file)
  const outputs = new Map(converted.map((outcome) => [outcome.file, outcome.outputs]))
  const locationsOf = (file: string): string[] =>
    cast.locations.filter((_, at) => outputs.get(file)?.includes(cast.parquets[at] as string))

  const present = new Set(contents.values())
  const arriving = new Set(converted.map(({ file }) => file).filter((file) => !redone.has(file)))
  /** By content, the unchanged file that takes over its rows. */
  const heirs = new Map(Array.from(redone, ([file, earlier]) => [contentOf(earlier), file]))

  /** A name that is still in use does not answer for rows that it has left behind, as in a swap. */
  function takenFrom(table: Snapshot, file: string): Rivals['isTaken'] {
    const stem = stemMarkOf(pipeline, file)
    const others = [...contents.keys()].filter((each) => stemMarkOf(pipeline, each) !== stem)
    const changed = others.filter((each) => arriving.has(each))
    const claimed = new Set(changed.map((each) => lastContent(table, markOf(each))))
    const marks = new Set(others.map(markOf))
    return (each) =>
      marks.has(each.add.tags?.[PATH_TAG] as string) &&
      (present.has(contentOf([each])) || claimed.has(contentOf([each])))
  }

  /** The rows that no file has now, at the end of the renames that gave this file's name to another content. */
  function leftBehind(table: Snapshot, file: string): DataFile[] | undefined {
    const last = lastFiles(table, markOf(file))
    const heir = last && heirs.get(contentOf(last))
    return heir && heir !== file ? leftBehind(table, heir) : last
  }

  function redoneBy(table: Snapshot, file: string, earlier: readonly DataFile[]): readonly DataFile[] {
    const live = new Set(dataFilesOf(table).map(({ add }) => add.path))
    if (earlier.some(({ add }) => !live.has(add.path)))
      throw errorOf('conflict', 'pipeline.appended-meanwhile', { dir })
    const holder = earlier[0]?.add.tags?.[PATH_TAG] as string
    if (holder === markOf(file)) return earlier
    warnings.push(msg('pipeline.renamed', { file: pathIn(pipeline, file) }))
    if (lastContent(table, holder) === contents.get(file)) taken.push([holder, 0])
    return earlier
  }

  /** Those of a file that is gone, whose records this one has with other values. */
  async function revisedBy(table: Snapshot, file: string): Promise<DataFile[]> {
    const gone = unclaimed(table, takenFrom(table, file)).filter(
      (files) => !present.has(contentOf(files)) && !files.some(({ deleted }) => deleted),
    )
    const parts = locationsOf(file).map((location) => ({ location, values: {} }))
    for (const files of gone.slice(0, MOST_COMPARED)) {
      const pair = [dataRows('', files, castDir), fileRows({ name: file, isNew: true }, parts)] as const
      const revision = await revisionIn(
        (sql) => work.run(sql),
        pair,
        files[0]?.add.tags?.[SERIES_TAG] === seriesOf(pipeline, file),
      )
      if (revision === 'part') throw errorOf('repeated-rows', 'pipeline.revises-part', { file: pathIn(pipeline, file) })
      if (revision) return files
    }
    return []
  }

  async function replacedByNew(table: Snapshot, file: string, sql: string, rows: number): Promise<DataFile[]> {
    const [path, stem] = [pathIn(pipeline, file), stemMarkOf(pipeline, file)]
    const state = versionOf(table, contents.get(file))
    // It came before, and has no rows in the table.
    if (state === 0 && table.transactions.has(markOf(file))) return []
    const revised = dataFilesOf(table).filter(({ add }) => add.tags?.[STEM_TAG] === stem)
    const isCompared = revised.length === 0 && converted.length <= MOST_PARTS
    const alike = isCompared
      ? await likeFiles(work, table, sql, { rows, isTaken: takenFrom(table, file) })
      : newestOf(revised)
    const like = isCompared && alike.length === 0 ? await revisedBy(table, file) : alike
    if (state === CORRECTED && (!sameName || like.length === 0))
      throw errorOf('same-name', 'pipeline.corrected-content', { file: path })
    // It is forced, and no tag tells its rows from the others.
    if (state === 1 && like.length === 0)
      throw errorOf('repeated-rows', 'pipeline.untraced-rows', { file: path }, msg('pipeline.add-or-rebuild'))
    if (like.length > 0 && !sameName) {
      const id =
        alike.length === 0 ? 'pipeline.revises-earlier' : isCompared ? 'pipeline.like-earlier' : 'pipeline.other-stamp'
      throw errorOf('same-name', id, { file: path }, msg('pipeline.add-or-correct'))
    }
    const { [PATH_TAG]: holder, [CONTENT_TAG]: before } = like[0]?.add.tags ?? {}
    if (holder && (!isCompared || lastContent(table, holder) === before)) taken.push([holder, 0])
    // While the source has the earlier file, it goes on being skipped.
    if (before && !present.has(before)) taken.push([before, CORRECTED])
    return like
  }

  /** Replacing the wrong rows would lose them, and double the ones that it does correct. */
  async function refuseLikeOther(table: Snapshot, file: string, sql: string, rows: number, own: number): Promise<void> {
    const like = own < rows ? await likeFiles(work, table, sql, { rows, own, isTaken: takenFrom(table, file) }) : []
    if (like.length > 0) throw errorOf('same-name', 'pipeline.like-other', { file: pathIn(pipeline, file) })
  }

  /** Its earlier rows now belong to `heir`, so what it may correct is what the renames left behind. */
  async function replacedBySwapped(table: Snapshot, file: string, sql: string, swap: Swap): Promise<DataFile[]> {
    const names = { file: pathIn(pipeline, file), other: pathIn(pipeline, swap.heir) }
    const stop = (hint: Message): Error => errorOf('same-name', 'pipeline.swapped', names, hint)
    const left = leftBehind(table, swap.heir)
    if (!left) throw stop(msg('pipeline.add-or-rebuild'))
    const shared = left.length > 0 ? await sharedRows(work, table, left, sql) : 0
    const isLikeOwn = swap.own > shared && 2 * swap.own >= (versionOf(table, markOf(file)) ?? 0)
    if (!isLikeOwn) await refuseLikeOther(table, file, sql, swap.rows, shared)
    if (isLikeOwn || left.length === 0) throw stop(msg('pipeline.add-or-drop-copy', names))
    if (!sameName) throw stop(msg('pipeline.add-or-swap', { ...names, rows: rowsIn(left) }))
    return left
  }

  async function replacedByChanged(table: Snapshot, file: string, sql: string, rows: number): Promise<DataFile[]> {
    const [path, held] = [pathIn(pipeline, file), versionOf(table, markOf(file)) ?? 0]
    const changed = (hint: Message): Error =>
      errorOf('same-name', 'pipeline.changed-file', { file: path, rows: held, isCounted: held !== UNCOUNTED }, hint)
    const corrected = (files: DataFile[]): DataFile[] => {
      const isShared = dataFilesOf(table).some(
        (each) =>
          contentOf([each]) === contentOf(files) && each.add.tags?.[PATH_TAG] !== files[0]?.add.tags?.[PATH_TAG],
      )
      if (!isShared) taken.push([contentOf(files), CORRECTED])
      return files
    }
    const earlier = lastFiles(table, markOf(file))
    if (!earlier) throw changed(msg('pipeline.add-or-rebuild'))
    const before = contentOf(earlier)
    if (before === contents.get(file)) return earlier
    const own = await sharedRows(work, table, earlier, sql)
    const heir = heirs.get(before)
    if (heir && lastContent(table, markOf(heir)) !== before)
      return corrected(await replacedBySwapped(table, file, sql, { heir, rows, own }))
    // With its earlier content kept under a name that has no rows, it may as well have started a new month.
    const isKept = [...contents].some(
      ([other, content]) => content === before && lastContent(table, markOf(other)) !== before,
    )
    // Beside other changes, the answer may have been meant for those.
    if (!sameName || isKept || arriving.size > 1) await refuseLikeOther(table, file, sql, rows, own)
    if (!sameName && (isKept || 2 * own < held)) throw changed(msg('pipeline.add-or-correct'))
    return corrected(earlier)
  }

  async function replacedBy(table: Snapshot, file: string, sql: string, rows: number): Promise<readonly DataFile[]> {
    const earlier = redone.get(file)
    if (earlier) return redoneBy(table, file, earlier)
    if (sameName === 'add') return []
    return (versionOf(table, markOf(file)) ? replacedByChanged : replacedByNew)(table, file, sql, rows)
  }

  // Under `append`, a later stamp may as well bring new rows.
  const outdated = dataset.outcomes.find(
    (outcome) => outcome.kind === 'skipped' && outcome.warnings?.some(({ id }) => id === 'ingest.later-in-run'),
  )
  if (outdated && !sameName)
    throw errorOf('same-name', 'pipeline.two-stamps', { file: pathIn(pipeline, outdated.file) })

  for (const { file, rows } of converted) {
    const sql = datasetSelectSql({ ...cast, locations: locationsOf(file), glob: undefined })
    const content = contents.get(file) as string
    const tags = {
      ...{ [PATH_TAG]: markOf(file), [CONTENT_TAG]: content },
      ...{
        [STEM_TAG]: stemMarkOf(pipeline, file),
        [SERIES_TAG]: seriesOf(pipeline, file),
        [RECIPE_TAG]: recipeOf(pipeline),
      },
    }
    const earlier = await (snapshot &&
      replacedBy(snapshot, file, sql, rows.written).catch((error: unknown) => {
        if (!(error instanceof LagoaError) || error.code !== 'same-name') throw error
        questions.set(file, error)
      }))
    for (const each of earlier ?? []) replaces.set(each.add.path, each)
    if (questions.has(file) || (earlier?.length && !redone.has(file))) affected.push(pathIn(pipeline, file))
    if (earlier?.length && !redone.has(file) && contentOf(earlier) !== content) {
      const isOwn = earlier[0]?.add.tags?.[PATH_TAG] === markOf(file)
      warnings.push(msg('pipeline.took-place', { file: pathIn(pipeline, file), rows: rowsIn(earlier), isOwn }))
    }
    brought.push([markOf(file), rows.written], [content, Math.min(1, rows.written)])
    if (rows.written === 0) brought.push([emptyMarkOf(pipeline, content), 1])
    if (converted.length <= MOST_PARTS) parts.push({ source: await sqlSource(work, sql, pathIn(pipeline, file)), tags })
  }
  const [question] = questions.values()
  if (question && affected.length > 1)
    throw new LagoaError(question, {
      code: 'same-name',
      hint: msg('pipeline.one-answer', { files: someOf(affected, 8) }),
    })
  if (question) throw question
  return {
    replaces: [...replaces.values()],
    warnings,
    versions: [...taken, ...brought],
    parts: parts.length > 0 ? parts : undefined,
  }
}
