// Refuses a raw file whose content contradicts its name, unless the user vouches for it.
import { basename } from 'node:path'
import { compositeFileKey, digestOf } from '../../archive/index.js'
import { errorOf, type LagoaError, type Message, msg, remembered, sumOf } from '../../platform/index.js'
import type { ConvertedTable, EncodedGroup, RowGroupSink, Warning } from '../../tables/index.js'
import { readCommitted } from '../committed.js'
import type { Dataset } from '../dataset.js'
import type { Input, Partition } from '../plan.js'
import { FooterCache, type Header } from '../state/stored-files.js'
import { type ChunkOf, Evidence } from './evidence.js'
import { otherTableIn } from './layouts.js'
import { type Place, placeOf } from './readings.js'

/** `trustNames` vouches for it, or once did for these very bytes. */
async function isTrusted(dataset: Dataset, input: Input, sha256?: string): Promise<boolean> {
  if (dataset.plan.trustNames) return true
  const isNamed = (path: string): boolean => basename(path).startsWith(input.group ?? input.file.key)
  const holdings = readCommitted(dataset.dir, (parquets) =>
    FooterCache.of(dataset.dir).read([...parquets.keys()].filter(isNamed), parquets),
  )
  const trusted = dataset.inReach(input, holdings.of(input)).find(({ origin }) => origin.trustedName)
  return trusted !== undefined && trusted.origin.sha256 === (sha256 ?? (await digestOf(input.file.path)))
}

const refusal = ({ file }: Input, contradiction: Message): LagoaError =>
  errorOf('contract-violation', 'content.misnamed', { file: file.name, contradiction })

/** It comes before the dataset's schema is fixed, so that another table's columns never retype those of this one. */
export async function refuseOtherTable(dataset: Dataset, input: Input, header: Header): Promise<void> {
  const contradiction = dataset.plan.signs && otherTableIn(dataset.plan.signs, header)
  if (contradiction && !(await isTrusted(dataset, input))) throw refusal(input, contradiction)
}

const positionsIn = remembered(({ schema }: Dataset) => new Map(schema.map(({ name }, position) => [name, position])))

function chunksOf(dataset: Dataset, { rowGroup: { rows, bytes, chunks } }: EncodedGroup): ChunkOf {
  return (column) => {
    const position = positionsIn(dataset).get(column) ?? -1
    const [chunk, type] = [chunks[position], dataset.schema[position]?.type]
    if (!chunk || !type) return undefined
    const pages = (): Uint8Array =>
      bytes.subarray(sumOf(chunks.slice(0, position), (each) => each.bytes)).subarray(0, chunk.bytes)
    return { type, rows, statistics: chunk.statistics, pages }
  }
}

/** Stands before a sink, and sees each row group of one input. */
export class NameCheck implements RowGroupSink {
  /** By table. */
  readonly #places: Place[] = []
  #evidence: Evidence

  constructor(
    private readonly dataset: Dataset,
    private readonly input: Input,
    private readonly sink: RowGroupSink,
  ) {
    this.#evidence = new Evidence(dataset.plan.signs ?? {})
  }

  /** Says where a table's rows go, before the first of them. */
  route(table: number, partition: Partition): void {
    this.#places[table] = placeOf({ ...partition, ...this.input.constants }, this.dataset.plan.signs ?? {})
  }

  add(group: EncodedGroup, table: number, member: string | undefined): void {
    this.#evidence.addRows(this.#places[table] as Place, group.rowGroup.rows, chunksOf(this.dataset, group))
    this.sink.add(group, table, member)
  }

  reset(): void {
    this.#evidence = new Evidence(this.dataset.plan.signs ?? {})
    this.sink.reset()
  }

  /** Throws if the name is contradicted. For a file that is trusted all the same, returns what its content shows. */
  async settle(tables: readonly ConvertedTable[], sha256: string | undefined): Promise<Message | undefined> {
    const { dataset, input } = this
    for (const [table, { columns, member, tally }] of tables.entries()) {
      const key = dataset.plan.splitMembers ? compositeFileKey('', member) : ''
      this.#evidence.addHeader(columns)
      this.#evidence.addTable(this.#places[table] as Place, key, tally.failed)
    }
    const { contradiction } = this.#evidence
    if (contradiction && !(await isTrusted(dataset, input, sha256))) throw refusal(input, contradiction)
    return contradiction
  }
}

export const trustNotices = ({ file }: Input, contradiction: Message | undefined): Warning[] =>
  contradiction ? [{ kind: 'inventory', ...msg('content.trusted', { file: file.name, contradiction }) }] : []
