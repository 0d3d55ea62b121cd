// Writes a change's data files into staging, several at a time.

import { statSync } from 'node:fs'
import { join } from 'node:path'
import { removeOwn, stagingName, syncFile } from '../../../platform/files/index.js'
import { errorOf, groupBy } from '../../../platform/index.js'
import { quoteIdentifier, quoteLiteral, readFooter, ZSTD_LEVEL } from '../../../tables/index.js'
import { decimalText } from '../checksum.js'
import type { PartitionValues } from '../log/actions.js'
import { newFilePath } from '../paths.js'
import type { DataFile, Layout } from '../scan.js'
import { type DeltaField, decimalOf } from '../schema.js'
import type { Work } from '../work.js'
import { statisticsOf } from './statistics.js'

/** A merge rewrites whole files, so they are smaller than a table that is only read would have. */
export const FILE_BYTES = 64e6
const COPY_OPTIONS = `FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL ${ZSTD_LEVEL}, ROW_GROUP_SIZE_BYTES '16MB'`
/** Node runs native calls on four threads, and flushing needs one. */
const MOST_AT_ONCE = 3

export interface NewFile extends DataFile {
  readonly rows: number
}

export interface Piece {
  readonly partition: PartitionValues
  /** About what it will take in a data file. */
  readonly bytes: number
}

/** Puts the pieces of each partition together, in their order, up to a file's size. */
export function packed<Each extends Piece>(pieces: readonly Each[], fileBytes = FILE_BYTES): [Each, ...Each[]][] {
  const bins: [Each, ...Each[]][] = []
  for (const alike of groupBy(pieces, ({ partition }) => JSON.stringify(partition)).values()) {
    let room = -1
    for (const piece of alike) {
      if (piece.bytes <= room) bins.at(-1)?.push(piece)
      else room = bins.push([piece]) && fileBytes
      room -= piece.bytes
    }
  }
  return bins
}

/** SQL for a partition value as the log spells it. */
export function partitionText({ name, type }: DeltaField): string {
  const value = quoteIdentifier(name)
  if (type === 'timestamp') return `strftime(make_timestamp(epoch_us(${value})), '%Y-%m-%dT%H:%M:%S.%fZ')`
  if (type === 'timestamp_ntz') return `strftime(${value}, '%Y-%m-%d %H:%M:%S.%f')`
  if (type === 'float' || type === 'double')
    return `replace(replace(${value}::VARCHAR, 'inf', 'Infinity'), 'nan', 'NaN')`
  return decimalOf(type) ? decimalText(value) : `${value}::VARCHAR`
}

/** The partition of rows that all share one. */
export async function partitionOfRows(work: Work, { partitions }: Layout, sql: string): Promise<PartitionValues> {
  if (partitions.length === 0) return {}
  const [values = []] = await work.run<(string | null)[]>(
    `SELECT ${partitions.map(partitionText)} FROM (${sql}) LIMIT 1`,
  )
  const empty = partitions[values.indexOf('')]?.name
  if (empty === undefined) return Object.fromEntries(partitions.map(({ name }, at) => [name, values[at] ?? null]))
  throw errorOf('contract-violation', 'delta.empty-partition-value', { column: empty, sql: `nullif(${empty}, '')` })
}

const choosesStatistics = ({ metadata }: Layout): boolean =>
  Object.keys(metadata?.configuration ?? {}).some((key) => key.startsWith('delta.dataSkipping'))

export class DataFileWriter {
  readonly #files: NewFile[] = []
  readonly #running = new Set<Promise<void>>()
  readonly #flushes: Promise<unknown>[] = []
  readonly #failures: unknown[] = []

  constructor(
    private readonly work: Work,
    private readonly dir: string,
    private readonly layout: Layout,
  ) {}

  get #atOnce(): number {
    return Math.min(this.work.threads, MOST_AT_ONCE)
  }

  async #write(sql: string, partition: PartitionValues, isChecked: boolean): Promise<void> {
    const stored = this.layout.fields.filter(({ name }) => !Object.hasOwn(partition, name))
    const path = join(await this.work.stagingIn(this.dir), stagingName('.tmp'))
    const columns = stored.map(({ name }) => `${quoteIdentifier(name)} AS ${quoteIdentifier(name)}`)
    await this.work.run(`COPY (SELECT ${columns} FROM (${sql})) TO ${quoteLiteral(path)} (${COPY_OPTIONS})`)
    const footer = readFooter(path, true)
    if (footer.rows === 0) return removeOwn(path)
    this.#flushes.push(syncFile(path).catch((error: unknown) => this.#failures.push(error)))
    const add = {
      ...{ path: newFilePath(partition, isChecked), partitionValues: partition, size: footer.fileBytes },
      ...{ modificationTime: Math.round(statSync(path).mtimeMs), dataChange: true },
      stats: statisticsOf(footer, stored, choosesStatistics(this.layout)),
    }
    this.#files.push({ add, path, id: this.#files.length, rows: footer.rows })
  }

  /** Starts on a file of these rows, and waits only for room to do so. */
  async start(sql: string, partition: PartitionValues, isChecked: boolean, onDone?: () => void): Promise<void> {
    while (this.#running.size >= this.#atOnce) await Promise.race(this.#running)
    if (this.#failures.length > 0) throw this.#failures[0]
    const running: Promise<void> = this.#write(sql, partition, isChecked)
      .then(onDone)
      .catch((error: unknown) => void this.#failures.push(error))
      .finally(() => this.#running.delete(running))
    this.#running.add(running)
  }

  /** Runs `feed`, which starts files, and returns them once all are durable. Nothing still runs when it fails. */
  async collect(feed: () => Promise<void>): Promise<NewFile[]> {
    // A caller whose task one of DuckDB's own threads has taken spins until it ends, which cost a fifth of the time.
    await this.work.run(`SET GLOBAL external_threads = ${this.#atOnce}`)
    await feed().catch((error: unknown) => this.#failures.push(error))
    await Promise.all(this.#running)
    await Promise.all(this.#flushes)
    if (this.#failures.length > 0) throw this.#failures[0]
    await this.work.run('SET GLOBAL external_threads = 1')
    return this.#files
  }
}
