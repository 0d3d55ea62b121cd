import { errorOf, type LagoaError } from '../../../platform/index.js'
import { ByteStream } from '../byte-stream.js'
import { decodeText, EncodingDetector, type Utf16 } from '../encoding.js'
import { isRuler } from '../filler-rows.js'
import { positionalNames } from '../header-or-data.js'
import { MAX_COLUMNS, MAX_RECORD_BYTES } from '../limits.js'
import type { ReadOptions } from '../read-options.js'
import { type Block, type BlockSupply, blockBytesFor, type SourceColumn, type Table } from '../table.js'
import { findHeader, type HeadRecord, headRecords, newlineOf, take } from './header.js'
import { hasRowNames, headerDoubts, refuseMergedHeader } from './header-checks.js'
import { usualWidth } from './header-shape.js'
import { firstLines } from './last-row.js'
import { resavedAs, restored } from './resaved.js'
import { OWN_MEMORY, textRows } from './rows.js'

const BAR = 0x7c
const HEAD_BYTES = 1 << 16
const HEAD_LINES = 8
const GRID_HEAD_RECORDS = 40
const SAMPLE_RECORDS = 500

function lineTooLong(label: string): LagoaError {
  return errorOf('limit-exceeded', 'delimited.long-line', { label, megabytes: MAX_RECORD_BYTES >> 20 })
}

/** The first whole lines: enough of them to hold a title and a header, however wide. */
export async function readHead(source: ByteStream, label: string, options: ReadOptions): Promise<Buffer> {
  const leastLines = HEAD_LINES + (options.headerRow ?? 0) + (options.headerRows ?? 0)
  for (let wanted = HEAD_BYTES; ; wanted *= 4) {
    const head = await source.peek(wanted)
    if (head.length < wanted) return head
    const newline = newlineOf(head)
    let lines = 0
    for (let at = head.indexOf(newline); at >= 0 && lines < leastLines; at = head.indexOf(newline, at + 1)) lines++
    if (lines === leastLines || (lines > 0 && wanted >= MAX_RECORD_BYTES))
      return head.subarray(0, head.lastIndexOf(newline) + 1)
    if (wanted >= MAX_RECORD_BYTES) throw lineTooLong(label)
  }
}

function sourceColumns(names: readonly string[], records: readonly HeadRecord[]): SourceColumn[] {
  const isEmpty = (column: number): boolean => records.every((record) => !record.cells[column]?.trim())
  const allHave = (width: number): boolean =>
    records.length > 0 && records.every((record) => record.cells.length === width)
  // Some exports end every row with a separator, but not the header; others do the reverse.
  const onlyRowsEndSo = allHave(names.length + 1) && isEmpty(names.length)
  const onlyHeaderEndsSo = names.at(-1) === '' && allHave(names.length - 1)
  return (onlyRowsEndSo ? [...names, ''] : onlyHeaderEndsSo ? names.slice(0, -1) : names).map((header, column) =>
    header.trim() === '' && isEmpty(column) ? { header, type: 'nothing' } : { header },
  )
}

/** Cuts after the last line that fits. Whether that was inside quotes shows only when the block is parsed. */
export async function* lineBlocks(
  source: ByteStream,
  supply: BlockSupply,
  text: { label: string; newline: number; lineBytes: number; detector: EncodingDetector },
): AsyncGenerator<Block> {
  const { length } = await source.peek(HEAD_BYTES)
  const blockBytes = Math.min(blockBytesFor(text.lineBytes, supply), length < HEAD_BYTES ? length + 1 : Infinity)
  let carried = Buffer.alloc(0)
  for (let last = false; !last; ) {
    if (carried.length > MAX_RECORD_BYTES) throw lineTooLong(text.label)
    const size = Math.max(blockBytes, 2 * carried.length)
    const memory = await supply.take(size)
    let block: Block | undefined
    try {
      memory.set(carried)
      const filled = carried.length + (await source.readInto(memory.subarray(carried.length, size)))
      last = filled < size || (await source.atEnd())
      const end = last ? filled : memory.lastIndexOf(text.newline, filled - 1) + 1
      carried = Buffer.from(memory.subarray(end, filled))
      const bytes = memory.subarray(0, end)
      if (end > 0) block = { bytes, encoding: text.detector.next(bytes), last }
    } finally {
      if (!block) supply.giveBack(memory)
    }
    if (block) yield block
  }
}

