// The stale members of one grouped Parquet. The others keep their row groups, which are copied as bytes.

import { join } from 'node:path'
import { readFooter } from '../../columnar/footer-reader.js'
import type { Checkpoint, ParquetWriter } from '../../columnar/parquet-writer.js'
import type { Column } from '../../columnar/types.js'
import { GEO_KEY } from '../../formats/geo/geoparquet.js'
import { publishFile } from '../../platform/publish.js'
import { outputName } from '../check/part-sets.js'
import { StandardKey } from '../footer-keys.js'
import { datasetLock, partFileName } from '../layout.js'
import { listParquets } from '../listing.js'
import type { Outcome } from '../outcome.js'
import type { PlannedInput } from '../plan.js'
import { storeRejects } from '../rejects.js'
import { keyOf } from './blueprint.js'
import {
  type ConvertedInput,
  convertedOutcome,
  convertInput,
  failedOutcome,
  isAlreadyHeld,
  type JobSignals,
  type Workshop,
} from './convert-input.js'
import { inDatasetCrs } from './dataset-crs.js'
import { SchemaBuilder } from './dataset-schema.js'
import type { OutputJob } from './dataset-work.js'
import { keysGivingWay } from './displacement.js'
import { carriedValues, footerOf, groupMemberOf, identityValues, memberValues, timestampNow } from './footer-values.js'
import { checkLease } from './lease.js'
import { identityOf } from './raw-stat.js'
import { carryMembers, removeHoldings } from './rewrite.js'
import { warnOfShrinkage } from './shrinkage.js'
import { nameTaken, stageParquet } from './staging.js'
import { FooterCache, type Holding, type Holdings, type StoredFile } from './stored-files.js'

/** The members that stay need more than the planned columns: one that was to leave failed, or another writer came. */
class SchemaTooNarrow extends Error {
  constructor(readonly schema: readonly Column[]) {
    super('the planned columns cannot hold the members that stay')
  }
}

function assertRoomFor(file: StoredFile, { blueprint, target }: Workshop): void {
  const builder = new SchemaBuilder(blueprint)
  for (const column of target.schema) builder.require(column)
  builder.mentionFiles([file])
  builder.requireFiles([file])
  const schema = builder.build()
  const types = new Map(target.schema.map(({ name, type }) => [name, type]))
  if (schema.some(({ name, type }) => types.get(name) !== type)) throw new SchemaTooNarrow(schema)
}

class GroupUpdate {
  readonly converted: ConvertedInput[] = []
  readonly failures: Outcome[] = []
  readonly writer: ParquetWriter
  readonly #workshop: Workshop
  readonly #job: OutputJob
  readonly #first: PlannedInput
  readonly #folder: string
  readonly #path: string

  constructor(workshop: Workshop, job: OutputJob) {
    const { blueprint, target } = workshop
    this.#workshop = workshop
    this.#job = job
    this.#first = job.inputs[0] as PlannedInput
    this.#folder = blueprint.folderOf(this.#first)
    this.#path = outputName(this.#folder, partFileName(this.#first.group as string))
    this.writer = stageParquet(blueprint.dir, target.schema)
  }

  /** Its row groups are appended once `turn` resolves, and taken back if it fails. */
  async #convertMember(input: PlannedInput, turn: Promise<void>, signals: JobSignals): Promise<void> {
    const { writer } = this
    let start: Checkpoint | undefined
    const reset = (): void => start && writer.rollBack(start)
    const add = ({ rowGroup }: { rowGroup: Parameters<ParquetWriter['append']>[0] }): void => {
      start ??= writer.checkpoint
      writer.append(rowGroup)
    }
    try {
      this.converted.push(await convertInput(this.#workshop, input, { ...signals, turn, sink: { add, reset } }))
    } catch (error) {
      await turn
      reset()
      this.failures.push(failedOutcome(input, error))
    }
  }

  /** Each member is read while the one before it is still being encoded. */
  async convertMembers({ onProgress, onRead }: JobSignals): Promise<void> {
    let turn: Promise<void> = Promise.resolve()
    for (const input of this.#job.inputs) {
      await new Promise<void>((read, stop) => {
        turn = this.#convertMember(input, turn, { onProgress, onRead: read })
        turn.then(read, stop)
      })
    }
    onRead()
    await turn
  }

  #displacedKeys(): string[] {
    return keysGivingWay(this.#job, new Set(this.converted.map(({ input }) => keyOf(input))))
  }

  #leaving(holdings: Holdings): Holding[] {
    return [
      ...this.converted.flatMap(({ input }) => holdings.of(input)),
      ...this.#displacedKeys().flatMap((key) => holdings.ofRawKey(key)),
    ]
  }

