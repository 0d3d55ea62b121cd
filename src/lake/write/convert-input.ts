// Reads one input into a sink, and proves that what was read is the file that its digest names.
import { existsSync, type Stats, statSync } from 'node:fs'
import type { Column } from '../../columnar/types.js'
import {
  type Conversion,
  type ConversionRequest,
  convertTables,
  type RowGroupSink,
} from '../../convert/convert-tables.js'
import { type Destination, planTable } from '../../convert/encode-plan.js'
import type { EncoderPool } from '../../convert/encoder-pool.js'
import type { Gate } from '../../convert/gate-keys.js'
import type { Warning } from '../../convert/report.js'
import { Tally } from '../../convert/tally.js'
import { firstBlocks } from '../../formats/first-blocks.js'
import { siblingDigests } from '../../formats/geo/shapefile/siblings.js'
import { DAMAGED_FILE_HINT, type Failure, LagoaError, toFailure } from '../../platform/errors.js'
import { sha256File, trustedDigest } from '../../raw/digest.js'
import { MANIFEST_SUFFIX, type Manifest, readManifest } from '../../raw/manifest.js'
import { MEMBER_KEY_COLUMN } from '../footer-keys.js'
import type { Outcome } from '../outcome.js'
import type { Partition, PlannedInput } from '../plan.js'
import { type Blueprint, keyOf } from './blueprint.js'
import { comparesKeys, type DatasetTarget } from './dataset-work.js'
import { comesFrom, followsPlan, needsRawFile } from './freshness.js'
import { memberRouter } from './member-router.js'
import { openInput } from './open-input.js'
import { rememberDigest, sharedDigest } from './raw-digests.js'
import { fingerprintOf, hasSettled, rawBytesOf } from './raw-stat.js'
import { refuseFewColumns, refuseRaggedRows } from './shape-checks.js'
import type { Header, Holdings } from './stored-files.js'

/** What the jobs of one process share. */
export interface Workshop {
  readonly target: DatasetTarget
  readonly blueprint: Blueprint
  readonly pool: EncoderPool
  readonly gate?: Gate
}

export interface JobSignals {
  readonly onProgress: (rawBytes: number) => void
  /** The job has read all its inputs, so the next may start. */
  readonly onRead: () => void
}

interface RoutedSink extends RowGroupSink {
  /** Says where a table's rows go, before the first of them. */
  route?(table: number, partition: Partition): void
}

export interface ConvertedInput extends Conversion {
  readonly input: PlannedInput
  /** Undefined for a query without an origin. */
  readonly sha256: string | undefined
  readonly manifest: Manifest | undefined
  readonly tally: Tally
  readonly warnings: readonly Warning[]
  /** The distinct ones. */
  readonly headers: readonly Header[]
}

const MANIFEST_HINT = `${DAMAGED_FILE_HINT} If it was changed on purpose, delete its manifest.`

function destinationOf(
  blueprint: Blueprint,
  schema: readonly Column[],
  input: PlannedInput,
  partition: Partition,
): Destination {
  return {
    schema,
    mapper: blueprint.mapper,
    constants: {
      ...blueprint.constantsOf(input),
      ...(input.group !== undefined && { [MEMBER_KEY_COLUMN]: keyOf(input) }),
    },
    fixedPartition: Object.fromEntries(blueprint.fixedKeys(input).map((key) => [key, partition[key] ?? null])),
    rowPartition: blueprint.rowKeys(input),
    derivedKeys: blueprint.plan.derivedKeys,
    hints: input.hints,
  }
}

