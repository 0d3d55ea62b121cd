// One input to its own Parquets: one for each partition and member, in parts where they grow too large.

import { existsSync } from 'node:fs'
import { basename, join, sep } from 'node:path'
import { compositeFileKey } from '../../archive/index.js'
import { errorOf } from '../../platform/index.js'
import {
  type ConvertedTable,
  type EncodedGroup,
  type ParquetWriter,
  type RowGroupSink,
  Tally,
  type Warning,
} from '../../tables/index.js'
import { outputName } from '../check/part-sets.js'
import type { Dataset } from '../dataset.js'
import { LagoaKey } from '../footer-keys.js'
import { MAX_PARTS, partFileName, partitionPath, partNumber } from '../layout.js'
import { partitionOf } from '../listing.js'
import { keyOf, type Partition } from '../plan.js'
import { parquetsNamedAfter } from '../state/dataset-state.js'
import type { Holding, Holdings } from '../state/stored-files.js'
import {
  type ConvertedInput,
  convertInput,
  nameTaken,
  type Signals,
  type Staged,
  type Staging,
  stageParquet,
} from './convert-input.js'
import { inDatasetCrs } from './dataset-crs.js'
import { carriedValues, countValues, footerOf, identityValues, originValues, timestampNow } from './footer-values.js'
import type { StaleInput } from './job.js'

const DEFAULT_PART_BYTES = 512 << 20
/** More than this means a column such as an identifier was chosen to partition by. */
const MAX_OUTPUTS = 10_000

interface Part {
  readonly writer: ParquetWriter
  readonly tally: Tally
  readonly warnings: Warning[]
}

interface Output {
  readonly folder: string
  readonly key: string
  readonly parts: Part[]
}

/** The files under an output's key, found without listing a folder that may hold thousands. */
function* namesakes(dir: string, { folder, key, parts }: Output): Generator<string> {
  if (!existsSync(dir + sep + folder)) return
  yield outputName(folder, partFileName(key))
  for (let part = 1; part <= MAX_PARTS; part++) {
    const path = outputName(folder, partFileName(key, part))
    if (part > parts.length && !existsSync(join(dir, path))) return
    yield path
  }
}

export class StagedFile implements Staged, RowGroupSink {
  readonly converted: ConvertedInput[] = []
  readonly #outputs = new Map<string, Output>()
  /** By table. */
  readonly #keys = new Map<number, string>()
  readonly #partitions = new Map<number, Partition>()

  constructor(
    private readonly dataset: Dataset,
    private readonly input: StaleInput,
    private readonly staging: Staging,
  ) {}

  get inputs(): StaleInput[] {
    return [this.input]
  }

  #keyOf(table: number, member: string | undefined): string {
    const key = keyOf(this.input)
    if (!this.dataset.plan.splitMembers) return key
    if (!this.#keys.has(table)) {
      const taken = new Set(this.#keys.values())
      const wanted = key + compositeFileKey('', member)
      let free = wanted
      for (let number = 2; taken.has(free); number++) free = `${wanted === key ? `${key}_` : wanted}_${number}`
      this.#keys.set(table, free)
    }
    return this.#keys.get(table) as string
  }

