import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js'
import { serializeTCompactProtocol, ThriftStruct } from 'hyparquet-writer/src/thrift.js'
import type { Thrift } from './parquet-types.js'

export const Wire = { true: 1, false: 2, i32: 5, i64: 6, binary: 8, list: 9, struct: 12 } as const

/** A field whose value is undefined is left out. */
export type Field = [id: number, wireType: number, value: unknown]

/** A struct with its wire types given, which serialises several times faster than an object of `field_N` keys. */
export function struct(...fields: Field[]): Thrift {
  return new ThriftStruct(fields as ConstructorParameters<typeof ThriftStruct>[0]) as unknown as Thrift
}

const writer = new ByteWriter()

export function serialize(value: Thrift): Buffer {
  writer.index = writer.offset = 0
  serializeTCompactProtocol(writer, value)
  return Buffer.from(writer.getBytes())
}

export function structListHeader(length: number): Buffer {
  writer.index = writer.offset = 0
  writer.appendUint8((Math.min(length, 15) << 4) | Wire.struct)
  if (length >= 15) writer.appendVarInt(length)
  return Buffer.from(writer.getBytes())
}
