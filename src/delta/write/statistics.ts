// A data file's statistics for the log, from its footer. Readers skip files by them, so a doubtful bound is left out.
import { isUtf8 } from 'node:buffer'
import type { Footer } from '../../columnar/footer-reader.js'
import type { ChunkStatistics } from '../../columnar/parquet-types.js'
import { sumOf } from '../../platform/collections.js'
import { compareText } from '../../platform/folders.js'
import { type DeltaField, type DeltaType, decimalOf, fieldNamed, isInteger } from '../schema.js'

type Side = 'min' | 'max'

const MOST_COLUMNS = 32
const KEPT_CHARACTERS = 32
/** Some readers pass a decimal bound through a double. */
const EXACT_IN_A_DOUBLE = 10n ** 15n
const LAST_CODE_POINT = 0x10ffff

function integerOf(bytes: Buffer): bigint {
  if (bytes.length === 4) return BigInt(bytes.readInt32LE())
  if (bytes.length === 8) return bytes.readBigInt64LE()
  return BigInt.asIntN(8 * bytes.length, BigInt(`0x${bytes.toString('hex')}`))
}

const extreme = <Value>(values: Value[], side: Side, order: (a: Value, b: Value) => number): Value =>
  values.sort(order).at(side === 'min' ? 0 : -1) as Value

/** A start of the text is below it, and one with its last character raised is above. */
function textBound(bytes: Buffer, side: Side): string | undefined {
  const characters = [...bytes.toString()]
  const kept = characters.slice(0, KEPT_CHARACTERS)
  if (!isUtf8(bytes) && (characters.length <= KEPT_CHARACTERS || kept.includes('\ufffd'))) return undefined
  if (side === 'min' || characters.length <= KEPT_CHARACTERS) return JSON.stringify(kept.join(''))
  const at = kept.findLastIndex((character) => character.codePointAt(0) !== LAST_CODE_POINT)
  const next = (kept[at]?.codePointAt(0) ?? 0) + 1
  const raised = String.fromCodePoint(next === 0xd800 ? 0xe000 : next)
  return at < 0 ? undefined : JSON.stringify(kept.slice(0, at).join('') + raised)
}

function decimalBound(units: bigint, scale: number): string | undefined {
  const size = units < 0n ? -units : units
  if (size >= EXACT_IN_A_DOUBLE) return undefined
  const digits = String(size).padStart(scale + 1, '0')
  return `${units < 0n ? '-' : ''}${scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits}`
}

/** Readers expect milliseconds, so the bound is rounded outwards. */
function timeBound(count: bigint, type: DeltaType, side: Side): string | undefined {
  const excess = ((count % 1000n) + 1000n) % 1000n
  const ms = type === 'date' ? count * 86_400_000n : (count - excess) / 1000n + BigInt(side === 'max' && excess > 0n)
  const iso = new Date(Number(ms)).toJSON() ?? ''
  if (!/^(?!0000)\d{4}-/.test(iso)) return undefined
  return JSON.stringify(type === 'date' ? iso.slice(0, 10) : type === 'timestamp' ? iso : iso.slice(0, -1))
}

/** As JSON text, since a number would round it. */
function boundOf(type: DeltaType, chunks: readonly ChunkStatistics[], side: Side): string | undefined {
  const stored = chunks.flatMap((chunk) => chunk[side] ?? [])
  if (stored.length === 0 || stored.length < chunks.length || type === 'binary' || type === 'boolean') return undefined
  if (type === 'string') return textBound(Buffer.from(extreme(stored, side, compareText), 'latin1'), side)
  const bounds = stored.map((bound) => Buffer.from(bound, 'latin1'))
  if (type === 'float' || type === 'double') {
    // DuckDB gives no bounds to a chunk that has a NaN.
    const numbers = bounds.map((bytes) => (type === 'float' ? bytes.readFloatLE() : bytes.readDoubleLE()))
    const bound = extreme(numbers, side, (a, b) => a - b)
    if (!numbers.every(Number.isFinite)) return undefined
    return bound === 0 ? (side === 'min' ? '-0.0' : '0.0') : String(bound).replace(/^-?\d+$/, '$&.0')
  }
  const integer = extreme(bounds.map(integerOf), side, (a, b) => Number(a - b))
  const decimal = decimalOf(type)
  if (decimal) return decimalBound(integer, decimal.scale)
  return isInteger(type) ? String(integer) : timeBound(integer, type, side)
}

export function statisticsOf(footer: Footer, fields: readonly DeltaField[]): string {
  const groups = footer.rowGroups().filter(({ rows }) => rows > 0)
  const found = { minValues: [] as string[], maxValues: [] as string[], nullCount: [] as string[] }
  let leaf = 0
  for (const { name, leaves = 1 } of footer.columns.slice(0, MOST_COLUMNS)) {
    const chunks = groups.map(({ rows, chunks: all }) => ({ rows, exact: false, ...all[leaf]?.statistics }))
    leaf += leaves
    const type = fieldNamed(fields, name)?.type
    if (typeof type !== 'string') continue
    const label = JSON.stringify(name)
    if (chunks.every(({ nulls }) => nulls !== undefined))
      found.nullCount.push(`${label}:${sumOf(chunks, ({ nulls = 0 }) => nulls)}`)
    const filled = chunks.filter(({ rows, nulls }) => nulls !== rows)
    const [min, max] = [boundOf(type, filled, 'min'), boundOf(type, filled, 'max')]
    if (min === undefined || max === undefined) continue
    found.minValues.push(`${label}:${min}`)
    found.maxValues.push(`${label}:${max}`)
  }
  const parts = Object.entries(found).map(([key, pairs]) => `"${key}":{${pairs.join(',')}}`)
  return `{"numRecords":${footer.rows},${parts.join(',')}}`
}