  #newPart(): Part {
    return { writer: stageParquet(this.staging.folder, this.dataset.schema), tally: new Tally(), warnings: [] }
  }

  route(table: number, partition: Partition): void {
    this.#partitions.set(table, partition)
  }

  #outputFor(key: string, table: number, rowValues: EncodedGroup['partition']): Output {
    const { dataset } = this
    const fromRows = dataset.rowKeys(this.input).map(({ name }, index) => [name, rowValues[index] ?? null])
    const fixed = this.#partitions.get(table) ?? this.input.partition
    const folder = partitionPath(dataset.partitionKeys, { ...fixed, ...Object.fromEntries(fromRows) })
    const name = outputName(folder, key)
    const output = this.#outputs.get(name) ?? { folder, key, parts: [this.#newPart()] }
    if (this.#outputs.set(name, output).size <= MAX_OUTPUTS) return output
    throw errorOf('limit-exceeded', 'write.many-partitions', { file: this.input.file.name, most: MAX_OUTPUTS })
  }

  add(group: EncodedGroup, table: number, member: string | undefined): void {
    const { parts } = this.#outputFor(this.#keyOf(table, member), table, group.partition)
    const { bytes, rows } = (parts.at(-1) as Part).writer.checkpoint
    const limit = this.dataset.plan.maxPartBytes ?? DEFAULT_PART_BYTES
    // Names end at 999, so the last part takes whatever is left.
    if (rows > 0 && bytes + group.rowGroup.bytes.length > limit && parts.length < MAX_PARTS) parts.push(this.#newPart())
    const { writer, tally } = parts.at(-1) as Part
    writer.append(group.rowGroup)
    tally.addGroup(group)
  }

  reset(): void {
    for (const { parts } of this.#outputs.values()) for (const { writer } of parts) writer.discard()
    this.#outputs.clear()
    this.#keys.clear()
  }

  readonly discard = this.reset

  /** Rows that were not written are counted in the first part of their table. A table with no rows gets an empty one. */
  #countUnwritten(tables: readonly ConvertedTable[]): void {
    tables.forEach(({ member, tally, warnings }, table) => {
      const key = this.#keyOf(table, member)
      const earlier = this.input.memberPartitions ? [] : [...this.#outputs.values()]
      const output = earlier.find((each) => each.key === key) ?? this.#outputFor(key, table, [])
      const first = output.parts[0] as Part
      first.tally.add({ rejected: tally.rejected, dropped: tally.dropped })
      first.warnings.push(...warnings)
    })
  }

  async #writeFooters(converted: ConvertedInput): Promise<void> {
    const { dataset } = this
    const convertedAt = timestampNow()
    const origin = originValues(dataset, converted, [...this.#outputs.keys()].sort())
    for (const { key, parts } of this.#outputs.values()) {
      const identity = identityValues(dataset, this.input, key, convertedAt)
      const tables = converted.tables.filter(({ member }, table) => this.#keyOf(table, member) === key)
      const brought = carriedValues(dataset.schema, tables)
      const carried = inDatasetCrs(dataset, brought, (path) => this.#outputs.has(path.replace(/\.parquet$/, '')))
      for (const { writer, tally, warnings } of parts) {
        const counts = countValues(dataset.schema, tally, warnings)
        await writer.finish(footerOf(carried, identity, origin, counts, { [LagoaKey.parts]: parts.length }))
      }
    }
  }

  async convert({ gate, onRead, onFailure }: Signals): Promise<void> {
    try {
      // Under a gate the first row with a key wins, so the next file waits for this one's last row.
      const flow = { ...this.staging, gate, sink: this, onRead: gate ? undefined : onRead }
      const converted = await convertInput(this.dataset, this.input, flow)
      onRead()
      this.#countUnwritten(converted.tables)
      await this.#writeFooters(converted)
      this.converted.push(converted)
    } catch (error) {
      onFailure(this.input, error)
    }
  }

  neighbours(): string[] {
    const { dataset, input } = this
    // Another revision may have had other members or partitions.
    const namesVary = dataset.plan.splitMembers || input.memberPartitions || dataset.rowKeys(input).length > 0
    const named = [...this.#outputs.values()].flatMap((output) => [...namesakes(dataset.dir, output)])
    return namesVary ? [...named, ...parquetsNamedAfter(dataset, input)] : named
  }

  isOwnName(path: string): boolean {
    return [...this.#outputs.values()].some(
      ({ folder, key }) => partitionOf(path) === folder && partNumber(basename(path), key) !== undefined,
    )
  }

  async files(holdings: Holdings, leaving: ReadonlySet<Holding>): Promise<Map<string, string>> {
    const files = new Map<string, string>()
    for (const { folder, key, parts } of this.#outputs.values()) {
      for (const [at, { writer }] of parts.entries()) {
        const path = outputName(folder, partFileName(key, parts.length > 1 ? at + 1 : undefined))
        const other = holdings.at(path).find((holding) => !leaving.has(holding))
        if (other) throw nameTaken(other.file)
        files.set(path, writer.path)
      }
    }
    return files
  }
}