/** Hashes the raw file while it is converted. The result, asked for afterwards, throws if the file is not sound. */
function watchRawFile(
  { target, blueprint }: Workshop,
  { file, portion = 1 }: PlannedInput,
  stat: Stats,
): () => Promise<{ sha256: string; manifest?: Manifest }> {
  const isWorthKeeping = hasSettled(stat)
  const siblings = siblingDigests(file.path)
  const isShared = portion < 1 && !target.rehash
  const hashed = isShared ? sharedDigest(blueprint.dir, file.path, stat) : sha256File(file.path)
  hashed.catch(() => {})
  return async () => {
    const sha256 = await hashed
    const now = statSync(file.path)
    if (
      now.ino !== stat.ino ||
      now.size !== stat.size ||
      now.mtimeMs !== stat.mtimeMs ||
      siblingDigests(file.path) !== siblings
    ) {
      throw new LagoaError(`${file.name} changed while it was being read`, {
        code: 'conflict',
        hint: 'Run the command again.',
      })
    }
    const manifest = existsSync(file.path + MANIFEST_SUFFIX) ? readManifest(file.path) : undefined
    const trusted = manifest && trustedDigest(file.path, stat, () => manifest)
    if (!target.rehash && trusted && trusted !== sha256) {
      throw new LagoaError(`${file.name} does not have the SHA-256 that its manifest records`, {
        code: 'corrupt-source',
        hint: MANIFEST_HINT,
      })
    }
    // Text that is cut at the end of a line shows no other sign of it.
    if (!target.rehash && stat.size < (manifest?.size_bytes ?? 0) && manifest?.sha256 !== sha256) {
      const message = `${file.name} has ${stat.size} bytes, but its manifest records ${manifest?.size_bytes}`
      throw new LagoaError(message, { code: 'truncated-source', hint: MANIFEST_HINT })
    }
    if (
      !trusted &&
      !isShared &&
      isWorthKeeping &&
      fingerprintOf(now) === fingerprintOf(stat) &&
      existsSync(blueprint.dir)
    )
      rememberDigest(blueprint.dir, stat, sha256)
    return { sha256, manifest: manifest?.sha256 === sha256 ? manifest : undefined }
  }
}

/** On failure, what the sink has received is still in it. */
export async function convertInput(
  workshop: Workshop,
  input: PlannedInput,
  flow: Pick<ConversionRequest, 'turn'> & JobSignals & { readonly sink: RoutedSink },
): Promise<ConvertedInput> {
  const { target, blueprint, pool, gate } = workshop
  const stat = input.originKind === 'query' || input.isSample ? undefined : statSync(input.file.path)
  const verified = stat && watchRawFile(workshop, input, stat)
  let reported = 0
  const onProgress = (share: number): void => {
    const bytes = Math.max(reported, Math.floor(share * rawBytesOf(input, stat)))
    flow.onProgress(bytes - reported)
    reported = bytes
  }
  const { scratchDir, schema } = target
  const router = input.memberPartitions && (await memberRouter(input.file, input.memberPartitions))
  const conversion = await convertTables({
    ...flow,
    name: input.file.name,
    pool,
    open(encodings) {
      const tables = openInput(blueprint, input, { encodings, scratchDir, onProgress }, schema)
      return input.isSample ? firstBlocks(tables) : tables
    },
    plan: ({ table, member }, position) => {
      refuseFewColumns(blueprint.plan, table)
      const partition = router?.partitionOf(member) ?? input.partition
      flow.sink.route?.(position, partition)
      return planTable(table, { ...destinationOf(blueprint, schema, input, partition), gate }, position)
    },
    gate,
  })
  const { sha256, manifest } = (await verified?.()) ?? {}
  router?.checkAllMet()
  refuseRaggedRows(blueprint.plan, input, conversion)
  const { tables } = conversion
  const tally = new Tally()
  for (const table of tables) tally.add(table.tally)
  const headers = [...new Map(tables.map(({ columns }) => [JSON.stringify(columns), columns])).values()]
  return { ...conversion, input, sha256, manifest, tally, headers, warnings: tables.flatMap((table) => table.warnings) }
}

/** Whether another writer has published the same thing in the meantime. */
export function isAlreadyHeld(
  { target, blueprint }: Workshop,
  { input, sha256 }: ConvertedInput,
  holdings: Holdings,
): boolean {
  const held = blueprint.inReach(input, holdings.of(input))
  // Which rows repeat a key depends on the other files too.
  if (
    target.force ||
    comparesKeys(target.plan) ||
    !comesFrom(held, sha256) ||
    !followsPlan(blueprint, input, held, target.requireContract)
  )
    return false
  return !needsRawFile(blueprint.dir, held, target.schema)
}

export function convertedOutcome({ input, tally, warnings }: ConvertedInput, outputs: readonly string[]): Outcome {
  return {
    kind: 'converted',
    file: input.file.relativePath,
    outputs,
    rows: tally.rows,
    failedValues: { ...tally.failed },
    warnings,
  }
}

export function failureOf({ file }: PlannedInput, error: unknown): Failure {
  const failure = toFailure(error)
  return failure.message.includes(file.name) ? failure : { ...failure, message: `${file.name}: ${failure.message}` }
}

export function failedOutcome(input: PlannedInput, error: unknown): Outcome {
  return { kind: 'failed', file: input.file.relativePath, error: failureOf(input, error) }
}
