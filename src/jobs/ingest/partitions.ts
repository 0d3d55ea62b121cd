import { type DatasetDescriptor, isPartitionKey, type ProfiledTable } from '../../lake/index.js'
import { errorOf, LagoaError, type Message, msg, namesIn, suggest } from '../../platform/index.js'
import { normalizeHeader, type SchemaColumn } from '../../tables/index.js'
import { evidenceFor } from './column-types.js'
import type { PartitionKey } from './settings-types.js'

const KEY_TYPES = {
  TEXT: 'varchar',
  BIGINT: 'int',
  INTEGER: 'int',
  DATE: 'date',
  BOOLEAN: 'boolean',
  TIMESTAMP: 'date',
} as const

/** Only the columns tell whether `a b` is one name or two. */
export function columnsIn(typed: readonly string[], columns: readonly SchemaColumn[]): string[] {
  const isColumn = (text: string): boolean => columns.some(({ name }) => name === normalizeHeader(text))
  return [...new Set(typed.flatMap((text) => namesIn(text, isColumn)).map(normalizeHeader))]
}

/** Every column that they could turn out to name. */
export const candidatesIn = (typed: readonly string[]): string[] =>
  typed.flatMap((text) => [text, ...text.split(/\s+/)]).map(normalizeHeader)

/** A column whose values can name folders is itself the key. Any other is kept, and gives its slug or its day. */
export function partitionKeyOf(
  name: string,
  columns: readonly SchemaColumn[],
  tables: readonly ProfiledTable[],
): PartitionKey {
  const names = columns.map((column) => column.name)
  const column = columns.find((each) => each.name === name)
  if (!column) throw errorOf('usage', 'ingest.no-partition-column', { column: name }, suggest(name, names))
  const { target_type } = column
  if (
    target_type === 'DOUBLE' ||
    target_type === 'DECIMAL' ||
    column.stored_as === 'binary' ||
    column.stored_as === 'time'
  )
    throw errorOf('usage', 'ingest.unfit-partition-type', { column: name, type: column.stored_as ?? target_type })
  const type = KEY_TYPES[target_type]
  const needsSlug = target_type === 'TEXT' && evidenceFor(name, tables).some(({ profile }) => profile.unfitForFolder)
  if (isPartitionKey(name) && !needsSlug && target_type !== 'TIMESTAMP') return { column: name, key: name, type }
  let key = `${isPartitionKey(name) ? '' : 'by_'}${name}${target_type === 'TEXT' ? '_slug' : target_type === 'TIMESTAMP' ? '_day' : ''}`
  while (names.includes(key)) key += '_key'
  return { column: name, key, type }
}

/** Throws unless a run that asks for these columns, or for none, can write among what the dataset holds. */
export function checkPartitions(
  name: string,
  asked: readonly string[] | undefined,
  held: readonly PartitionKey[],
  descriptor: DatasetDescriptor | undefined,
): void {
  const shown = (keys: readonly string[]): readonly string[] | Message =>
    keys.length > 0 ? keys : msg('ingest.no-partitions')
  const theirs = descriptor?.partitionKeys ?? held.map(({ key }) => key)
  const columns = held.map(({ column }) => column)
  const isOurs = String(theirs) === String(held.map(({ key }) => key))
  if (isOurs && String(asked ?? columns) === String(columns)) return
  const message = isOurs
    ? msg('ingest.other-partitions', { dataset: name, held: shown(columns), asked: shown(asked ?? []) })
    : msg('ingest.foreign-partitions', { dataset: name, held: shown(theirs) })
  throw new LagoaError(message, { code: 'conflict', hint: msg('ingest.other-dataset-or-replace') })
}

/** A dataset whose first values could name folders may later meet one that cannot. */
export function checkFolderNames(keys: readonly PartitionKey[], tables: readonly ProfiledTable[]): void {
  for (const { column } of keys.filter(
    ({ column, key, type }) => type === 'varchar' && !key.includes(`${column}_slug`),
  )) {
    const table = tables.find(({ columns }) => columns.get(column)?.profile.unfitForFolder)
    if (!table) continue
    throw errorOf('conflict', 'ingest.unfit-partition-value', { label: table.label, column })
  }
}
