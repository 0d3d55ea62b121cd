// Moves the rows of a stored Parquet into a new one. Pages are copied as bytes wherever they can be.

import { type FileHandle, open } from 'node:fs/promises'
import { errorOf, LagoaError, msg } from '../../platform/index.js'
import {
  type BatchSize,
  type ChunkMeta,
  type Column,
  type ColumnType,
  decimalParts,
  type EncodedRowGroup,
  encodeBlock,
  exactCast,
  type Footer,
  type ParquetWriter,
  physicalLayout,
  queryBatches,
  quoteGlobFreePath,
  quoteIdentifier,
  quoteLiteral,
  RowGroupBuilder,
  readFooter,
  recaster,
  SqlSession,
  type StoredChunk,
  type StoredColumn,
  type StoredRowGroup,
  sqlTypeOf,
} from '../../tables/index.js'
import { LagoaKey, MEMBER_KEY_COLUMN } from '../footer-keys.js'
import { jsonKey } from '../provenance.js'
import type { Readings } from '../state/stored-files.js'

const RECODED_GROUP_BYTES = 32 << 20

interface EncodedChunk {
  readonly meta: ChunkMeta
  readonly pages: Uint8Array
}

/** A decimal that only gains precision keeps its pages, unless it needs more bytes. */
function hasSamePages({ type: from, native }: StoredColumn, to: ColumnType): boolean {
  if (!native || !from || from === to) return native
  const [stored, wanted] = [decimalParts(from), decimalParts(to)]
  const sameWidth = physicalLayout(from).width === physicalLayout(to).width
  return Boolean(stored && wanted && sameWidth && stored.scale === wanted.scale && stored.precision <= wanted.precision)
}

function chunksOf({ bytes, chunks }: EncodedRowGroup): EncodedChunk[] {
  let end = 0
  return chunks.map((meta) => {
    end += meta.bytes
    return { meta, pages: bytes.subarray(end - meta.bytes, end) }
  })
}

type Recast = ReturnType<typeof recaster>

const kindOf = (type: ColumnType): string => /text|boolean/.exec(type)?.[0] ?? String(/date|time/.test(type))

/** Rows of cells, each a length and its bytes, with some columns recast. Undefined if a value does not fit. */
function recastCells(bytes: Buffer, recasts: readonly (Recast | undefined)[]): Buffer | undefined {
  const pieces: Buffer[] = []
  for (let [at, cell] = [0, 0]; at < bytes.length; cell++) {
    const length = bytes.readInt32LE(at)
    const stored = length < 0 ? null : bytes.subarray(at + 4, at + 4 + length)
    const recast = recasts[cell % recasts.length]
    const value = recast ? recast(stored) : stored
    if (value === undefined) return undefined
    const piece = Buffer.allocUnsafe(4 + (value?.length ?? 0))
    value?.copy(piece, 4)
    piece.writeInt32LE(value?.length ?? -1)
    pieces.push(piece)
    at += 4 + Math.max(0, length)
  }
  return Buffer.concat(pieces)
}

export class RowGroupCopier {
  readonly footer: Footer
  readonly #groups: readonly StoredRowGroup[]
  readonly #positions: ReadonlyMap<string, number>
  /** By name, for the columns whose new values follow from the text that the stored ones had. */
  readonly #recasts = new Map<string, Recast>()
  #handle: FileHandle | undefined
  #session: SqlSession | undefined

