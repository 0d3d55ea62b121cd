// One input to its own Parquets: one for each partition and member, in parts where they grow too large.

import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { ParquetWriter } from '../../columnar/parquet-writer.js'
import type { ConvertedTable, RowGroupSink } from '../../convert/convert-tables.js'
import type { EncodedGroup } from '../../convert/encode-block.js'
import type { Warning } from '../../convert/report.js'
import { Tally } from '../../convert/tally.js'
import { LagoaError } from '../../platform/errors.js'
import { placeFile, publishFile, syncDirectories } from '../../platform/publish.js'
import { compositeFileKey } from '../../raw/names.js'
import { outputName } from '../check/part-sets.js'
import { LagoaKey } from '../footer-keys.js'
import { datasetLock, MAX_PARTS, partFileName, partitionPath, partNumber } from '../layout.js'
import { partitionOf } from '../listing.js'
import type { Outcome } from '../outcome.js'
import type { Partition, PlannedInput } from '../plan.js'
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
import type { OutputJob } from './dataset-work.js'
import { keysGivingWay } from './displacement.js'
import { carriedValues, countValues, footerOf, identityValues, originValues, timestampNow } from './footer-values.js'
import { checkLease } from './lease.js'
import { deleteParquets, removeHoldings } from './rewrite.js'
import { warnOfShrinkage } from './shrinkage.js'
import { nameTaken, stageParquet } from './staging.js'
import { FooterCache, type Holding } from './stored-files.js'
import { parquetsNamedAfter } from './survey.js'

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

const pathOf = ({ folder, key, parts }: Output, index: number): string =>
  outputName(folder, partFileName(key, parts.length > 1 ? index + 1 : undefined))

export class StagedOutputs implements RowGroupSink {
  readonly outputs = new Map<string, Output>()
  readonly #workshop: Workshop
  readonly #stagingRoot: string
  readonly input: PlannedInput
  /** By table. */
  readonly #keys = new Map<number, string>()
  readonly #partitions = new Map<number, Partition>()

  constructor(workshop: Workshop, input: PlannedInput, stagingRoot: string = workshop.blueprint.dir) {
    this.#stagingRoot = stagingRoot
    this.#workshop = workshop
    this.input = input
  }

