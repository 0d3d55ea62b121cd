// Under `append`, a file that changes is either corrected or full of new rows. Each file's rows have data files of their
// own, so that a correction can take their place.

import { createHash } from 'node:crypto'
import { dirname, relative, resolve } from 'node:path'
import { withoutStamp } from '../../archive/index.js'
import {
  type Action,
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
import { errorOf, groupBy, type Message, msg } from '../../platform/index.js'
import { quoteIdentifier } from '../../tables/index.js'
import type { IngestedDataset, IngestOptions } from '../ingest/index.js'
import type { PipelineFile } from './pipeline-file.js'

/** A `txn` for each path, whose version is the number of rows that it last brought. */
const PATH_MARK = 'lagoa-path-'
const [PATH_TAG, CONTENT_TAG] = ['lagoa.path', 'lagoa.content']
/** The path without its stamp, and a digest of the options, types and gate that the rows went through. */
const [STEM_TAG, RECIPE_TAG] = ['lagoa.stem', 'lagoa.recipe']
/** The version of a content's `txn` once a correction has taken the place of its rows. */
const CORRECTED = 2
/** More files in one run share their data files, which would otherwise be many and small. */
const MOST_PARTS = 64

/** Of the latest files that the source no longer has. */
const MOST_COMPARED = 12

interface Rivals {
  /** Of the new file. */
  readonly rows: number
  /** The marks of the run's other files, which it cannot be a correction of. */
  readonly others: ReadonlySet<string>
}

export interface RunFiles {
  readonly pipeline: PipelineFile
  /** The mark of each file's content, by its path. */
  readonly contents: ReadonlyMap<string, string>
}

export interface Appending extends RunFiles, Pick<IngestOptions, 'sameName'> {
  readonly castDir: string
  readonly dataset: IngestedDataset
  /** What `filesToRedo` found. */
  readonly redone: ReadonlySet<string>
}

/** Those of the last content among these files. */
function newestOf(files: readonly DataFile[]): DataFile[] {
  const newest = files.toSorted((a, b) => b.add.modificationTime - a.add.modificationTime)[0]?.add.tags?.[CONTENT_TAG]
  return files.filter(({ add }) => add.tags?.[CONTENT_TAG] === newest)
}

/** The data files of a path's last content, unless an `optimize` has mixed them with others. */
function lastFiles(snapshot: Snapshot, mark: string, rows: number): DataFile[] | undefined {
  const last = newestOf(dataFilesOf(snapshot).filter(({ add }) => add.tags?.[PATH_TAG] === mark))
  return rowsIn(last) === rows ? last : undefined
}

async function sharedRows(work: Work, snapshot: Snapshot, files: readonly DataFile[], sql: string): Promise<number> {
  const described = await work.run<[string]>(`DESCRIBE ${sql}`)
  const names = described.flatMap(([name]) => (fieldNamed(snapshot.fields, name) ? quoteIdentifier(name) : []))
  const earlier = `SELECT ${names} FROM (${scanSql(snapshot, files)})`
  return names.length === 0 ? 0 : work.count(`${earlier} INTERSECT ALL SELECT ${names} FROM (${sql})`).catch(() => 0)
}

const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex')
const markOf = (path: string): string => PATH_MARK + digestOf(path)
const pathIn = ({ yaml }: PipelineFile, file: string): string =>
  relative(dirname(resolve(yaml.path)), file).replaceAll('\\', '/')

function recipeOf({ pipeline: { source, convert_type }, schema, gate }: PipelineFile): string {
  return digestOf(JSON.stringify(['read' in source && source.read, schema, convert_type, gate])).slice(0, 16)
}

/** The unchanged files that were appended under another recipe, and whose rows can still be replaced. */
export function filesToRedo(snapshot: Snapshot, { pipeline, contents }: RunFiles): Set<string> {
  const recipe = recipeOf(pipeline)
  const outdated = dataFilesOf(snapshot).filter(({ add }) => (add.tags?.[RECIPE_TAG] ?? recipe) !== recipe)
  const marks = new Set(outdated.map(({ add }) => add.tags?.[CONTENT_TAG]))
  const isReplaceable = (file: string, content: string): boolean => {
    const mark = markOf(pathIn(pipeline, file))
    const [first] = lastFiles(snapshot, mark, snapshot.transactions.get(mark)?.version ?? 0) ?? []
    return first?.add.tags?.[CONTENT_TAG] === content
  }
  return new Set([...contents].flatMap(([file, mark]) => (marks.has(mark) && isReplaceable(file, mark) ? file : [])))
}

/** A content that gave no row has no data file to tell its recipe, so it is marked with it. */
export const emptyMarkOf = (pipeline: PipelineFile, content: string): string => `${content}-${recipeOf(pipeline)}`

/** A file at a new path may be the correction of one that was renamed, moved or stamped. */
async function likeFiles(work: Work, snapshot: Snapshot, sql: string, rivals: Rivals): Promise<DataFile[]> {
  const tagged = dataFilesOf(snapshot).filter(
    ({ add }) => add.tags?.[PATH_TAG] && !rivals.others.has(add.tags[PATH_TAG]),
  )
  const newestFirst = tagged.toSorted((a, b) => b.add.modificationTime - a.add.modificationTime)
  const likely = [...groupBy(newestFirst, ({ add }) => add.tags?.[CONTENT_TAG]).values()].filter(
    (files) => 2 * rivals.rows >= rowsIn(files),
  )
  for (const files of likely.slice(0, MOST_COMPARED))
    if (2 * (await sharedRows(work, snapshot, files, sql)) > rowsIn(files)) return files
  return []
}

export async function appendedFiles(
  work: Work,
  snapshot: Snapshot | undefined,
  { pipeline, castDir, dataset, contents, sameName, redone }: Appending,
): Promise<Required<Pick<WriteRequest, 'replaces' | 'marks'>> & Pick<WriteRequest, 'parts'>> {
  const cast = openDataset(castDir)
  const converted = dataset.outcomes.filter((outcome) => outcome.kind === 'converted')
  const [replaces, marks, parts] = [
    [] as DataFile[],
    [] as Action[],
    [] as NonNullable<WriteRequest['parts']>[number][],
  ]
  const txn = (appId: string, version: number): number =>
    marks.push({ txn: { appId, version, lastUpdated: Date.now() } })
  const pathOf = (file: string): string => pathIn(pipeline, file)
  const stemOf = (file: string): string => digestOf(withoutStamp(pathOf(file)))

  async function replacedBy(table: Snapshot, file: string, sql: string, rows: number): Promise<DataFile[]> {
    const path = pathOf(file)
    const held = table.transactions.get(markOf(path))?.version ?? 0
    if (held === 0) {
      const state = table.transactions.get(contents.get(file) ?? '')?.version
      // It came before, and has no rows in the table.
      if (state === 0 && table.transactions.has(markOf(path))) return []
      if (!sameName && state === CORRECTED) throw errorOf('same-name', 'pipeline.corrected-content', { file: path })
      const revised = dataFilesOf(table).filter(({ add }) => add.tags?.[STEM_TAG] === stemOf(file))
      const others = [...contents.keys()].filter((each) => withoutStamp(each) !== withoutStamp(file))
      const rivals = { rows, others: new Set(others.map((each) => markOf(pathOf(each)))) }
      const isCompared = revised.length === 0 && converted.length <= MOST_PARTS
      const like = isCompared ? await likeFiles(work, table, sql, rivals) : newestOf(revised)
      if (like.length > 0 && !sameName) {
        const id = isCompared ? 'pipeline.like-earlier' : 'pipeline.other-stamp'
        throw errorOf('same-name', id, { file: path }, msg('pipeline.add-or-correct'))
      }
      if (like[0]) txn(like[0].add.tags?.[PATH_TAG] as string, 0)
      return like.filter(({ add }) => !replaces.some((each) => each.add.path === add.path))
    }
    const changed = (hint: Message): Error =>
      errorOf('same-name', 'pipeline.changed-file', { file: path, rows: held }, hint)
    const earlier = lastFiles(table, markOf(path), held)
    if (!earlier) throw changed(msg('pipeline.add-or-rebuild'))
    const before = earlier[0]?.add.tags?.[CONTENT_TAG] as string
    const isSame = before === contents.get(file)
    if (!sameName && !isSame && 2 * (await sharedRows(work, table, earlier, sql)) < held)
      throw changed(msg('pipeline.add-or-correct'))
    if (!isSame) txn(before, CORRECTED)
    return earlier
  }

  for (const { file, outputs, rows } of converted) {
    const locations = cast.locations.filter((_, at) => outputs.includes(cast.parquets[at] as string))
    const sql = datasetSelectSql({ ...cast, locations, glob: undefined })
    const content = contents.get(file) as string
    const tags = {
      [PATH_TAG]: markOf(pathOf(file)),
      [CONTENT_TAG]: content,
      [STEM_TAG]: stemOf(file),
      [RECIPE_TAG]: recipeOf(pipeline),
    }
    if (snapshot && (sameName !== 'add' || redone.has(file)))
      replaces.push(...(await replacedBy(snapshot, file, sql, rows.written)))
    txn(markOf(pathOf(file)), rows.written)
    if (rows.written === 0) {
      txn(content, 0)
      txn(emptyMarkOf(pipeline, content), 1)
    }
    if (converted.length <= MOST_PARTS) parts.push({ source: await sqlSource(work, sql, pathOf(file)), tags })
  }
  return { replaces, marks, parts: parts.length > 0 ? parts : undefined }
}

/** An overwrite takes the rows of every path. */
export const isPathMark = (mark: string): boolean => mark.startsWith(PATH_MARK)
