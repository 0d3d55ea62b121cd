// The data files of a write: the source's rows, together with those that stay in the files that it replaces.

import { errorOf } from '../../../platform/index.js'
import { quoteIdentifier, quoteLiteral } from '../../../tables/index.js'
import { isChecked } from '../paths.js'
import { type DataFile, type Layout, partitionOf, scanSql } from '../scan.js'
import { type DeltaField, type DeltaType, sqlType, UPDATED_AT } from '../schema.js'
import type { Work } from '../work.js'
import { sameKey } from './compare.js'
import { DataFileWriter, type NewFile, type Piece, packed, partitionOfRows } from './data-files.js'
import type { TablePlan } from './plan.js'
import type { RowSource } from './source.js'

/** Which rows a merge moves. Each SQL gives keys, as `differences` has them. */
export interface Merge {
  /** From the source. Undefined where none are. */
  readonly wanted: string | undefined
  readonly wantsMost: boolean
  /** From the table. */
  readonly leaving: string
  readonly touched: readonly DataFile[]
  /** Rows stay that the source lacks, so that nothing vouched for their checksums. */
  readonly keepsUnmatched: boolean
}

interface Part extends Piece {
  readonly file?: DataFile
  readonly sql?: string
  readonly discard?: () => void
}

const USUAL_COMPRESSION = 3

export function writeRows(
  work: Work,
  { dir, source, plan }: { readonly dir: string; readonly source: RowSource; readonly plan: TablePlan },
  merge?: Merge,
): Promise<NewFile[]> {
  const { layout, keys } = plan
  const now = quoteLiteral(new Date().toISOString())
  const stamped = layout.fields.map(({ name, type }) =>
    name.toLowerCase() === UPDATED_AT
      ? `CAST(${now} AS ${sqlType(type)}) AS ${quoteIdentifier(name)}`
      : `t.${quoteIdentifier(name)}`,
  )
  const writer = new DataFileWriter(work, dir, layout)

  function start(parts: readonly [Part, ...Part[]]): Promise<void> {
    const files = parts.flatMap(({ file }) => file ?? [])
    const staying = `SELECT t.* FROM (${scanSql(layout, files)}) t
      ANTI JOIN (FROM (${merge?.leaving}) WHERE file IN (${files.map(({ id }) => id)})) d ON ${sameKey(keys)}`
    const sql = [...(files.length > 0 ? [staying] : []), ...parts.flatMap((part) => part.sql ?? [])].join(' UNION ALL ')
    const isSound = !merge?.keepsUnmatched || files.every(({ add }) => isChecked(add))
    return writer.start(sql, parts[0].partition, isSound, () => {
      for (const { discard } of parts) discard?.()
    })
  }

  return writer.collect(async () => {
    const parts: Part[] = (merge?.touched ?? []).map((file) => ({
      ...{ file, bytes: file.add.size },
      partition: partitionOf(file.add, layout.partitions),
    }))
    const filter = merge ? ` SEMI JOIN (${merge.wanted}) d ON ${sameKey(keys)}` : ''
    const segments = merge && !merge.wanted ? [] : source.segments(plan, merge?.wantsMost ? undefined : merge?.wanted)
    for await (const { sql, bytes, isFull, discard } of segments) {
      const part = {
        ...{ sql: `SELECT ${stamped} FROM (${sql}) t${filter}`, bytes: bytes / USUAL_COMPRESSION, discard },
        partition: await partitionOfRows(work, layout, sql),
      }
      if (isFull) await start([part])
      else parts.push(part)
    }
    for (const bin of packed(parts)) await start(bin)
  })
}

function holdsForbiddenNull(value: string, type: DeltaType, depth = 0): string[] {
  if (typeof type === 'string' || type.type !== 'array') return []
  const faults = [
    ...(type.containsNull ? [] : [`e${depth} IS NULL`]),
    ...holdsForbiddenNull(`e${depth}`, type.elementType, depth + 1),
  ]
  return faults.length > 0 ? [`len(list_filter(${value}, lambda e${depth}: ${faults.join(' OR ')})) > 0`] : []
}

/** A table of another writer may forbid nulls. */
export async function checkNulls(work: Work, layout: Layout, files: readonly NewFile[]): Promise<void> {
  const faultsOf = ({ name, type, nullable }: DeltaField): string[] => [
    ...(nullable === false ? [`${quoteIdentifier(name)} IS NULL`] : []),
    ...holdsForbiddenNull(quoteIdentifier(name), type),
  ]
  for (const field of layout.fields.filter((each) => faultsOf(each).length > 0)) {
    const rows = await work.count(`FROM (${scanSql(layout, files)}) WHERE ${faultsOf(field).join(' OR ')}`)
    if (rows === 0) continue
    throw errorOf('contract-violation', 'delta.null-forbidden', { column: field.name, rows })
  }
}
