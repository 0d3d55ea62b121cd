import { type ColumnType, MAX_PRECISION } from '../../columnar/types.js'
import { ByteStream } from '../byte-stream.js'
import type { EncodingDetector } from '../encoding.js'
import { type Block, type BlockSupply, blockBytesFor, type Table } from '../table.js'
import type { DbfField, DbfHeader } from './header.js'
import { openDbf } from './records.js'

const SAMPLE_BYTES = 1 << 16
const INT64_DIGITS = 18

/** Writers put `3415.0` in an N(6,3), so the precision allows a whole width of digits before the point. */
export function declaredType({ type, width, decimals }: DbfField): ColumnType {
  if (type === 'C') return 'text'
  if (type === 'D') return 'date'
  if (type === 'L') return 'boolean'
  if (type === 'F') return 'double'
  if (decimals === 0 && width <= INT64_DIGITS) return 'int64'
  return `decimal(${width + decimals <= INT64_DIGITS ? INT64_DIGITS : MAX_PRECISION},${Math.min(decimals, MAX_PRECISION)})`
}

function fieldOffsets({ fields }: DbfHeader): number[] {
  let end = 1
  return fields.map(({ width }) => {
    end += width
    return end - width
  })
}

/** Whether a field or a record starts in the middle of a UTF-8 character. */
export function cutsCharacters(block: Buffer, header: DbfHeader): boolean {
  const offsets = [0, ...fieldOffsets(header)]
  for (let record = 0; record < block.length; record += header.recordLength) {
    if (offsets.some((offset) => ((block[record + offset] as number) & 0xc0) === 0x80)) return true
  }
  return false
}

async function* recordBlocks(
  records: ByteStream,
  header: DbfHeader,
  detector: EncodingDetector,
  supply: BlockSupply,
): AsyncGenerator<Block> {
  // Blocks of equal size leave no tiny row group at the end.
  const mostRecords = Math.max(1, Math.floor(blockBytesFor(header.recordLength, supply) / header.recordLength))
  const size = Math.ceil(header.records / Math.ceil(header.records / mostRecords)) * header.recordLength
  for (let last = await records.atEnd(); !last; ) {
    const memory = await supply.take(size)
    let block: Block | undefined
    try {
      const bytes = memory.subarray(0, await records.readInto(memory.subarray(0, size)))
      last = await records.atEnd()
      block = { bytes, encoding: detector.next(bytes, () => cutsCharacters(bytes, header)), last }
    } finally {
      if (!block) supply.giveBack(memory)
    }
    yield block
  }
}

export async function openDbfTable(
  source: ByteStream,
  context: { label: string; detector: EncodingDetector; headerOnly: boolean },
): Promise<Table> {
  const { label, detector } = context
  const { header, records } = await openDbf(source, label)
  const stream = new ByteStream(records)
  const head = context.headerOnly ? Buffer.alloc(0) : await stream.peek(SAMPLE_BYTES)
  const offsets = fieldOffsets(header)
  return {
    label,
    columns: header.fields.map((field) => ({ header: field.name, type: declaredType(field), width: field.width })),
    layout: { kind: 'dbf', widths: header.fields.map((field) => field.width) },
    firstLine: 1,
    preamble: 0,
    get detected() {
      return { format: 'dbf' as const, encoding: detector.detected() }
    },
    sample: (column) =>
      Array.from({ length: Math.floor(head.length / header.recordLength) }, (_, record) => {
        const start = record * header.recordLength + (offsets[column] as number)
        return head.toString('latin1', start, start + (header.fields[column] as DbfField).width)
      }),
    blocks: (supply) => recordBlocks(stream, header, detector, supply),
    doubts: () => detector.doubts(label),
  }
}
