// What `ingest` remembers of a dataset, in its `.ingest.json`.

import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { readCommittedText, readHoldings, SETTINGS_FILE } from '../../lake/index.js'
import { loadSchema } from '../../lake/write/index.js'
import { describeError, errorOf } from '../../platform/index.js'
import {
  columnOfType,
  decimalParts,
  isUsualToken,
  orderOf,
  parseTableSchema,
  type ReadOptions,
  type SchemaColumn,
  storedTypeOf,
  widen,
} from '../../tables/index.js'

const FORMAT_VERSION = 1

export interface PartitionKey {
  readonly column: string
  /** The column's own name, unless the folders hold its slug or its day. */
  readonly key: string
  readonly type: 'varchar' | 'int' | 'date' | 'boolean'
}

/** What the user said of how to read files. */
export interface FileOptions {
  readonly read: ReadOptions
  readonly decimal_mark?: ',' | '.'
  readonly date_order?: 'dmy' | 'mdy'
}

/** Its own options are all that were ever given, which a new file may inherit. */
export interface IngestSettings extends FileOptions {
  readonly columns: readonly SchemaColumn[]
  readonly partition_by: readonly PartitionKey[]
  /** Rows carry the name of their sheet or member. */
  readonly table_column: boolean
  /** For each key, the path of its file from the lake's folder. */
  readonly files: Readonly<Record<string, string>>
  /** For each key, those that its file was read with. */
  readonly file_options: ReadonlyMap<string, FileOptions>
  /** By path, the files that were left out as copies, with the key of the original. */
  readonly copies: Readonly<Record<string, { readonly of: string; readonly sha256: string }>>
  /** The user has said that its files repeat each other's rows, and that all count. */
  readonly keeps_repeats?: true
  /** By column, the decimal mark or date order of the files of release 0.1.0, whose footers do not tell it. */
  readonly earlier_readings?: Readonly<Record<string, string>>
  /** The columns in which release 0.1.0 took -9999 for no value. */
  readonly earlier_nines?: readonly string[]
  /** The dataset that was named, where this one got a sheet or member of another kind. */
  readonly part_of?: string
  /** A digest of the types and partitions that a pipeline's file asked for. */
  readonly declaration?: string
}

export const isNines = (text: string): boolean => /^-9999([.,]0+)?$/.test(text)

/** A user who edits an inferred column has declared it. Release 0.1.0 took -9999 for no value unasked. */
function asEdited(columns: readonly SchemaColumn[], read: ReadOptions, datasetDir: string): SchemaColumn[] {
  const stored = new Map(loadSchema(datasetDir)?.map(({ name, type }) => [name, type]))
  return columns.map((column) => {
    const hasOwnTokens = column.null_tokens?.some(
      (token) => !isUsualToken(token) && !read.nullTokens?.includes(token) && !isNines(token) && !/^x$/i.test(token),
    )
    const isEdited = hasOwnTokens || (stored.get(column.name) ?? storedTypeOf(column)) !== storedTypeOf(column)
    return isEdited ? { ...column, inferred: undefined } : column
  })
}

function readingsIn(columns: readonly SchemaColumn[]): Record<string, string> {
  const readings = columns.map(({ name, format, decimal_mark }) => [name, orderOf(format) ?? decimal_mark])
  return Object.fromEntries(readings.filter(([, reading]) => reading))
}

export function loadSettings(datasetDir: string): IngestSettings | undefined {
  const path = join(datasetDir, SETTINGS_FILE)
  const text = readCommittedText(datasetDir, SETTINGS_FILE)
  if (text === undefined) return undefined
  try {
    const stored = JSON.parse(text.trimStart())
    if (stored.format_version !== FORMAT_VERSION)
      throw errorOf('invalid-lake', 'ingest.settings-version', { version: FORMAT_VERSION })
    const {
      partition_by = [],
      read = {},
      table_column = false,
      decimal_mark,
      date_order,
      files = {},
      copies = {},
      keeps_repeats,
      part_of,
      declaration,
    } = stored
    const columns = stored.columns.length > 0 ? parseTableSchema(stored, SETTINGS_FILE).columns : []
    const options = { read, decimal_mark, date_order }
    // Release 0.1.0 read all the files alike.
    const file_options = new Map<string, FileOptions>(
      stored.file_options
        ? Object.entries(stored.file_options)
        : readHoldings(datasetDir).all.map(({ rawKey }) => [rawKey, options]),
    )
    return {
      columns: asEdited(columns, read, datasetDir),
      partition_by,
      ...options,
      table_column,
      files,
      copies,
      file_options,
      keeps_repeats,
      earlier_readings: stored.file_options ? stored.earlier_readings : readingsIn(columns),
      earlier_nines: stored.file_options
        ? stored.earlier_nines
        : columns.filter((column) => column.inferred && column.null_tokens?.some(isNines)).map(({ name }) => name),
      part_of,
      declaration,
    }
  } catch (cause) {
    throw errorOf('invalid-lake', 'ingest.settings-unusable', { path, cause: describeError(cause) }, { cause })
  }
}

/** Takes in the columns that another ingest saved meanwhile. A declared type widens as the Parquets' does. */
function mergedColumns(ours: readonly SchemaColumn[], theirs: readonly SchemaColumn[]): SchemaColumn[] {
  const widened = ours.map((column) => {
    const other = theirs.find(({ name }) => name === column.name)
    const type = widen(storedTypeOf(column), storedTypeOf(other ?? column))
    if (column.inferred || type === storedTypeOf(column)) return column
    return { ...column, stored_as: undefined, null_tokens: undefined, ...columnOfType(type), ...decimalParts(type) }
  })
  const added = theirs.filter(({ name }) => !ours.some((column) => column.name === name))
  return [...widened, ...added].map((column, order) => ({ ...column, order }))
}

/** Needs the dataset's lock. `before` is what the run loaded at its start, and `now` what is there under the lock. */
export function merged(settings: IngestSettings, before?: IngestSettings, now?: IngestSettings): IngestSettings {
  for (const [key, path] of Object.entries(settings.files)) {
    if ([path, before?.files[key], undefined].includes(now?.files[key])) continue
    throw errorOf('conflict', 'ingest.same-name-meanwhile', { path })
  }
  const isUntouched = !now || isDeepStrictEqual(now.columns, before?.columns)
  return {
    ...settings,
    columns: isUntouched ? settings.columns : mergedColumns(settings.columns, now.columns),
    files: { ...now?.files, ...settings.files },
    copies: { ...now?.copies, ...settings.copies },
    keeps_repeats: settings.keeps_repeats ?? now?.keeps_repeats,
    file_options: new Map([...(now?.file_options ?? []), ...settings.file_options]),
  }
}

export function settingsText(settings: IngestSettings): string {
  const columns = settings.columns.map(
    ({ examples, reason, reasonMessage, ambiguity, ambiguityMessage, ...kept }) => kept,
  )
  const file_options = Object.fromEntries(settings.file_options)
  return `${JSON.stringify({ format_version: FORMAT_VERSION, ...settings, columns, file_options }, null, 2)}\n`
}
