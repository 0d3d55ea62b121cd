import { open } from 'node:fs/promises'
import { errorOf, msg } from '../../../platform/index.js'
import { corruptFile, truncatedFile } from '../damaged.js'

export interface DbfField {
  readonly name: string
  /** `C` text, `N` and `F` numbers, `D` dates, `L` booleans. */
  readonly type: string
  readonly width: number
  readonly decimals: number
}

export interface DbfHeader {
  readonly records: number
  readonly headerLength: number
  readonly recordLength: number
  readonly fields: readonly DbfField[]
}

export const DBF_PREFIX_BYTES = 32
export const DELETED_FLAG = 0x2a
const DESCRIPTOR_BYTES = 32
// No text file starts with one of these and then has a month and a day that are control characters.
const VERSIONS = [0x02, 0x03, 0x04, 0x05, 0x30, 0x31, 0x32, 0x43, 0x63, 0x83, 0x8b, 0xcb, 0xf5, 0xfb]
const TEXT_TYPES = 'CNFDL'

export function looksLikeDbf(head: Buffer): boolean {
  if (head.length < 12 || !VERSIONS.includes(head[0] as number)) return false
  const hasDate = (head[2] as number) <= 12 && (head[3] as number) <= 31
  const hasZeros = head.subarray(4, DBF_PREFIX_BYTES).includes(0)
  const isUtf16 = head[1] === 0 && head[3] === 0 && head[2] !== 0
  return (hasDate || head[0] === 0x03) && hasZeros && !isUtf16 && head.readUInt16LE(8) >= 64
}

export function dbfHeaderLength(head: Buffer): number {
  return head.readUInt16LE(8)
}

/** Offsets come from the widths and the field count from the header's length: files get both of their own wrong. */
export function parseDbfHeader(head: Buffer, label: string): DbfHeader {
  const headerLength = dbfHeaderLength(head)
  const recordLength = head.readUInt16LE(10)
  if (head.length < headerLength) throw truncatedFile(msg('dbf.cut-header', { label }))
  let fields: DbfField[] = []
  for (let at = DBF_PREFIX_BYTES; at + DESCRIPTOR_BYTES <= headerLength; at += DESCRIPTOR_BYTES) {
    if (head[at] === 0x0d || head[at] === 0) break
    const name = head.toString('latin1', at, at + 11).split('\0')[0] as string
    const type = head.toString('latin1', at + 11, at + 12).toUpperCase()
    fields.push({ name, type, width: head.readUInt8(at + 16), decimals: head.readUInt8(at + 17) })
  }
  const lengthOf = (list: DbfField[]): number => list.reduce((sum, field) => sum + field.width, 1)
  const declared = lengthOf(fields)
  if (declared !== recordLength) {
    // Clipper keeps the high byte of a long text field's width in its decimals.
    fields = fields.map((field) =>
      field.type === 'C' ? { ...field, width: field.width + 256 * field.decimals } : field,
    )
  }
  if (fields.length === 0 || lengthOf(fields) !== recordLength)
    throw corruptFile(msg('dbf.wrong-widths', { label, declared, recordLength }))
  const binary = fields.find((field) => !TEXT_TYPES.includes(field.type))
  if (binary) {
    throw errorOf('unsupported-format', 'dbf.binary-field', {
      label,
      name: binary.name,
      type: JSON.stringify(binary.type),
    })
  }
  return { records: head.readUInt32LE(4), headerLength, recordLength, fields }
}

/** The number of records that a .dbf or .dbc file declares. */
export async function readDbfRecordCount(path: string): Promise<number> {
  const file = await open(path)
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(DBF_PREFIX_BYTES), 0, DBF_PREFIX_BYTES, 0)
    if (looksLikeDbf(buffer.subarray(0, bytesRead))) return buffer.readUInt32LE(4)
    throw corruptFile(msg('dbf.other-format', { path }))
  } finally {
    await file.close()
  }
}
