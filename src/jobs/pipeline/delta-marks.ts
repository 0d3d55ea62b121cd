// What a Delta table remembers of a pipeline's files: a `txn` for each content and each path, and tags on the data files.
import { createHash } from 'node:crypto'
import { dirname, relative, resolve } from 'node:path'
import { withoutStamp } from '../../archive/index.js'
import { type Action, type DataFile, dataFilesOf, rowsIn, type Snapshot } from '../../lake/delta/index.js'
import type { PipelineFile } from './pipeline-file.js'

/** A `txn` for each content, at version 1 until an overwrite (0) or a correction takes its rows. */
export const FILE_MARK = 'lagoa-file-'
export const CORRECTED = 2
/** A `txn` for each path, whose version is the number of rows that it last brought. */
const PATH_MARK = 'lagoa-path-'
/** The version of a path whose rows came before the table knew it. */
export const UNCOUNTED = -1
export const [PATH_TAG, CONTENT_TAG] = ['lagoa.path', 'lagoa.content']
/** The path without its stamp and its format, and a digest of the options, types and gate that the rows went through. */
export const [STEM_TAG, RECIPE_TAG] = ['lagoa.stem', 'lagoa.recipe']
/** The path without its numbers and months, which the files of a series share. */
export const SERIES_TAG = 'lagoa.series'
/** More files in one run share their data files, which would otherwise be many and small. */
export const MOST_PARTS = 64
const FORMAT = /(\.(csv|tsv|txt|xls[xm]?|ods|jsonl?|parquet|dbf|zip|gz|7z)){1,2}$/i
const MONTHS =
  'jan(eiro|uary)?|fev(ereiro)?|feb(ruary)?|mar([cç]o|ch)?|abr(il)?|apr(il)?|maio?|may|jun(ho|e)?|jul(ho|y)?|ago(sto)?|aug(ust)?|set(embro)?|sep(tember)?|out(ubro)?|oct(ober)?|nov(embro|ember)?|dez(embro)?|dec(ember)?'
/** The number of `v2` or `(2)` is no period. */
const PERIOD = new RegExp(
  `(?<!(?<!\\p{L})(v|rev|vers[aã]o|version)[ _.-]?|[(\\d])\\d+|(?<!\\p{L})(${MONTHS})(?!\\p{L})`,
  'giu',
)

export interface RunFiles {
  readonly pipeline: PipelineFile
  /** The mark of each file's content, by its path. */
  readonly contents: ReadonlyMap<string, string>
}

const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex')

export const pathIn = ({ yaml }: PipelineFile, file: string): string =>
  relative(dirname(resolve(yaml.path)), file).replaceAll('\\', '/')
export const pathMarkOf = (pipeline: PipelineFile, file: string): string => PATH_MARK + digestOf(pathIn(pipeline, file))
export const stemMarkOf = (pipeline: PipelineFile, file: string): string =>
  digestOf(withoutStamp(pathIn(pipeline, file)).replace(FORMAT, ''))
export const seriesOf = (pipeline: PipelineFile, file: string): string =>
  digestOf(pathIn(pipeline, file).normalize().toLowerCase().replace(FORMAT, '').replace(PERIOD, '#')).slice(0, 16)

export function recipeOf({ pipeline: { source, convert_type }, schema, gate }: PipelineFile): string {
  return digestOf(JSON.stringify(['read' in source && source.read, schema, convert_type, gate])).slice(0, 16)
}

/** A content that gave no row has no data file to tell its recipe, so it is marked with it. */
export const emptyMarkOf = (pipeline: PipelineFile, content: string): string => `${content}-${recipeOf(pipeline)}`

export const isContentMark = (mark: string): boolean => /^lagoa-file-\w+$/.test(mark)

export const versionOf = (snapshot: Snapshot | undefined, mark: string | undefined): number | undefined =>
  snapshot?.transactions.get(mark ?? '')?.version
export const holds = (snapshot: Snapshot | undefined, mark: string | undefined): boolean =>
  versionOf(snapshot, mark) === 1

/** Those of the last content among these files. */
export function newestOf(files: readonly DataFile[]): DataFile[] {
  const newest = files.toSorted((a, b) => b.add.modificationTime - a.add.modificationTime)[0]?.add.tags?.[CONTENT_TAG]
  return files.filter(({ add }) => add.tags?.[CONTENT_TAG] === newest)
}

/** The data files of a path's last content, unless an `optimize` has mixed them with others. */
export function lastFiles(snapshot: Snapshot, mark: string): DataFile[] | undefined {
  const last = newestOf(dataFilesOf(snapshot).filter(({ add }) => add.tags?.[PATH_TAG] === mark))
  return rowsIn(last) === (versionOf(snapshot, mark) ?? 0) ? last : undefined
}

export const lastContent = (snapshot: Snapshot, mark: string): string | null | undefined =>
  lastFiles(snapshot, mark)?.[0]?.add.tags?.[CONTENT_TAG]

/** An overwrite takes the rows of every content and every path. */
export const marksLostIn = (snapshot: Snapshot | undefined): string[] =>
  [...(snapshot?.transactions.keys() ?? [])].filter(
    (mark) => mark.startsWith(PATH_MARK) || (mark.startsWith(FILE_MARK) && versionOf(snapshot, mark)),
  )

/** Of a mark that repeats, the last version counts. */
export const markActions = (versions: Iterable<readonly [mark: string, version: number]>): Action[] =>
  Array.from(new Map(versions), ([appId, version]) => ({ txn: { appId, version, lastUpdated: Date.now() } }))
