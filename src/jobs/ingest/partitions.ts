import type { DatasetDescriptor } from '../../lake/descriptor.js'
import { isPartitionKey } from '../../lake/layout.js'
import { LagoaError } from '../../platform/errors.js'
import { suggestName } from '../../platform/suggest.js'
import type { SchemaColumn } from '../../tables/schema/table-schema.js'
import { evidenceFor } from './dataset-columns.js'
import type { ProfiledTable } from './profile-tables.js'
import type { PartitionKey } from './settings.js'

const KEY_TYPES = {
  TEXT: 'varchar',
  BIGINT: 'int',
  INTEGER: 'int',
  DATE: 'date',
  BOOLEAN: 'boolean',
  TIMESTAMP: 'date',
} as const

/** A column whose values can name folders is itself the key. Any other is kept, and gives its slug or its day. */
export function partitionKeyOf(
  name: string,
  columns: readonly SchemaColumn[],
  tables: readonly ProfiledTable[],
): PartitionKey {
  const names = columns.map((column) => column.name)
  const column = columns.find((each) => each.name === name)
  if (!column)
    throw new LagoaError(`There is no column ${name} to partition by.`, {
      code: 'usage',
      hint: suggestName(name, names),
    })
  const { target_type } = column
  if (
    target_type === 'DOUBLE' ||
    target_type === 'DECIMAL' ||
    column.stored_as === 'binary' ||
    column.stored_as === 'time'
  ) {
    const hint = 'Choose a column with few distinct values: text, whole numbers, dates or yes and no.'
    throw new LagoaError(`The column ${name} is ${column.stored_as ?? target_type}, which cannot name folders.`, {
      code: 'usage',
      hint,
    })
  }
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
  const spell = (keys: readonly string[]): string => keys.join(', ') || 'nothing'
  const theirs = descriptor?.partitionKeys ?? held.map(({ key }) => key)
  const columns = held.map(({ column }) => column)
  const isOurs = spell(theirs) === spell(held.map(({ key }) => key))
  if (isOurs && spell(asked ?? columns) === spell(columns)) return
  const message = isOurs
    ? `${name} is partitioned by ${spell(columns)}, not by ${spell(asked ?? [])}.`
    : `${name} is partitioned by ${spell(theirs)}, and ingest did not make it.`
  throw new LagoaError(message, {
    code: 'conflict',
    hint: 'Choose another dataset with --to, or start this one over with --replace.',
  })
}

/** A dataset whose first values could name folders may later meet one that cannot. */
export function checkFolderNames(keys: readonly PartitionKey[], tables: readonly ProfiledTable[]): void {
  for (const { column } of keys.filter(
    ({ column, key, type }) => type === 'varchar' && !key.includes(`${column}_slug`),
  )) {
    const table = tables.find(({ columns }) => columns.get(column)?.profile.unfitForFolder)
    if (!table) continue
    throw new LagoaError(
      `${table.label} has a value of ${column} that cannot name a folder, as the dataset's earlier values could.`,
      {
        code: 'conflict',
        hint: `Ingest all its files again with --replace --partition-by ${column}, which then partitions by a slug.`,
      },
    )
  }
}
