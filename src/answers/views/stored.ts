// What a dataset's footers tell a view: its columns, and the periods and states that it holds.
import { partitionIn, provenanceOf, type ReadableDataset, readCommittedText, SCHEMA_FILE } from '../../lake/index.js'
import { tryOr } from '../../platform/index.js'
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
  readonly isPreliminary: boolean
  readonly rows: number
}

export function heldIn({ parquets, locations }: ReadableDataset): Held[] {
  return parquets.flatMap((path, at) =>
    provenanceOf(readFooter(locations[at] as string)).origins.map(({ key, member, rows }) => {
      const place = String(member?.uf ?? /(?:^|\/)uf=(\w\w)\//.exec(path)?.[1] ?? 'br').toUpperCase()
      return {
        ...periodOf(path),
        uf: place === 'BR' ? undefined : place,
        isPreliminary: key.includes('-preliminar_'),
        rows,
      }
    }),
  )
}
