// A run's sources, with their keys and the name of their dataset.

import { realpathSync, statSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { fileKey, rawFileAt, versionOf } from '../../archive/index.js'
import { datasetDir, type Input } from '../../lake/index.js'
import { errorOf, groupBy, LagoaError, localPath, msg } from '../../platform/index.js'
import { BBOX_COLUMNS, GEOMETRY_COLUMN, normalizeHeader, shpBeside, type Warning } from '../../tables/index.js'
import type { IngestSource } from './options.js'
import type { FileOptions } from './settings-types.js'

export interface DatasetName {
  readonly sourceId: string
  readonly datasetId: string
}

const DEFAULT_LAYER = 'bronze'
const SHAPEFILE_PART = /\.(dbf|shx|prj|cpg|sbn|sbx|qix|qmd)$/i
/** Those that file keys keep, since the standard does not list them. */
export const OTHER_EXTENSIONS = /\.(shp|geojson|gml|ods|xlsm)$/i
const GEO_COLUMNS: readonly (string | undefined)[] = [GEOMETRY_COLUMN, ...BBOX_COLUMNS]

export function existingFile(path: string): string {
  const stat = statSync(localPath(path), { throwIfNoEntry: false })
  if (stat?.isFile()) return path
  const hint = stat?.isDirectory() ? msg('ingest.name-folder-files', { path }) : undefined
  throw new LagoaError(msg(stat ? 'ingest.not-a-file' : 'ingest.no-file', { path }), { code: 'not-found', hint })
}

/** Readers skip or misread names that start with `_` or a dot, or that hold a pattern's characters. */
export const safeKey = (key: string): string =>
  fileKey(key.replace(/[*?[\]{}\\@=]/g, '-').replace(/^[._]+/, '')) || 'table'

const bare = (name: string): string => fileKey(fileKey(name).replace(OTHER_EXTENSIONS, ''))

export const stampOfName = (name: string): string =>
  versionOf(name) || versionOf(fileKey(name).replace(OTHER_EXTENSIONS, ''))

export const keyForName = (name: string): string => safeKey(bare(name))

export type SourceInput = Input & {
  /** The caller has said whose rows it replaces. */
  readonly hasOwnKey?: boolean
  /** As given or remembered. Its `read` also names the sheets that go to this dataset. */
  readonly options?: FileOptions
  /** Of the files that it replaces because it repeats them. */
  readonly repeatedRows?: number
  /** To be told if it is converted. */
  readonly notices?: readonly Warning[]
  /** The lines of its sheets of notes. */
  readonly notes?: readonly string[]
}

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
    const notices = views?.notices?.map((notice): Warning => ({ kind: 'inventory', ...notice }))
    return { kind: 'query', file, key, partition: {}, notices, ...query }
  }
  const { path, key: chosen } = typeof source === 'string' ? { path: source, key: undefined } : source
  const file = { ...rawFileAt(existingFile(path)), relativePath: path, version: stampOfName(basename(path)) }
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