export async function openDelimited(
  source: ByteStream,
  options: ReadOptions,
  context: {
    label: string
    detector: EncodingDetector
    isKnown: (header: string) => boolean
    utf16?: Utf16
    isRestored?: true
  },
): Promise<Table> {
  const { label, detector, isKnown } = context
  const head = await readHead(source, label, options)
  const resaved = context.isRestored ? undefined : resavedAs(head, options, label)
  if (resaved) {
    // The encoding is decided by the text that comes out.
    const bytesOnly = new EncodingDetector({ encoding: 'windows-1252' }, Error)
    const blocks = lineBlocks(source, OWN_MEMORY, {
      label,
      newline: resaved.newline,
      lineBytes: 0,
      detector: bytesOnly,
    })
    return openDelimited(new ByteStream(restored(blocks, resaved, label)), options, { ...context, isRestored: true })
  }
  const decode = (bytes: string): string => {
    const cell = Buffer.from(bytes, 'latin1')
    return decodeText(cell, detector.peek(cell, head)).replaceAll('\0', '')
  }
  const found = findHeader(head, options, { decode, isKnown })
  const { header, records } = found
  const first = (header && records[0]?.cells) ?? []
  const below = (): (readonly string[])[] =>
    Array.from(headRecords(head.subarray(records[0]?.end), found.dialect, String), ({ cells }) => cells)
  const dialect = {
    ...found.dialect,
    ruler: isRuler(first, below, found.dialect.separator === BAR) ? first : undefined,
  }
  if (options.headerRow && header?.line !== options.headerRow - 1)
    throw errorOf('contract-violation', 'delimited.no-header-there', { label, line: options.headerRow })
  const firstRecord = header ?? (options.columns ? undefined : records[0])
  if (firstRecord && (options.headerRows ?? 1) === 1) refuseMergedHeader(head, firstRecord, dialect, label)
  const own = header && hasRowNames(head, found) ? ['row_name', ...header.cells] : header?.cells
  const names = options.columns ?? own ?? (records[0] && positionalNames(usualWidth(records)))
  if (!names) throw errorOf('corrupt-source', 'delimited.no-header', { label })
  if (names.length > MAX_COLUMNS)
    throw errorOf('limit-exceeded', 'read.too-many-columns', { label, count: names.length, most: MAX_COLUMNS })
  const bodyStart = header?.end ?? found.top.start
  const rest = head.subarray(records.at(-1)?.end ?? bodyStart)
  let sampled: HeadRecord[] | undefined
  const sampleRecords = (): HeadRecord[] => {
    if (sampled) return sampled
    sampled = [...records]
    for (const record of headRecords(rest, dialect, decode)) if (sampled.push(record) === SAMPLE_RECORDS) break
    return sampled
  }
  const columns = sourceColumns(names, names.some((name) => name.trim() === '') ? sampleRecords() : records)
  const lineBytes = ((records.at(-1)?.end ?? bodyStart) - bodyStart) / Math.max(1, records.length)
  const separator = String.fromCharCode(dialect.separator)
  const firstLine = found.top.line + (header?.lines ?? 0) + 1
  const lines = (options.lastRow ?? Infinity) - firstLine + 1
  const { newline } = dialect
  const blocksFrom = (start: number, supply: BlockSupply): AsyncGenerator<Block> => {
    source.skip(start)
    return lineBlocks(source, supply, { label, newline, lineBytes, detector })
  }
  return {
    label,
    columns,
    layout: {
      kind: 'delimited',
      dialect,
      width: columns.length,
      header: columns.length > 1 ? header?.cells : undefined,
      dropEmptyRows: options.dropEmptyRows ?? false,
      mendsRows: options.mendRows && dialect.quoting === 'none',
    },
    firstLine,
    preamble: found.top.line,
    glance: () => ({ text: head.subarray(bodyStart), rows: records.map(({ cells }) => cells) }),
    sample: (column) =>
      sampleRecords()
        .filter(({ cells }) => cells.length === columns.length)
        .map(({ cells }) => cells[column] as string),
    blocks: (supply) => firstLines(blocksFrom(bodyStart, supply), newline, lines),
    grid: {
      header: header ? [header.line + 1, firstLine - 1] : [0, firstLine - 1],
      head: () =>
        take(headRecords(head, dialect, decode), found.titles.length + GRID_HEAD_RECORDS)
          .map(({ line, cells }) => ({ line: line + 1, cells }))
          .filter(({ line }) => line <= (options.lastRow ?? Infinity)),
      rows: (width) => textRows(blocksFrom(0, OWN_MEMORY), { dialect, width, label, lastRow: options.lastRow }),
    },
    get detected() {
      return {
        format: 'delimited' as const,
        encoding: context.utf16 ?? detector.detected(head),
        separator,
        quoting: dialect.quoting,
        titles: found.titles.map(({ cells }) => cells.filter((cell) => cell.trim() !== '').join(separator)),
        headerRow: header ? header.line + 1 : 0,
        ...(header && options.headerRows ? { headerRows: options.headerRows } : {}),
      }
    },
    doubts: () => [
      ...(options.headerRow === undefined ? headerDoubts(found, isKnown, label) : []),
      ...detector.doubts(label),
    ],
  }
}
