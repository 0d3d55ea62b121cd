// Reads and writes a dataset's `.ingest.json`.

import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { readCommittedText, readHoldings, SETTINGS_FILE } from '../../lake/index.js'
import { loadSchema } from '../../lake/write/index.js'
import { describeError, errorOf, tryOr } from '../../platform/index.js'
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
import { type StoredSettings, settingsInFooters, withoutRemarks } from './footer-settings.js'
import type { FileOptions, IngestSettings } from './settings-types.js'

const FORMAT_VERSION = 1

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

/** One that a pull has left has no columns: the footers then tell all but what only this lake knows. */
function storedIn(datasetDir: string, text: string | undefined): StoredSettings | undefined {
  const own = text === undefined ? undefined : JSON.parse(text.trimStart())
  if (own !== undefined && own.format_version !== FORMAT_VERSION)
    throw errorOf('invalid-lake', 'ingest.settings-version', { version: FORMAT_VERSION })
  if (own?.columns) return own
  const found = settingsInFooters(datasetDir)
  if (!found || !own) return found
  const [read, file_options] = [
    { ...own.read, ...found.read },
    { ...own.file_options, ...found.file_options },
  ]
  return { ...own, ...found, read, file_options, lacks_options: undefined }
}

/** What still holds of `.ingest.json` once only these keys have the rows that this lake gave them. */
export function settingsAfterPull(datasetDir: string, staying: ReadonlySet<string>): string | undefined {
  const saved = readCommittedText(datasetDir, SETTINGS_FILE) && tryOr(undefined, () => loadSettings(datasetDir))
  if (!saved || staying.size === 0) return undefined
  const { columns, partition_by, table_column, files, file_options, ...rest } = saved
  const only = <Value>(entries: Iterable<[string, Value]>): Record<string, Value> =>
    Object.fromEntries([...entries].filter(([key]) => staying.has(key)))
  const kept = { ...rest, files: only(Object.entries(files)), file_options: only(file_options) }
  return `${JSON.stringify({ format_version: FORMAT_VERSION, ...kept }, null, 2)}\n`
}

export function loadSettings(datasetDir: string): IngestSettings | undefined {
  const path = join(datasetDir, SETTINGS_FILE)
  const text = readCommittedText(datasetDir, SETTINGS_FILE)
  try {
    const stored = storedIn(datasetDir, text)
    if (!stored) return undefined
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
      changed_at,
      lacks_options,
    } = stored
    const columns = stored.columns?.length ? parseTableSchema(stored, SETTINGS_FILE).columns : []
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
      changed_at,
      lacks_options,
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
  const columns = withoutRemarks(settings.columns)
  const file_options = Object.fromEntries(settings.file_options)
  return `${JSON.stringify({ format_version: FORMAT_VERSION, ...settings, columns, file_options, lacks_options: undefined }, null, 2)}\n`
}
