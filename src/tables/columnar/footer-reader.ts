import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { describeError, errorOf, msg } from '../../platform/index.js'
import { type StoredColumn, storedColumns } from './parquet-schema.js'
import { readRowGroup, type StoredChunk, type StoredRowGroup } from './stored-chunk.js'
import { ThriftReader, unsound } from './thrift.js'

export interface Footer {
  readonly fileBytes: number
  /** Where the pages end and the footer starts. */
  readonly dataEnd: number
  readonly rows: number
  readonly keyValues: ReadonlyMap<string, string>
  /** Top-level columns. Files that are read one after another share the list if it is equal. */
  readonly columns: readonly StoredColumn[]
  rowGroups(): StoredRowGroup[]
}

const MAGIC = 0x31524150
const MAGIC_BYTES = 4
// Small enough for Node's pool of buffers, and for the whole footer of many a small file.
const TAIL_BYTES = 4000
const NOTHING = Buffer.alloc(0)

/** An open file whose end has been read. */
export class ParquetBytes {
  readonly size: number
  readonly #tail: Buffer = NOTHING

  constructor(
    private readonly fd: number,
    tailBytes: number,
  ) {
    this.size = fstatSync(fd).size
    this.#tail = this.range(Math.max(0, this.size - tailBytes), Math.min(this.size, tailBytes))
  }

  /** Shorter than asked where the file ends. */
  range(offset: number, length: number): Buffer {
    const inTail = offset - (this.size - this.#tail.length)
    if (inTail >= 0) return this.#tail.subarray(inTail, inTail + length)
    const bytes = Buffer.allocUnsafe(length)
    return bytes.subarray(0, readSync(this.fd, bytes, 0, length, offset))
  }
}

export function withParquetBytes<Result>(
  path: string,
  tailBytes: number,
  work: (file: ParquetBytes) => Result,
): Result {
  const fd = openSync(path, 'r')
  try {
    return work(new ParquetBytes(fd, tailBytes))
  } finally {
    closeSync(fd)
  }
}

function footerBytes(file: ParquetBytes): Buffer {
  const end = file.size < 12 ? undefined : file.range(file.size - 8, 8)
  if (end?.length !== 8 || end.readUInt32LE(4) !== MAGIC) throw unsound(msg('parquet.no-magic'))
  const length = end.readUInt32LE(0)
  if (length + 12 > file.size) throw unsound(msg('parquet.long-footer'))
  return file.range(file.size - 8 - length, length)
}

let lastSchema = { bytes: Buffer.alloc(0), columns: [] as readonly StoredColumn[] }

function readColumns(reader: ThriftReader): readonly StoredColumn[] {
  const { bytes, offset } = reader
  const end = Math.min(bytes.length, offset + lastSchema.bytes.length)
  if (end > offset && lastSchema.bytes.compare(bytes, offset, end) === 0) reader.offset = end
  else {
    const columns = storedColumns(Array.from({ length: reader.list() }, () => reader.struct()))
    lastSchema = { bytes: Buffer.from(bytes.subarray(offset, reader.offset)), columns }
  }
  return lastSchema.columns
}

/** Neighbours have the same keys, and mostly the same values. */
const [lastKeys, lastValues]: [string[], string[]] = [[], []]

function readPairs(reader: ThriftReader, pairs: Map<string, string>): void {
  for (let left = reader.list(); left > 0; left--) {
    let key = ''
    let value = ''
    for (let id = reader.nextField(0); id !== 0; id = reader.nextField(id)) {
      if (id === 1) key = lastKeys[left] = reader.textLike(lastKeys[left])
      else if (id === 2) value = lastValues[left] = reader.textLike(lastValues[left])
      else reader.skip(reader.wire)
    }
    pairs.set(key, value)
  }
}

const readRowGroups = (reader: ThriftReader): StoredRowGroup[] =>
  Array.from({ length: reader.list() }, () => readRowGroup(reader))

/** Row groups are skipped until they are asked for, unless the caller says that they will be. */
export function parseFooter(file: ParquetBytes, withRowGroups: boolean): Footer {
  const [bytes, fileBytes] = [footerBytes(file), file.size]
  const reader = new ThriftReader(bytes)
  const keyValues = new Map<string, string>()
  let columns: readonly StoredColumn[] | undefined
  let groups: StoredRowGroup[] | undefined
  let rows = -1
  let groupsAt = 0
  for (let id = reader.nextField(0); id !== 0; id = reader.nextField(id)) {
    if (id === 4) groupsAt = reader.offset
    if (id === 2) columns = readColumns(reader)
    else if (id === 3) rows = reader.integer()
    else if (id === 4 && withRowGroups) groups = readRowGroups(reader)
    else if (id === 5) readPairs(reader, keyValues)
    else reader.skip(reader.wire)
  }
  if (!columns || !Number.isSafeInteger(rows) || rows < 0 || groupsAt === 0)
    throw unsound(msg('parquet.incomplete-footer'))
  const rowGroups = (): StoredRowGroup[] => groups ?? readRowGroups(new ThriftReader(bytes, groupsAt))
  return { fileBytes, dataEnd: fileBytes - 8 - bytes.length, rows, keyValues, columns, rowGroups }
}

/** Throws unless the row groups have every column, lie inside the data and add up to the file's rows. */
export function checkedRowGroups(footer: Footer): StoredRowGroup[] {
  const groups = footer.rowGroups()
  const isInside = ({ offset, bytes }: StoredChunk): boolean =>
    offset >= MAGIC_BYTES && bytes > 0 && offset + bytes <= footer.dataEnd
  let rows = 0
  for (const group of groups) {
    if (group.rows === 0) continue
    rows += group.rows
    if (group.chunks.length < footer.columns.length) throw unsound(msg('parquet.missing-chunk'))
    if (!group.chunks.every(isInside)) throw unsound(msg('parquet.points-outside'))
  }
  if (rows !== footer.rows) throw unsound(msg('parquet.wrong-rows', { rows, declared: footer.rows }))
  return groups
}

function namingFile<Result>(path: string, read: () => Result): Result {
  try {
    return read()
  } catch (cause) {
    throw errorOf('invalid-lake', 'parquet.unreadable', { label: path, reason: describeError(cause) }, { cause })
  }
}

/** Reads only the end of the file. Synchronous, because a lake has thousands of small footers. */
export function readFooter(path: string, withRowGroups = false): Footer {
  const footer = namingFile(path, () => withParquetBytes(path, TAIL_BYTES, (file) => parseFooter(file, withRowGroups)))
  return { ...footer, rowGroups: () => namingFile(path, () => checkedRowGroups(footer)) }
}
