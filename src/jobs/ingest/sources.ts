// Decides which dataset each table of the sources goes to, and under which key.

import { realpathSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { fileKey, rawFileAt } from '../../archive/index.js'
import { datasetDir, type Input } from '../../lake/index.js'
import { errorOf, groupBy, LagoaError, localPath, msg } from '../../platform/index.js'
import {
  BBOX_COLUMNS,
  ColumnMapper,
  GEOMETRY_COLUMN,
  normalizeHeader,
  openTables,
  type ReadOptions,
  shpBeside,
} from '../../tables/index.js'
import type { IngestSource } from './options.js'
import { namesOf } from './profile-tables.js'

export interface DatasetName {
  readonly sourceId: string
  readonly datasetId: string
}

const DEFAULT_LAYER = 'bronze'
const SHAPEFILE_PART = /\.(dbf|shx|prj|cpg|sbn|sbx|qix|qmd)$/i
/** Those that file keys keep, since the standard does not list them. */
const OTHER_EXTENSIONS = /\.(shp|geojson|gml|ods|xlsm)$/i
const GEO_COLUMNS: readonly (string | undefined)[] = [GEOMETRY_COLUMN, ...BBOX_COLUMNS]
const SHEET_FORMATS = /^(xlsx|xls|ods)$/

export function existingFile(path: string): string {
  const stat = statSync(localPath(path), { throwIfNoEntry: false })
  if (stat?.isFile()) return path
  const hint = stat?.isDirectory() ? msg('ingest.name-folder-files', { path }) : undefined
  throw new LagoaError(msg(stat ? 'ingest.not-a-file' : 'ingest.no-file', { path }), { code: 'not-found', hint })
}

/** Readers skip or misread names that start with `_` or a dot, or that hold a pattern's characters. */
export const safeKey = (key: string): string =>
  fileKey(key.replace(/[*?[\]{}\\@=]/g, '-').replace(/^[._]+/, '')) || 'table'

export const keyForName = (name: string): string => safeKey(fileKey(name).replace(OTHER_EXTENSIONS, ''))

/** With `hasOwnKey`, the caller has said whose rows it replaces. */
export type SourceInput = Input & { readonly hasOwnKey?: boolean }

function inputOf(source: IngestSource): SourceInput {
  if (typeof source !== 'string' && 'sql' in source) {
    const key = safeKey(source.key)
    const file = { path: '', relativePath: key, name: key, key, version: '' }
    const { sql, revision, views } = source
    const query = {
      sql: (views?.sql ?? '') + sql,
      identity: `${revision ?? ''}${sql}`,
      isRepeatable: revision !== undefined,
    }
    return { kind: 'query', file, key, partition: {}, ...query }
  }
  const { path, key: chosen } = typeof source === 'string' ? { path: source, key: undefined } : source
  const file = { ...rawFileAt(existingFile(path)), relativePath: path }
  const key = chosen === undefined ? keyForName(file.name) : safeKey(chosen)
  return { kind: 'file', file, key: key === file.key ? undefined : key, partition: {}, hasOwnKey: chosen !== undefined }
}

/** Each source once. The files that travel with a .shp are read through it. */
export function inputsOf(sources: readonly IngestSource[]): SourceInput[] {
  const identityOf = ({ file, key }: Input): string =>
    `${file.path && realpathSync.native(dirname(file.path))} ${file.name} ${key}`
  const inputs = Array.from(groupBy(sources.map(inputOf), identityOf).values(), (same) => same.at(-1) as SourceInput)
  const paths = new Set(inputs.map(({ file }) => file.path))
  return inputs.filter(({ file }) => !(SHAPEFILE_PART.test(file.path) && paths.has(shpBeside(file.path) ?? '?')))
}

/** `vendas_2024.csv` and `vendas_2025.csv` give `vendas`. */
function nameAfter(inputs: readonly Input[]): string {
  const names = inputs.map(({ key, file }) => normalizeHeader(key ?? file.key).split('_'))
  const [first = []] = names
  const differs = first.findIndex((word, at) => names.some((words) => words[at] !== word))
  const shared =
    differs < 0
      ? first.join('_')
      : first
          .slice(0, differs)
          .join('_')
          .replace(/(_\d+)+$/, '')
  return shared || first.join('_') || 'table'
}

export function datasetNameOf(to: string | undefined, inputs: readonly Input[]): DatasetName {
  const parts = to?.replace(/\/$/, '').split('/') ?? [nameAfter(inputs)]
  const [sourceId = '', datasetId = ''] = parts.length === 1 ? [DEFAULT_LAYER, ...parts] : parts
  if (parts.length > 2) throw errorOf('usage', 'ingest.bad-dataset-name', { name: String(to) })
  datasetDir('.', sourceId, datasetId)
  return { sourceId, datasetId }
}

/** For each header, the first one that is the same table: it shares most of the columns. */
export function groupHeaders(headers: readonly (readonly (string | undefined)[])[]): number[] {
  const leaders: { at: number; names: Set<string | undefined> }[] = []
  return headers.map((all, at) => {
    const names = all.filter((name) => !GEO_COLUMNS.includes(name))
    const leader = leaders.find(
      (each) => 3 * names.filter((name) => each.names.has(name)).length >= 2 * Math.max(names.length, each.names.size),
    )
    if (!leader) leaders.push({ at, names: new Set(names) })
    return leader?.at ?? at
  })
}

/** The tables of one source that go to one dataset. */
export interface SourcePart {
  /** Added to the dataset's name. Empty for a source with one kind of table. */
  readonly suffix: string
  readonly input: SourceInput
  readonly tables: number
}

/** Divides a workbook or an archive among datasets, by its headers. One that cannot be opened fails later, by name. */
export async function splitSource(input: SourceInput, read: ReadOptions): Promise<SourcePart[]> {
  const mapper = new ColumnMapper(undefined)
  const tables: { member: string; isSheet: boolean; names: (string | undefined)[] }[] = []
  try {
    for await (const { table, member = '' } of input.kind === 'query'
      ? []
      : openTables(input.file.path, { read, isKnown: mapper.isKnown, headsOnly: true, isSample: input.isSample })) {
      tables.push({
        member,
        isSheet: SHEET_FORMATS.test(table.detected?.format ?? '') && !member.includes('/'),
        names: namesOf(table, mapper),
      })
    }
  } catch {
    tables.length = 0
  }
  const groups = groupHeaders(tables.map(({ names }) => names))
  const kinds = [...groupBy(tables, (table) => groups[tables.indexOf(table)]).values()]
  if (kinds.length < 2) return [{ suffix: '', input, tables: tables.length }]
  const taken = new Set<string>()
  return kinds.map((kind, index) => {
    const slug = normalizeHeader(fileKey(kind[0].member).replace(OTHER_EXTENSIONS, '')).replaceAll('_', '-')
    const suffix = slug && !taken.has(slug) ? `-${slug}` : `-${slug}${index + 1}`
    taken.add(slug)
    const members = kind.map(({ member }) => member)
    // Naming the sheets spares opening the others.
    const narrowed = kind.every(({ isSheet }) => isSheet)
      ? { read: { sheets: members } as ReadOptions }
      : { tables: members }
    return { suffix, input: { ...input, ...narrowed }, tables: kind.length }
  })
}