  /** Those whose rows go to the outputs of this key. */
  tablesOf(key: string, tables: readonly ConvertedTable[]): ConvertedTable[] {
    return tables.filter(({ member }, table) => this.#keyOf(table, member) === key)
  }

  #keyOf(table: number, member: string | undefined): string {
    const key = keyOf(this.input)
    if (!this.#workshop.blueprint.plan.splitMembers) return key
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
    return { writer: stageParquet(this.#stagingRoot, this.#workshop.target.schema), tally: new Tally(), warnings: [] }
  }

  route(table: number, partition: Partition): void {
    this.#partitions.set(table, partition)
  }

  #outputFor(key: string, table: number, rowValues: EncodedGroup['partition']): Output {
    const { blueprint } = this.#workshop
    const fromRows = blueprint.rowKeys(this.input).map(({ name }, index) => [name, rowValues[index] ?? null])
    const fixed = this.#partitions.get(table) ?? this.input.partition
    const folder = partitionPath(blueprint.partitionKeys, { ...fixed, ...Object.fromEntries(fromRows) })
    const name = outputName(folder, key)
    const output = this.outputs.get(name) ?? { folder, key, parts: [this.#newPart()] }
    if (this.outputs.set(name, output).size <= MAX_OUTPUTS) return output
    throw new LagoaError(`${this.input.file.name} would fill more than ${MAX_OUTPUTS} partitions`, {
      code: 'limit-exceeded',
      hint: 'Partition by a column with fewer distinct values.',
    })
  }

  add(group: EncodedGroup, table: number, member: string | undefined): void {
    const { parts } = this.#outputFor(this.#keyOf(table, member), table, group.partition)
    const { bytes, rows } = (parts.at(-1) as Part).writer.checkpoint
    const limit = this.#workshop.blueprint.plan.maxPartBytes ?? DEFAULT_PART_BYTES
    // Names end at 999, so the last part takes whatever is left.
    if (rows > 0 && bytes + group.rowGroup.bytes.length > limit && parts.length < MAX_PARTS) parts.push(this.#newPart())
    const { writer, tally } = parts.at(-1) as Part
    writer.append(group.rowGroup)
    tally.addGroup(group)
  }

  reset(): void {
    for (const { parts } of this.outputs.values()) for (const { writer } of parts) writer.discard()
    this.outputs.clear()
    this.#keys.clear()
  }

  /** Rows that were not written are counted in the first part of their table. A table with no rows gets an empty one. */
  close(tables: readonly ConvertedTable[]): void {
    tables.forEach(({ member, tally, warnings }, table) => {
      const key = this.#keyOf(table, member)
      const earlier = this.input.memberPartitions ? [] : [...this.outputs.values()]
      const output = earlier.find((each) => each.key === key) ?? this.#outputFor(key, table, [])
      const first = output.parts[0] as Part
      first.tally.add({ rejected: tally.rejected, dropped: tally.dropped })
      first.warnings.push(...warnings)
    })
  }
}

async function writeFooters(workshop: Workshop, converted: ConvertedInput, staged: StagedOutputs): Promise<void> {
  const { blueprint, target } = workshop
  const convertedAt = timestampNow()
  const origin = originValues(blueprint, converted, [...staged.outputs.keys()].sort())
  for (const { key, parts } of staged.outputs.values()) {
    const identity = identityValues(blueprint, converted.input, key, convertedAt)
    const brought = staged.tablesOf(key, converted.tables).map((table) => table.keyValues)
    const carried = inDatasetCrs(workshop, carriedValues(target.schema, brought), (path) =>
      staged.outputs.has(path.replace(/\.parquet$/, '')),
    )
    for (const { writer, tally, warnings } of parts) {
      await writer.finish(
        footerOf(carried, identity, origin, countValues(target.schema, tally, warnings), {
          [LagoaKey.parts]: parts.length,
        }),
      )
    }
  }
}

/** The files under an output's key, found without listing a folder that may hold thousands. */
function* namesakes(dir: string, { folder, key }: Output): Generator<string> {
  yield outputName(folder, partFileName(key))
  for (let part = 1; part <= MAX_PARTS; part++) {
    const path = outputName(folder, partFileName(key, part))
    if (!existsSync(join(dir, path))) return
    yield path
  }
}

function refuseCaseClash(dir: string, paths: readonly string[]): void {
  const folded = paths.map((path) => path.toLowerCase())
  // The lock file exists by now, so this finds it only where case is ignored.
  if (new Set(folded).size === paths.length || !existsSync(join(dir, '.LOCK'))) return
  const clash = paths.find((_, at) => folded.indexOf(folded[at] as string) < at)
  throw new LagoaError(`${clash} differs only in case from another partition, and this disk ignores case`, {
    code: 'conflict',
    hint: 'Spell the partition values in one case.',
  })
}

export const pathsOf = ({ outputs }: Ready): string[] =>
  outputs.flatMap((output) => output.parts.map((_, index) => pathOf(output, index)))

interface Clearance {
  /** The input's own earlier rows. */
  readonly replaced: readonly Holding[]
  readonly leaving: readonly Holding[]
  /** Unreadable files under the outputs' names. */
  readonly broken: readonly string[]
  /** Nothing lies under those names, and nothing gives way. */
  readonly isNew: boolean
}

/** Changes nothing. Throws if publishing would overwrite another's file; undefined if the lake has the same already. */
export function clearanceFor(
  workshop: Workshop,
  job: OutputJob,
  ready: Ready,
  displaced: readonly string[],
): Clearance | undefined {
  const { blueprint } = workshop
  const { dir } = blueprint
  const { converted, outputs } = ready
  const { input } = converted
  const paths = pathsOf(ready)
  // Since the job was planned, another writer may have published a revision with other members or partitions.
  const namesVary = blueprint.plan.splitMembers || input.memberPartitions || blueprint.rowKeys(input).length > 0
  const holdings = FooterCache.of(dir).read([
    ...job.earlier,
    ...(namesVary ? parquetsNamedAfter(blueprint, input) : []),
    ...paths,
    ...outputs.flatMap((output) => [...namesakes(dir, output)]),
  ])
  const isOwnName = (path: string): boolean =>
    outputs.some(({ folder, key }) => partitionOf(path) === folder && partNumber(basename(path), key) !== undefined)
  const broken = [...holdings.broken.keys()].filter(isOwnName)
  if (broken.length === 0 && isAlreadyHeld(workshop, converted, holdings)) return undefined

  const replaced = blueprint.inReach(input, holdings.of(input))
  const leaving = [...replaced, ...displaced.flatMap((key) => holdings.ofRawKey(key))]
  const published = new Set(paths)
  const stranger = holdings.all.find((holding) => published.has(holding.file.path) && !leaving.includes(holding))
  if (stranger) throw nameTaken(dir, stranger.file)
  refuseCaseClash(dir, paths)
  return { replaced, leaving, broken, isNew: holdings.all.length + holdings.broken.size === 0 }
}

/** A new file that nothing depends on leaves its folders in `unsynced`, to be flushed once the lock is free. */
export async function publish(
  workshop: Workshop,
  job: OutputJob,
  ready: Ready,
  displaced: readonly string[],
  unsynced: string[],
): Promise<Outcome> {
  const { blueprint, target } = workshop
  const { dir } = blueprint
  const { converted, outputs } = ready
  const { input } = converted
  const clearance = clearanceFor(workshop, job, ready, displaced)
  if (!clearance) return { kind: 'skipped', file: input.file.relativePath }
  const { replaced, leaving, broken, isNew } = clearance
  const paths = pathsOf(ready)
  const published = new Set(paths)
  await storeRejects(dir, blueprint.rootOf(input), keyOf(input), converted.rejects)
  if (paths.length === 1 && isNew) {
    const [{ writer }] = outputs.flatMap(({ parts }) => parts) as [Part]
    unsynced.push(...(await placeFile(writer.path, join(dir, paths[0] as string))))
    return convertedOutcome(converted, paths)
  }
  for (const output of outputs) {
    // Last to first: until part 1 is there, the set shows itself to be incomplete.
    for (const [index, { writer }] of [...output.parts.entries()].reverse())
      await publishFile(writer.path, join(dir, pathOf(output, index)))
  }
  await removeHoldings(
    dir,
    leaving.filter(({ file }) => !published.has(file.path)),
    target.scratchDir,
  )
  await deleteParquets(
    dir,
    broken.filter((path) => !published.has(path)),
  )
  for (const key of displaced) await storeRejects(dir, blueprint.rootOf(input), key, [])
  return warnOfShrinkage(convertedOutcome(converted, paths), replaced)
}

export interface Ready {
  readonly converted: ConvertedInput
  readonly outputs: readonly Output[]
}

export async function completeStaging(
  workshop: Workshop,
  staged: StagedOutputs,
  converted: ConvertedInput,
): Promise<Ready> {
  staged.close(converted.tables)
  await writeFooters(workshop, converted, staged)
  return { converted, outputs: [...staged.outputs.values()] }
}

async function stage(workshop: Workshop, staged: StagedOutputs, signals: JobSignals): Promise<Ready> {
  return completeStaging(workshop, staged, await convertInput(workshop, staged.input, { ...signals, sink: staged }))
}

/** A job has several inputs only where they replace one file between them. None is then published without the rest. */
export async function runPlainJob(workshop: Workshop, job: OutputJob, signals: JobSignals): Promise<Outcome[]> {
  const stagings = job.inputs.map((input) => new StagedOutputs(workshop, input))
  const outcomes: Outcome[] = []
  const ready: Ready[] = []
  try {
    for (const staged of stagings) {
      const failed = (error: unknown): unknown => outcomes.push(failedOutcome(staged.input, error))
      await stage(workshop, staged, signals).then((each) => ready.push(each), failed)
    }
    if (ready.length === 0) return outcomes
    const done = new Set(ready.map(({ converted }) => keyOf(converted.input)))
    const displaced = keysGivingWay(job, done)
    const published: Outcome[] = []
    const unsynced: string[] = []
    await datasetLock(workshop.blueprint.dir, async () => {
      checkLease(workshop.target.lease)
      for (const next of ready) {
        const isLast = next === ready.at(-1)
        // What gives way to several files goes only when all are safe.
        if (isLast) await syncDirectories(unsynced.splice(0))
        published.push(await publish(workshop, job, next, isLast ? displaced : [], unsynced))
      }
    })
    await syncDirectories(unsynced)
    outcomes.push(...published)
    return outcomes
  } catch (error) {
    return [...outcomes, ...ready.map(({ converted }) => failedOutcome(converted.input, error))]
  } finally {
    for (const staged of stagings) staged.reset()
  }
}
