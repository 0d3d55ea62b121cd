// What a dataset's footers tell a view: its columns, and the periods and states that it holds.

import { posix } from 'node:path'
import { partitionIn, provenanceOf, type ReadableDataset, readCommittedText, SCHEMA_FILE } from '../../lake/index.js'
import { tryOr } from '../../platform/index.js'
import type { ViewPart } from '../../sources/index.js'
import { readFooter, type StoredColumn } from '../../tables/index.js'

export interface StoredColumns {
  /** By name in lower case, partitions included. A column that the files disagree on is text. */
  readonly types: ReadonlyMap<string, string>
  /** Every file has them all. */
  readonly isUniform: boolean
}

const signatureOf = (columns: readonly StoredColumn[]): string => String(columns.map(({ name, type }) => [name, type]))

export function storedColumns({ dir, locations, descriptor }: ReadableDataset): StoredColumns {
  const columnsAt = (path: string | undefined): readonly StoredColumn[] => (path ? readFooter(path).columns : [])
  const schema = tryOr([], () => JSON.parse(readCommittedText(dir, SCHEMA_FILE) ?? '').columns)
  const isUniform = [locations[0], locations.at(-1)].every(
    (path) => signatureOf(columnsAt(path)) === signatureOf(schema),
  )
  const types = new Map<string, string>()
  for (const { name, type = 'text' } of isUniform ? (schema as StoredColumn[]) : locations.flatMap(columnsAt))
    types.set(name.toLowerCase(), (types.get(name.toLowerCase()) ?? type) === type ? type : 'text')
  for (const [key, type] of Object.entries(descriptor.partitionTypes))
    types.set(key, type === 'varchar' ? 'text' : type)
  return { types, isUniform }
}

export interface Period {
  readonly year: number
  /** From 1. Zero in a dataset that has no months. */
  readonly month: number
}

export function periodOf(parquet: string): Period {
  const { ano, mes } = partitionIn(parquet.slice(0, Math.max(0, parquet.lastIndexOf('/'))))
  return { year: Number(ano) || 0, month: Number(mes) || 0 }
}

/** The rows of one raw file. */
export interface Held extends Period {
  /** In upper case. Undefined for a file of the whole country. */
  readonly uf: string | undefined
  readonly quarter?: number
  readonly isPreliminary: boolean
  readonly rows: number
}

export function heldIn({ parquets, locations }: ReadableDataset, regions?: ViewPart['regions']): Held[] {
  return parquets.flatMap((path, at) =>
    provenanceOf(readFooter(locations[at] as string)).origins.flatMap(({ key, member, rows }) => {
      const [, folder = 'br'] = (regions ? /(?:^|\/)regiao=([a-z]+)\// : /(?:^|\/)uf=(\w\w)\//).exec(path) ?? []
      return (regions?.get(folder) ?? [String(member?.uf ?? folder)]).map((place, at) => ({
        ...periodOf(path),
        quarter: Number(partitionIn(posix.dirname(path)).trimestre) || undefined,
        uf: /^br$/i.test(place) ? undefined : place.toUpperCase(),
        isPreliminary: key.includes('-preliminar_'),
        rows: at === 0 ? rows : 0,
      }))
    }),
  )
}

/** `isIdle` where it gives no row, and keeps one file only for its columns. */
export type Narrowed = ReadableDataset & { readonly isIdle?: boolean }

export function narrowed(dataset: ReadableDataset, isKept: (path: string, location: string) => boolean): Narrowed {
  const kept = [...dataset.parquets.keys()].filter((at) =>
    isKept(dataset.parquets[at] as string, dataset.locations[at] as string),
  )
  if (kept.length === dataset.parquets.length || !storedColumns(dataset).isUniform) return dataset
  const pick = (all: readonly string[]): string[] => (kept.length > 0 ? kept : [0]).map((at) => all[at] as string)
  return {
    ...dataset,
    parquets: pick(dataset.parquets),
    locations: pick(dataset.locations),
    glob: undefined,
    isIdle: kept.length === 0,
  }
}