  /** Adds the members that stay and the footer. Returns the identity of the file that they came from. */
  async #complete(): Promise<string | undefined> {
    const { blueprint, target } = this.#workshop
    const { dir } = blueprint
    const identity = identityOf(join(dir, this.#path))
    const holdings = FooterCache.of(dir).read([this.#path])
    const leaving = this.#leaving(holdings)
    const staying = holdings.all.filter((holding) => !leaving.includes(holding))
    const keys = new Set(this.converted.map(({ input }) => keyOf(input)))
    const stranger = staying.find(({ file, origin }) => !file.grouped || keys.has(origin.key))
    if (stranger) throw nameTaken(dir, stranger.file)
    const stored = staying[0]?.file
    if (stored) assertRoomFor(stored, this.#workshop)
    const members = await carryMembers(dir, staying, this.writer, target.scratchDir)
    for (const converted of this.converted) members.set(keyOf(converted.input), groupMemberOf(blueprint, converted))
    const identityKeys = identityValues(blueprint, this.#first, this.#first.group as string, timestampNow())
    const columns = {
      [StandardKey.memberColumns]: [...new Set([...(stored?.memberColumns ?? []), ...blueprint.memberColumns])],
    }
    const carried = carriedValues(target.schema, [
      ...this.converted.flatMap(({ tables }) => tables.map((table) => table.keyValues)),
      stored?.columns.some(({ type }) => type === 'binary')
        ? { [GEO_KEY]: readFooter(join(dir, stored.path)).keyValues.get(GEO_KEY) }
        : undefined,
    ])
    await this.writer.finish(
      footerOf(
        inDatasetCrs(this.#workshop, carried, (path) => path === this.#path && !stored),
        identityKeys,
        columns,
        memberValues(target.schema, members),
      ),
    )
    return identity
  }

  async publish(): Promise<Outcome[]> {
    const { blueprint, target } = this.#workshop
    const { dir } = blueprint
    const converted = this.writer.checkpoint
    // Done before the lock is taken, and again under it only if another writer got in between.
    const carriedFrom = await this.#complete().catch(() => 'a copy that failed')
    return datasetLock(dir, async () => {
      checkLease(target.lease)
      // Since the job was planned, another writer may have put one of the members in another file.
      const neighbours = listParquets(join(dir, this.#folder)).map((name) => outputName(this.#folder, name))
      const holdings = FooterCache.of(dir).read([...neighbours, ...this.#job.earlier])
      if (this.converted.every((member) => isAlreadyHeld(this.#workshop, member, holdings))) {
        return this.converted.map(({ input }): Outcome => ({ kind: 'skipped', file: input.file.relativePath }))
      }
      if (identityOf(join(dir, this.#path)) !== carriedFrom) {
        this.writer.rollBack(converted)
        await this.#complete()
      }
      for (const { input, rejects } of this.converted) await storeRejects(dir, this.#folder, keyOf(input), rejects)
      await publishFile(this.writer.path, join(dir, this.#path))
      await removeHoldings(
        dir,
        this.#leaving(holdings).filter(({ file }) => file.path !== this.#path),
        target.scratchDir,
      )
      for (const key of this.#displacedKeys()) await storeRejects(dir, this.#folder, key, [])
      const message = `${this.#path} could not be read, so it now holds only the members whose raw files were at hand`
      const notice = holdings.broken.has(this.#path) ? [{ kind: 'inventory', message } as const] : []
      return this.converted.map((member, at) =>
        warnOfShrinkage(
          convertedOutcome(at > 0 ? member : { ...member, warnings: [...member.warnings, ...notice] }, [this.#path]),
          holdings.of(member.input),
        ),
      )
    })
  }
}

export async function runGroupJob(workshop: Workshop, job: OutputJob, signals: JobSignals): Promise<Outcome[]> {
  const update = new GroupUpdate(workshop, job)
  const { converted, failures, writer } = update
  try {
    await update.convertMembers(signals)
    return [...(converted.length > 0 ? await update.publish() : []), ...failures]
  } catch (error) {
    if (!(error instanceof SchemaTooNarrow))
      return [...converted.map(({ input }) => failedOutcome(input, error)), ...failures]
    writer.discard()
    const inputs = converted.map(({ input }) => input)
    const wider = { ...workshop, target: { ...workshop.target, schema: error.schema } }
    return [...(await runGroupJob(wider, { ...job, inputs }, signals)), ...failures]
  } finally {
    writer.discard()
  }
}
