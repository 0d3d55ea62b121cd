// The stale members of one grouped Parquet. The others keep their row groups, which are copied as bytes.
import { join } from 'node:path'
import { msg } from '../../platform/index.js'
import { type Checkpoint, GEO_KEY, type ParquetWriter, type RowGroupSink, readFooter } from '../../tables/index.js'
import { outputName } from '../check/part-sets.js'
import type { Dataset } from '../dataset.js'
import { StandardKey } from '../footer-keys.js'
import { partFileName } from '../layout.js'
import { listParquets } from '../listing.js'
import { keyOf } from '../plan.js'
import { FooterCache, type Holding, type Holdings, isForeign, type StoredFile } from '../state/stored-files.js'
import {
  type ConvertedInput,
  convertInput,
  nameTaken,
  type Signals,
  type Staged,
  type Staging,
  StartAgain,
  stageParquet,
} from './convert-input.js'
import { inDatasetCrs } from './dataset-crs.js'
import { foreignRows, SchemaBuilder } from './dataset-schema.js'
import { carriedValues, footerOf, groupMemberOf, identityValues, memberValues, timestampNow } from './footer-values.js'
import type { StaleInput } from './job.js'
import { carryMembers } from './rewrite.js'

/** The members that stay may need more than the planned columns: one that was to leave failed, or another writer came. */
function checkRoomFor(file: StoredFile, dataset: Dataset): void {
  const builder = new SchemaBuilder(dataset)
  for (const column of dataset.schema) builder.require(column)
  builder.mentionFiles([file])
  builder.requireFiles([file])
  const schema = builder.build()
  const types = new Map(dataset.schema.map(({ name, type }) => [name, type]))
  if (schema.some(({ name, type }) => types.get(name) !== type)) throw new StartAgain(schema)
}

export class StagedGroup implements Staged {
  readonly converted: ConvertedInput[] = []
  readonly #writer: ParquetWriter
  readonly #folder: string
  readonly #path: string
  /** Where the converted members end. */
  #end: Checkpoint | undefined
  /** The stored members that follow them, once the footer is written. */
  #carried: string | undefined

  constructor(
    private readonly dataset: Dataset,
    readonly inputs: readonly [StaleInput, ...StaleInput[]],
    private readonly staging: Staging,
  ) {
    this.#folder = dataset.folderOf(inputs[0])
    this.#path = outputName(this.#folder, partFileName(inputs[0].group as string))
    this.#writer = stageParquet(staging.folder, dataset.schema)
  }

  /** Its row groups are appended once `turn` resolves, and taken back if it fails. */
  async #convertMember(input: StaleInput, turn: Promise<void>, signals: Signals): Promise<void> {
    const writer = this.#writer
    let start: Checkpoint | undefined
    const sink: RowGroupSink = {
      reset: () => start && writer.rollBack(start),
      add({ rowGroup }) {
        start ??= writer.checkpoint
        writer.append(rowGroup)
      },
    }
    try {
      this.converted.push(await convertInput(this.dataset, input, { ...this.staging, ...signals, turn, sink }))
    } catch (error) {
      await turn
      sink.reset()
      signals.onFailure(input, error)
    }
  }

  /** Each member is read while the one before it is still being encoded. */
  async convert(signals: Signals): Promise<void> {
    let turn: Promise<void> = Promise.resolve()
    for (const input of this.inputs) {
      await new Promise<void>((onRead, stop) => {
        turn = this.#convertMember(input, turn, { ...signals, onRead })
        turn.then(onRead, stop)
      })
    }
    signals.onRead()
    await turn
  }

  /** Adds the members that stay and the footer, unless it has just those already. */
  async #complete(holdings: Holdings, leaving: ReadonlySet<Holding>): Promise<void> {
    const { dataset, inputs } = this
    const staying = holdings.at(this.#path).filter((holding) => !leaving.has(holding))
    const stored = staying[0]?.file
    const signature = `${stored?.identity} ${staying.map(({ origin }) => origin.key)}`
    if (signature === this.#carried) return
    this.#carried = undefined
    if (this.#end) this.#writer.rollBack(this.#end)
    this.#end = this.#writer.checkpoint
    const keys = new Set(this.converted.map(({ input }) => keyOf(input)))
    const other = staying.find(({ file, origin }) => !file.grouped || keys.has(origin.key))
    if (other) throw nameTaken(other.file)
    const foreign = dataset.plan.shared ? undefined : staying.find(isForeign)
    if (foreign) throw foreignRows(dataset, foreign)
    if (stored) checkRoomFor(stored, dataset)
    const members = await carryMembers(staying, this.#writer)
    for (const converted of this.converted) members.set(keyOf(converted.input), groupMemberOf(dataset, converted))
    const hasGeometry = stored?.columns.some(({ type }) => type === 'binary')
    const carried = carriedValues(dataset.schema, [
      ...this.converted.flatMap(({ tables }) => tables),
      stored && hasGeometry ? { keyValues: { [GEO_KEY]: readFooter(stored.location).keyValues.get(GEO_KEY) } } : {},
    ])
    await this.#writer.finish(
      footerOf(
        inDatasetCrs(dataset, carried, (path) => path === this.#path && !stored),
        identityValues(dataset, inputs[0], inputs[0].group as string, timestampNow()),
        { [StandardKey.memberColumns]: [...new Set([...(stored?.memberColumns ?? []), ...dataset.memberColumns])] },
        memberValues(dataset.schema, members),
      ),
    )
    this.#carried = signature
  }

  async assemble(leavingOf: (holdings: Holdings) => ReadonlySet<Holding>): Promise<void> {
    const holdings = FooterCache.of(this.dataset.dir).read(this.dataset.plan.replace ? [] : [this.#path])
    // Another writer may get in its way. Under the lock none can, and a true failure comes again.
    await this.#complete(holdings, leavingOf(holdings)).catch(() => {})
  }

  /** Another writer may have put one of the members in another file. */
  neighbours(): string[] {
    return listParquets(join(this.dataset.dir, this.#folder)).map((name) => outputName(this.#folder, name))
  }

  isOwnName(path: string): boolean {
    return path === this.#path
  }

  async files(holdings: Holdings, leaving: ReadonlySet<Holding>): Promise<Map<string, string>> {
    await this.#complete(holdings, leaving)
    if (holdings.broken.has(this.#path))
      this.converted[0]?.notices.push({ kind: 'inventory', ...msg('write.group-rebuilt', { path: this.#path }) })
    return new Map([[this.#path, this.#writer.path]])
  }

  discard(): void {
    this.#writer.discard()
  }
}
