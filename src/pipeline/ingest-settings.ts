// What `ingest` remembers of a dataset, in its `.ingest.json`.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ReadOptions } from '../formats/read-options.js'
import { STAGING_FOLDER } from '../lake/layout.js'
import { LagoaError, messageOf } from '../platform/errors.js'
import { writeFileAtomic } from '../platform/publish.js'
import type { SchemaColumn } from '../schema/table-schema.js'
import { parseTableSchema } from '../schema/user-contract.js'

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

export async function saveSettings(datasetDir: string, settings: IngestSettings): Promise<void> {
  const columns = settings.columns.map(({ examples: _, reason: __, ambiguity: ___, ...kept }) => kept)
  const text = `${JSON.stringify({ format_version: FORMAT_VERSION, ...settings, columns }, null, 2)}\n`
  const path = join(datasetDir, SETTINGS_FILE)
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text)
    await writeFileAtomic(path, text, join(datasetDir, STAGING_FOLDER))
}
