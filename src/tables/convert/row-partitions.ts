// Splits the kernel's table by the values of its partition columns.

import { type Address, CAST_FAILED, type Kernel } from '../columnar/kernel.js'
import type { ValueRule } from '../columnar/kernel-rule.js'
import { normalizeHeader } from '../columnar/names.js'

export interface RowPartition {
  /** One for each partition column. */
  readonly values: readonly (string | boolean | null)[]
  readonly rows: number[]
}

export interface KeyColumn {
  readonly column: Address
  readonly rule: Address
  readonly type: ValueRule['type']
  /** The column is stored too, so its folder need only be near its value. */
  readonly derived?: boolean
  readonly onFailure: (row: number) => void
}

const DAY_MS = 86_400_000

const LONGEST_SLUG = 80

/** `São Paulo` gives `sao-paulo`. Values that share a slug share a folder. */
function slugOf(text: string): string {
  const slug = normalizeHeader(text).slice(0, LONGEST_SLUG).replaceAll('_', '-')
  return slug === '' || slug === 'null' ? `-${slug}` : slug
}

function partitionValue(value: Buffer, { type, derived }: KeyColumn): string | boolean {
  if (type === 'text') return derived ? slugOf(value.toString()) : value.toString()
  if (type.startsWith('timestamp'))
    return new Date(Math.floor(Number(value.readBigInt64LE() / 1000n))).toISOString().slice(0, 10)
  if (type === 'boolean') return value[0] === 1
  if (type === 'double') return String(value.readDoubleLE())
  if (type === 'date') return new Date(value.readInt32LE() * DAY_MS).toISOString().slice(0, 10)
  return String(value.length === 4 ? value.readInt32LE() : value.readBigInt64LE())
}

function valueReader(kernel: Kernel, key: KeyColumn): (row: number) => string | boolean | null {
  const { wasm } = kernel
  // Equal raw values share an address for as long as the column has a dictionary.
  const known = new Map<Address, string | boolean | null | typeof CAST_FAILED>()
  const cast = (row: number): string | boolean | null | typeof CAST_FAILED => {
    const length = wasm.castCell(key.column, row, key.rule)
    if (length <= 0) return length === CAST_FAILED ? CAST_FAILED : null
    return partitionValue(kernel.bytes.subarray(wasm.page.value, wasm.page.value + length), key)
  }
  return (row) => {
    const address = wasm.cellStart(key.column, row)
    let value = known.get(address)
    if (value === undefined) {
      value = kernel.scoped(() => cast(row))
      known.set(address, value)
    }
    if (value !== CAST_FAILED) return value
    key.onFailure(row)
    return null
  }
}

/** Splits the listed rows, or all of them. */
export function rowPartitions(
  kernel: Kernel,
  keys: readonly KeyColumn[],
  listed: readonly number[] | undefined,
): RowPartition[] {
  const readers = keys.map((key) => valueReader(kernel, key))
  const partitions = new Map<string, RowPartition>()
  for (let at = 0, rows = listed?.length ?? kernel.wasm.rows.value; at < rows; at++) {
    const row = listed?.[at] ?? at
    const values = readers.map((read) => read(row))
    const identity = values.join('\0')
    const partition = partitions.get(identity) ?? { values, rows: [] }
    partitions.set(identity, partition)
    partition.rows.push(row)
  }
  return [...partitions.values()]
}
