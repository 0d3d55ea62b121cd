// Values after the cast, as rules compare and show them. Decimals, dates and times stay the integers that Parquet stores.
import { Kernel } from '../columnar/kernel.js'
import { nativeRule, type ValueRule } from '../columnar/kernel-rule.js'
import { physicalLayout } from '../columnar/parquet-schema.js'
import { type ColumnType, decimalParts } from '../columnar/types.js'

export type GateValue = string | bigint | number | boolean
export type ValueDecoder = (bytes: Buffer, start: number, length: number) => GateValue

const MICROS_PER_DAY = 86_400_000_000n

export function decoderOf(type: ColumnType): ValueDecoder {
  if (type === 'text') return (bytes, start, length) => bytes.toString('utf8', start, start + length)
  if (type === 'binary') return (bytes, start, length) => bytes.toString('hex', start, start + length)
  if (type === 'boolean') return (bytes, start) => bytes[start] === 1
  if (type === 'float') return (bytes, start) => bytes.readFloatLE(start)
  if (type === 'double') return (bytes, start) => bytes.readDoubleLE(start)
  const { width } = physicalLayout(type)
  if (width === 16) return (bytes, start) => (bytes.readBigInt64BE(start) << 64n) | bytes.readBigUInt64BE(start + 8)
  if (type === 'uint64') return (bytes, start) => bytes.readBigUInt64LE(start)
  if (width === 8) return (bytes, start) => bytes.readBigInt64LE(start)
  if (type === 'uint32') return (bytes, start) => BigInt(bytes.readUInt32LE(start))
  return (bytes, start) => BigInt(bytes.readInt32LE(start))
}

function spellInstant(micros: bigint): string {
  const fraction = ((micros % 1_000_000n) + 1_000_000n) % 1_000_000n
  const iso = new Date(Number((micros - fraction) / 1000n)).toJSON() as string | null
  if (iso === null) return String(micros)
  return iso.slice(0, -5).replace('T', ' ') + (fraction > 0n ? `.${String(fraction).padStart(6, '0')}` : '')
}

/** With a point as the decimal mark, and dates in ISO 8601. */
export function spellerOf(type: ColumnType): (value: GateValue) => string {
  if (type === 'date') return (days) => spellInstant((days as bigint) * MICROS_PER_DAY).replace(' 00:00:00', '')
  if (type === 'time') return (micros) => spellInstant(micros as bigint).slice(11)
  if (type.startsWith('timestamp')) return (micros) => spellInstant(micros as bigint)
  const scale = decimalParts(type)?.scale ?? 0
  if (scale === 0) return String
  return (value) => {
    const digits = String(value)
      .replace('-', '')
      .padStart(scale + 1, '0')
    return `${(value as bigint) < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`
  }
}

/** How the values that rules and partitions name are cast: in the spelling of `spellerOf`. */
export const literalRule = (type: ColumnType): ValueRule => nativeRule({ type }) ?? { type }

/** Undefined if the type cannot hold it exactly. */
export function castLiteral(text: string, type: ColumnType): GateValue | undefined {
  if (type === 'text') return text
  const kernel = Kernel.shared()
  return kernel.scoped(() => {
    const rule = kernel.rulePlacer({})(literalRule(type))
    const bare = type === 'timestamptz' ? text.replace(/Z$/, '') : text
    const length = kernel.wasm.castCell(kernel.constant(bare, 1), 0, rule)
    return length > 0 ? decoderOf(type)(kernel.bytes, kernel.wasm.page.value, length) : undefined
  })
}
