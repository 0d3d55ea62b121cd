import { type Message, msg } from '../../platform/index.js'
import type { DatasetDescriptor } from '../descriptor.js'
import { HIVE_DEFAULT_PARTITION, isPartitionValue, type PartitionType } from '../layout.js'

export type PartitionValue = string | number | bigint | boolean | null

function parseInteger(text: string, bits: number): bigint | undefined {
  const value = /^-?\d+$/.test(text) ? BigInt(text) : undefined
  return value !== undefined && BigInt.asIntN(bits, value) === value ? value : undefined
}

const PARSERS: Readonly<Record<PartitionType, (text: string) => PartitionValue | undefined>> = {
  varchar: (text) => text,
  int: (text) => parseInteger(text, 64),
  smallint: (text) => parseInteger(text, 16),
  double: (text) => (/^-?(\d+(?:\.\d*)?|\.\d+)(e-?\d+)?$/i.test(text) ? Number(text) : undefined),
  date: (text) => (new Date(text).toJSON()?.slice(0, 10) === text ? text : undefined),
  boolean: (text) => (/^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : undefined),
}

/** The typed values that partition folders stand for, or what is wrong with the folders. */
export function parsePartition(partition: string, descriptor: DatasetDescriptor): PartitionValue[] | Message {
  const folders = partition === '' ? [] : partition.split('/')
  const types = Object.entries(descriptor.partitionTypes)
  if (folders.length !== types.length || types.some(([key], level) => !folders[level]?.startsWith(`${key}=`))) {
    const layout = types.map(([key]) => `${key}=…/`).join('')
    return layout ? msg('check.other-folders', { layout }) : msg('check.not-partitioned')
  }
  const values: PartitionValue[] = []
  for (const [level, [key, type]] of types.entries()) {
    const text = folders[level]?.slice(key.length + 1) ?? ''
    if (!isPartitionValue(text)) return msg('check.value-characters', { key })
    const value = text === HIVE_DEFAULT_PARTITION ? null : PARSERS[type](text)
    if (value === undefined) return msg('check.value-type', { text, type, key })
    values.push(value)
  }
  return values
}

/** One spelling for a partition's values, whichever reader gave them. */
export function partitionLabel(descriptor: DatasetDescriptor, values: readonly unknown[]): string {
  const spell = (value: unknown, type: PartitionType): string => {
    if (value === null || value === undefined) return HIVE_DEFAULT_PARTITION
    if (value instanceof Date) return value.toISOString().slice(0, 10)
    if (type === 'boolean') return String(value).toLowerCase()
    return String(type === 'double' ? Number(value) : value)
  }
  return Object.entries(descriptor.partitionTypes)
    .map(([key, type], level) => `${key}=${spell(values[level], type)}`)
    .join('/')
}
