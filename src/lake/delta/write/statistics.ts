// A data file's statistics for the log, from its footer. Readers skip files by them, so a doubt costs all its bounds.
import { isUtf8 } from 'node:buffer'
import { compareText } from '../../../platform/files/index.js'
import { sumOf } from '../../../platform/index.js'
import type { ChunkStatistics, Footer } from '../../../tables/index.js'
import { type DeltaField, type DeltaType, decimalOf, fieldNamed, isInteger } from '../schema.js'

type Side = 'min' | 'max'

const USUAL_COLUMNS = 32
const KEPT_CHARACTERS = 32
/** Some readers pass a decimal bound through a double. */
const DIGITS_IN_A_DOUBLE = 14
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

const sizeOf = (units: bigint): string => String(units < 0n ? -units : units)

// A widened bound can have one digit fewer than its value had.
const mayBeWidened = (bound = ''): boolean => bound.replace(/^[-0.]+|\./g, '').length >= DIGITS_IN_A_DOUBLE

/** A bound of many digits is moved outwards, further than a double can move it back. */
function decimalBound(
  exact: bigint,
  { precision, scale }: { precision: number; scale: number },
  side: Side,
): string | undefined {
  const step = 10n ** BigInt(Math.max(0, sizeOf(exact).length - DIGITS_IN_A_DOUBLE))
  const units = step === 1n ? exact : (exact / step + (side === 'min' ? -2n : 2n)) * step
  if (sizeOf(units).length > precision) return undefined
  const digits = sizeOf(units).padStart(scale + 1, '0')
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
  if (stored.length === 0 || stored.length < chunks.length) return undefined
  if (type === 'string') return textBound(Buffer.from(extreme(stored, side, compareText), 'latin1'), side)
  const bounds = stored.map((bound) => Buffer.from(bound, 'latin1'))
  if (type === 'boolean')
    return String(
      extreme(
        bounds.map(([byte]) => Boolean(byte)),
        side,
        (a, b) => Number(a) - Number(b),
      ),
    )
  if (type === 'float' || type === 'double') {
    // DuckDB gives no bounds to a chunk that has a NaN.
    const numbers = bounds.map((bytes) => (type === 'float' ? bytes.readFloatLE() : bytes.readDoubleLE()))
    const bound = extreme(numbers, side, (a, b) => a - b)
    if (!numbers.every(Number.isFinite)) return undefined
    return bound === 0 ? (side === 'min' ? '-0.0' : '0.0') : String(bound).replace(/^-?\d+$/, '$&.0')
  }
  const integer = extreme(bounds.map(integerOf), side, (a, b) => Number(a - b))
  const decimal = decimalOf(type)
  if (decimal) return decimalBound(integer, decimal, side)
  return isInteger(type) ? String(integer) : timeBound(integer, type, side)
}

/** deltalake's PyArrow reader takes a bound that is missing beside others for one that no value meets. */
export function statisticsOf(footer: Footer, fields: readonly DeltaField[], coversAll: boolean): string {
  const groups = footer.rowGroups().filter(({ rows }) => rows > 0)
  const found = { minValues: [] as string[], maxValues: [] as string[], nullCount: [] as string[] }
  let [leaf, isDoubtful, isWidened] = [0, false, false]
  for (const { name, leaves = 1 } of footer.columns.slice(0, coversAll ? undefined : USUAL_COLUMNS)) {
    const chunks = groups.map(({ rows, chunks: all }) => ({ rows, exact: false, ...all[leaf]?.statistics }))
    leaf += leaves
    const type = fieldNamed(fields, name)?.type
    if (typeof type !== 'string') continue
    const label = JSON.stringify(name)
    if (chunks.every(({ nulls }) => nulls !== undefined))
      found.nullCount.push(`${label}:${sumOf(chunks, ({ nulls = 0 }) => nulls)}`)
    const filled = chunks.filter(({ rows, nulls }) => nulls !== rows)
    if (filled.length === 0 || type === 'binary') continue
    const [min, max] = [boundOf(type, filled, 'min'), boundOf(type, filled, 'max')]
    isDoubtful ||= min === undefined || max === undefined
    isWidened ||= Boolean(decimalOf(type)) && (mayBeWidened(min) || mayBeWidened(max))
    found.minValues.push(`${label}:${min}`)
    found.maxValues.push(`${label}:${max}`)
  }
  const parts = Object.entries(isDoubtful ? { nullCount: found.nullCount } : found)
  const groupsText = parts.map(([key, pairs]) => `"${key}":{${pairs.join(',')}}`).join(',')
  return `{"numRecords":${footer.rows},${groupsText}${isWidened ? ',"tightBounds":false' : ''}}`
}
