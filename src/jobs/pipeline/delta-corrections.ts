// Under `append`, a file that changes is either corrected or full of new rows. Each file's rows have data files of their
// own, so that a correction can take their place.
import { createHash } from 'node:crypto'
import { dirname, relative } from 'node:path'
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
import { errorOf, msg } from '../../platform/index.js'
import { quoteIdentifier } from '../../tables/index.js'
import type { IngestedDataset, IngestOptions } from '../ingest/index.js'

/** A `txn` for each path, whose version is the number of rows that it last brought. */
const PATH_MARK = 'lagoa-path-'
const [PATH_TAG, CONTENT_TAG] = ['lagoa.path', 'lagoa.content']
/** More files in one run share their data files, which would otherwise be many and small. */
const MOST_PARTS = 64

export interface Appending extends Pick<IngestOptions, 'sameName' | 'force'> {
  readonly pipelinePath: string
  readonly castDir: string
  readonly dataset: IngestedDataset
  /** The mark of each file's content, by its path. */
  readonly contents: ReadonlyMap<string, string>
}

/** The data files of a path's last content, unless an `optimize` has mixed them with others. */
function lastFiles(snapshot: Snapshot, mark: string, rows: number): DataFile[] | undefined {
  const own = dataFilesOf(snapshot).filter(({ add }) => add.tags?.[PATH_TAG] === mark)
  const newest = own.toSorted((a, b) => b.add.modificationTime - a.add.modificationTime)[0]?.add.tags?.[CONTENT_TAG]
  const last = own.filter(({ add }) => add.tags?.[CONTENT_TAG] === newest)
  return rowsIn(last) === rows ? last : undefined
}

async function sharedRows(work: Work, snapshot: Snapshot, files: readonly DataFile[], sql: string): Promise<number> {
  const described = await work.run<[string]>(`DESCRIBE ${sql}`)
  const names = described.flatMap(([name]) => (fieldNamed(snapshot.fields, name) ? quoteIdentifier(name) : []))
  const earlier = `SELECT ${names} FROM (${scanSql(snapshot, files)})`
  return names.length === 0 ? 0 : work.count(`${earlier} INTERSECT ALL SELECT ${names} FROM (${sql})`).catch(() => 0)
}

export async function appendedFiles(
  work: Work,
  snapshot: Snapshot | undefined,
  { pipelinePath, castDir, dataset, contents, sameName, force }: Appending,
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
  for (const { file, outputs, rows } of converted) {
    const path = relative(dirname(pipelinePath), file).replaceAll('\\', '/')
    const mark = PATH_MARK + createHash('sha256').update(path).digest('hex')
    const locations = cast.locations.filter((_, at) => outputs.includes(cast.parquets[at] as string))
    const sql = datasetSelectSql({ ...cast, locations, glob: undefined })
    const content = contents.get(file) as string
    const held = sameName === 'add' ? 0 : (snapshot?.transactions.get(mark)?.version ?? 0)
    const earlier = snapshot && held > 0 ? lastFiles(snapshot, mark, held) : []
    if (!earlier)
      throw errorOf('same-name', 'pipeline.changed-file', { file: path, rows: held }, msg('pipeline.add-or-rebuild'))
    const before = earlier[0]?.add.tags?.[CONTENT_TAG]
    if (
      snapshot &&
      before &&
      sameName !== 'replace' &&
      !(force && before === content) &&
      2 * (await sharedRows(work, snapshot, earlier, sql)) < held
    )
      throw errorOf('same-name', 'pipeline.changed-file', { file: path, rows: held }, msg('pipeline.add-or-correct'))
    replaces.push(...earlier)
    if (before && before !== content) txn(before, 0)
    txn(mark, rows.written)
    if (converted.length <= MOST_PARTS)
      parts.push({ source: await sqlSource(work, sql, path), tags: { [PATH_TAG]: mark, [CONTENT_TAG]: content } })
  }
  return { replaces, marks, parts: parts.length > 0 ? parts : undefined }
}

/** An overwrite takes the rows of every path. */
export const isPathMark = (mark: string): boolean => mark.startsWith(PATH_MARK)
