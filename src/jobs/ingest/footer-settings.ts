// A dataset's settings without its paths, in the footers, for a copy that has no `.ingest.json`.

import { DatasetDescriptor, type Holding, LagoaKey, readHoldings, type StoredFile } from '../../lake/index.js'
import { loadSchema } from '../../lake/write/index.js'
import { columnOfType, decimalParts, readFooter, type SchemaColumn, storedTypeOf } from '../../tables/index.js'
import { TABLE_COLUMN } from './hints.js'
import type { FileOptions, IngestSettings, PartitionKey } from './settings-types.js'

/** As `.ingest.json` has them. */
export type StoredSettings = Partial<Omit<IngestSettings, 'file_options'>> & {
  readonly file_options?: Readonly<Record<string, FileOptions>>
}

type Recorded = StoredSettings & { readonly own?: FileOptions }

const KEY_COLUMNS = { varchar: 'TEXT', int: 'BIGINT', date: 'DATE', boolean: 'BOOLEAN' } as const

export const withoutRemarks = (columns: readonly SchemaColumn[]): SchemaColumn[] =>
  columns.map(({ examples, reason, reasonMessage, ambiguity, ambiguityMessage, ...kept }) => kept)

/** `own` are the options of the file whose footers get it. */
export function footerSettings(settings: IngestSettings, own: FileOptions | undefined): string {
  const { files, copies, file_options, lacks_options, ...shared } = settings
  return JSON.stringify({ ...shared, columns: withoutRemarks(shared.columns), own } satisfies Recorded)
}

function recordedIn({ file }: Holding): Recorded | undefined {
  const text = readFooter(file.location).keyValues.get(LagoaKey.settings)
  return text === undefined ? undefined : JSON.parse(text)
}

/** The way back from `partitionKeyOf`. Undefined for keys that it cannot have made. */
function partitionsOf(
  { partitionTypes, partitionSource }: DatasetDescriptor,
  stored: readonly string[],
): PartitionKey[] | undefined {
  const keys = Object.entries(partitionTypes).map(([key, type]) => {
    const stem = key.replace(/(_slug|_day)?(_key)*$/, '')
    const column = [stem, stem.replace(/^by_/, '')].find((name) => stored.includes(name)) ?? key
    return { column, key, type } as PartitionKey
  })
  return keys.every(({ type }) => partitionSource === 'rows' && type in KEY_COLUMNS) ? keys : undefined
}

/** Only a declaration gives a type to a column of a file that has none of its own. */
const isDeclared = (files: readonly StoredFile[], name: string): boolean =>
  files.some(({ readings, headers }) => readings?.[name]?.type && headers.flat().every(({ type }) => !type))

/** Undefined unless `ingest` made the dataset. The latest run's record counts, as far as the stored columns bear it out. */
export function settingsInFooters(dir: string): StoredSettings | undefined {
  const descriptor = DatasetDescriptor.load(dir)
  if (!descriptor || descriptor.contractId !== descriptor.datasetId) return undefined
  const { all, files } = readHoldings(dir)
  if (files.length === 0 || files.some(({ kind }) => kind === 'raw')) return undefined
  const records = Array.from(new Map(all.map((each) => [each.rawKey, each])), ([key, each]) => ({
    key,
    recorded: recordedIn(each),
  }))
  const [latest] = records
    .flatMap(({ recorded }) => recorded ?? [])
    .sort((a, b) => (b.changed_at ?? 0) - (a.changed_at ?? 0))
  const types = new Map(
    (loadSchema(dir) ?? files.flatMap(({ columns }) => columns)).map(({ name, type }) => [name, type]),
  )
  const hasTableColumn = latest?.table_column || (types.has(TABLE_COLUMN) && !latest?.columns?.some(isTableColumn))
  if (hasTableColumn) types.delete(TABLE_COLUMN)
  const isAsRecorded = String(latest?.partition_by?.map(({ key }) => key)) === String(descriptor.partitionKeys)
  const partition_by = isAsRecorded ? latest?.partition_by : partitionsOf(descriptor, [...types.keys()])
  if (!partition_by) return undefined

  const folders = new Map(partition_by.flatMap(({ column, key, type }) => (column === key ? [[key, type]] : [])))
  const recorded = new Map(latest?.columns?.map((column) => [column.name, column]))
  const names = [...new Set([...recorded.keys(), ...types.keys(), ...folders.keys()])]
  const columns = names.flatMap((name): SchemaColumn | [] => {
    const [column, type, folder] = [recorded.get(name), types.get(name), folders.get(name)]
    const found = { name, header: column?.header, inferred: column ? column.inferred : !isDeclared(files, name) }
    if (folder) return column ?? { ...found, target_type: KEY_COLUMNS[folder] }
    if (!type) return []
    return column && storedTypeOf(column) === type ? column : { ...found, ...columnOfType(type), ...decimalParts(type) }
  })
  const { own: _, ...settings } = latest ?? {}
  return {
    ...{ ...settings, partition_by, table_column: hasTableColumn, lacks_options: latest ? undefined : true },
    columns: columns.map((column, order) => ({ ...column, order })),
    file_options: Object.fromEntries(
      records.flatMap(({ key, recorded }) => (recorded?.own ? [[key, recorded.own]] : [])),
    ),
  }
}

const isTableColumn = ({ name }: SchemaColumn): boolean => name === TABLE_COLUMN