  constructor(
    private readonly path: string,
    private readonly writer: ParquetWriter,
  ) {
    this.footer = readFooter(path, true)
    this.#groups = this.footer.rowGroups()
    this.#positions = new Map(this.footer.columns.map(({ name }, position) => [name, position]))
    const readings = new Map(
      Object.entries(jsonKey<Readings>(this.footer.keyValues, LagoaKey.readings, 'object') ?? {}),
    )
    for (const { name, type } of writer.columns) {
      const [record, from] = [readings.get(name), this.#typeOf(name)]
      if (record && !record.type && (from ? kindOf(from) !== kindOf(type) : record.nullAs))
        this.#recasts.set(name, recaster(from ?? type, type, record))
    }
    const kept = new Set(writer.columns.map(({ name }) => name))
    const lost = this.footer.columns.find(
      ({ name, type }) => !type || (!kept.has(name) && this.#groups.some((group) => this.#valuesIn(group, name))),
    )
    if (!lost) return
    throw new LagoaError(msg('write.would-lose-column', { path, column: lost.name }), {
      code: 'conflict',
      hint: lost.type ? msg('write.build-again') : msg('write.unknown-type'),
    })
  }

  #typeOf(name: string): ColumnType | undefined {
    return this.footer.columns[this.#positions.get(name) ?? -1]?.type
  }

  /** A column's chunk, unless it is absent or all null. */
  #valuesIn({ rows, chunks }: StoredRowGroup, name: string): StoredChunk | undefined {
    const chunk = chunks[this.#positions.get(name) ?? -1]
    return chunk?.statistics.nulls === rows ? undefined : chunk
  }

  /** The one member that fills a row group, if its statistics show one. */
  #memberOf(group: StoredRowGroup): string | undefined {
    const { min, max, nulls } = this.#valuesIn(group, MEMBER_KEY_COLUMN)?.statistics ?? {}
    return min && min === max && nulls === 0 ? Buffer.from(min, 'latin1').toString() : undefined
  }

  async *#recode(columns: readonly Column[], where: string, size: BatchSize): AsyncGenerator<EncodedRowGroup> {
    this.#session ??= await SqlSession.open()
    const casts = columns.map((column) => {
      const stored = this.#typeOf(column.name)
      if (!stored) return `CAST(NULL AS ${sqlTypeOf(column.type)})`
      const name = quoteIdentifier(column.name)
      return this.#recasts.has(column.name) ? name : exactCast(name, sqlTypeOf(stored), column)
    })
    const source = `read_parquet(${quoteGlobFreePath(this.path)}, hive_partitioning = false)`
    const { batches } = await queryBatches(this.#session, `SELECT ${casts.join(', ')} FROM ${source} WHERE ${where}`)
    const stored = columns.map(({ name, type }, from) => ({ name, from, rule: { type, verbatim: true } }))
    const plan = { layout: { kind: 'values', width: columns.length }, stored, checked: [], partitionBy: [] } as const
    const recasts = columns.map(({ name }) => this.#recasts.get(name))
    for await (const { bytes: read, rows } of batches(size)) {
      const bytes = recasts.some(Boolean) ? recastCells(read as Buffer, recasts) : read
      if (!bytes) throw errorOf('conflict', 'write.not-recast', { path: this.path, columns: [...this.#recasts.keys()] })
      const block = { bytes: bytes as Buffer<ArrayBuffer>, rows, encoding: 'utf-8', last: false } as const
      for (const { rowGroup } of encodeBlock(plan, block).groups) yield rowGroup
    }
  }

  async #readChunk(meta: StoredChunk): Promise<EncodedChunk> {
    this.#handle ??= await open(this.path)
    const { buffer, bytesRead } = await this.#handle.read(Buffer.allocUnsafe(meta.bytes), 0, meta.bytes, meta.offset)
    if (bytesRead < meta.bytes) throw errorOf('invalid-lake', 'write.short-parquet', { path: this.path })
    return { meta, pages: buffer }
  }

  async #copyGroup(group: StoredRowGroup, range: string): Promise<void> {
    const { columns } = this.writer
    const retyped = columns.filter(({ name, type }) => {
      const stored = this.footer.columns[this.#positions.get(name) ?? -1]
      return this.#recasts.has(name) || (stored && this.#valuesIn(group, name) && !hasSamePages(stored, type))
    })
    let recoded: EncodedChunk[] = []
    const whole = { bytes: Infinity, rows: Infinity }
    for await (const rowGroup of retyped.length > 0 ? this.#recode(retyped, range, whole) : [])
      if (rowGroup.rows === group.rows) recoded = chunksOf(rowGroup)
    if (recoded.length !== retyped.length) throw this.#miscount()
    const chunks = columns.map((column) => {
      const stored = this.#valuesIn(group, column.name)
      return recoded[retyped.indexOf(column)] ?? (stored && this.#readChunk(stored))
    })
    const read = await Promise.all(chunks)
    const builder = new RowGroupBuilder(group.rows)
    for (const chunk of read) {
      if (chunk) builder.addChunk(chunk.meta, chunk.pages)
      else builder.addNulls()
    }
    this.writer.append(builder.finish())
  }

  #miscount(): LagoaError {
    return errorOf('invalid-lake', 'write.miscounted', { path: this.path })
  }

  /** Appends one member's rows, or all the rows, and proves that they number `rows`. */
  async copy(rows: number, member?: string): Promise<void> {
    const before = this.writer.checkpoint.rows
    this.#handle ??= await open(this.path)
    let end = 0
    for (const group of this.#groups.filter((each) => each.rows > 0)) {
      const range = `file_row_number >= ${end} AND file_row_number < ${end + group.rows}`
      end += group.rows
      const owner = member === undefined ? undefined : this.#memberOf(group)
      if (owner === member) await this.#copyGroup(group, range)
      else if (owner === undefined) {
        // Other writers let a row group span members.
        const where = `${range} AND ${MEMBER_KEY_COLUMN} = ${quoteLiteral(member as string)}`
        for await (const part of this.#recode(this.writer.columns, where, { bytes: RECODED_GROUP_BYTES }))
          this.writer.append(part)
      }
    }
    if (this.writer.checkpoint.rows - before !== rows) throw this.#miscount()
  }

  async close(): Promise<void> {
    this.#session?.close()
    await this.#handle?.close()
  }
}
