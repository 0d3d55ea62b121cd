// What `ingest` remembers of a dataset, in its `.ingest.json`.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { decimalParts } from '../columnar/types.js'
import type { ReadOptions } from '../formats/read-options.js'
import { STAGING_FOLDER } from '../lake/layout.js'
import { LagoaError, messageOf } from '../platform/errors.js'
import { writeFileAtomic } from '../platform/publish.js'
import type { SchemaColumn } from '../schema/table-schema.js'
import { columnOfType, parseTableSchema, storedTypeOf } from '../schema/user-contract.js'
import { widen } from '../schema/widen.js'

export const SETTINGS_FILE = '.ingest.json'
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
}

export function loadSettings(datasetDir: string): IngestSettings | undefined {
  const path = join(datasetDir, SETTINGS_FILE)
  if (!existsSync(path)) return undefined
  try {
    const stored = JSON.parse(readFileSync(path, 'utf8').trimStart())
    if (stored.format_version !== FORMAT_VERSION) throw new Error(`its format_version is not ${FORMAT_VERSION}`)
    const { partition_by = [], read = {}, table_column = false, decimal_mark, date_order } = stored
    return {
      columns: stored.columns.length > 0 ? parseTableSchema(stored, SETTINGS_FILE).columns : [],
      partition_by,
      read,
      table_column,
      decimal_mark,
      date_order,
    }
  } catch (cause) {
    const hint = 'Correct it, or start the dataset over with --replace.'
    throw new LagoaError(`${path} cannot be used: ${messageOf(cause)}`, { code: 'invalid-lake', hint, cause })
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

/** Needs the dataset's lock. `before` is what the run loaded at its start. */
export function saveSettings(
  datasetDir: string,
  settings: IngestSettings,
  before: IngestSettings | undefined,
): Promise<void> {
  const now = loadSettings(datasetDir)
  const isUntouched = !now || isDeepStrictEqual(now.columns, before?.columns)
  return writeSettings(
    datasetDir,
    isUntouched ? settings : { ...settings, columns: merged(settings.columns, now.columns) },
  )
}

async function writeSettings(datasetDir: string, settings: IngestSettings): Promise<void> {
  const columns = settings.columns.map(({ examples: _, reason: __, ambiguity: ___, ...kept }) => kept)
  const text = `${JSON.stringify({ format_version: FORMAT_VERSION, ...settings, columns }, null, 2)}\n`
  const path = join(datasetDir, SETTINGS_FILE)
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text)
    await writeFileAtomic(path, text, join(datasetDir, STAGING_FOLDER))
}
