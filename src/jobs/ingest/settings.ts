// What `ingest` remembers of a dataset, in its `.ingest.json`.

import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { readCommittedText, SETTINGS_FILE } from '../../lake/index.js'
import { describeError, errorOf } from '../../platform/index.js'
import {
  columnOfType,
  decimalParts,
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

export interface IngestSettings {
  readonly columns: readonly SchemaColumn[]
  readonly partition_by: readonly PartitionKey[]
  readonly read: ReadOptions
  /** The options that the types were last inferred under. */
  readonly decimal_mark?: string
  readonly date_order?: string
  /** Rows carry the name of their sheet or member. */
  readonly table_column: boolean
  /** For each key, the path of its file from the lake's folder. */
  readonly files: Readonly<Record<string, string>>
}

export function loadSettings(datasetDir: string): IngestSettings | undefined {
  const path = join(datasetDir, SETTINGS_FILE)
  const text = readCommittedText(datasetDir, SETTINGS_FILE)
  if (text === undefined) return undefined
  try {
    const stored = JSON.parse(text.trimStart())
    if (stored.format_version !== FORMAT_VERSION)
      throw errorOf('invalid-lake', 'ingest.settings-version', { version: FORMAT_VERSION })
    const { partition_by = [], read = {}, table_column = false, decimal_mark, date_order, files = {} } = stored
    const columns = stored.columns.length > 0 ? parseTableSchema(stored, SETTINGS_FILE).columns : []
    return { columns, partition_by, read, table_column, decimal_mark, date_order, files }
  } catch (cause) {
    throw errorOf('invalid-lake', 'ingest.settings-unusable', { path, cause: describeError(cause) }, { cause })
  }
}

/** Takes in the columns that another ingest saved meanwhile. Where the two differ, the type widens as the Parquets' does. */
function merged(ours: readonly SchemaColumn[], theirs: readonly SchemaColumn[]): SchemaColumn[] {
  const widened = ours.map((column) => {
    const other = theirs.find(({ name }) => name === column.name)
    const type = widen(storedTypeOf(column), storedTypeOf(other ?? column))
    if (type === storedTypeOf(column)) return column
    return { ...column, stored_as: undefined, null_tokens: undefined, ...columnOfType(type), ...decimalParts(type) }
  })
  const added = theirs.filter(({ name }) => !ours.some((column) => column.name === name))
  return [...widened, ...added].map((column, order) => ({ ...column, order }))
}

/** Needs the dataset's lock. `before` is what the run loaded at its start, and `now` what is there under the lock. */
export function settingsText(settings: IngestSettings, before?: IngestSettings, now?: IngestSettings): string {
  for (const [key, path] of Object.entries(settings.files)) {
    if ([path, before?.files[key], undefined].includes(now?.files[key])) continue
    throw errorOf('conflict', 'ingest.same-name-meanwhile', { path })
  }
  const isUntouched = !now || isDeepStrictEqual(now.columns, before?.columns)
  const columns = (isUntouched ? settings.columns : merged(settings.columns, now.columns)).map(
    ({ examples, reason, reasonMessage, ambiguity, ambiguityMessage, ...kept }) => kept,
  )
  const files = { ...now?.files, ...settings.files }
  return `${JSON.stringify({ format_version: FORMAT_VERSION, ...settings, columns, files }, null, 2)}\n`
}
