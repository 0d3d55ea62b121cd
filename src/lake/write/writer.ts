import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import type { DataFrame, LazyDataFrame } from 'nodejs-polars'
import { groupBy } from '../../platform/collections.js'
import { fromFailure, LagoaError, messageOf } from '../../platform/errors.js'
import { stagingName, sweepDeadOwners } from '../../platform/publish.js'
import { fileKey, versionOf } from '../../raw/names.js'
import { DataContract } from '../../schema/data-contract.js'
import { checkGate } from '../../schema/gate-rules.js'
import { quoteGlobFreePath } from '../../sql/quote.js'
import { parsePartition } from '../check/partition-values.js'
import { DatasetDescriptor } from '../descriptor.js'
import { MEMBER_KEY_COLUMN } from '../footer-keys.js'
import { datasetDir, datasetLock, isPartitionKey, lakeRoot, partFileName, partitionPath } from '../layout.js'
import type { Outcome } from '../outcome.js'
import type { DatasetPlan, PlannedInput } from '../plan.js'
import { forgetRejects } from '../rejects.js'
import { keyOf } from './blueprint.js'
import { loadSchema } from './dataset-schema.js'
import type { DatasetRequest } from './dataset-work.js'
import { finishDataset } from './finish.js'
import { prepareDataset } from './prepare.js'
import type { Holding } from './stored-files.js'
import { Survey } from './survey.js'
import type {
  FileOptions,
  GroupOptions,
  LakeWriterOptions,
  MemberFile,
  ResultOptions,
  WriteOptions,
  WriteResult,
} from './writer-options.js'

/** The fields of a member's entry in the footer, beside which its columns are stored. */
const MEMBER_FIELDS = /^(origin_.*|rows|converted_at|con(tract|verter)_version|outputs|cast_nulls|null_counts|lagoa)$/

function usage(message: string): LagoaError {
  return new LagoaError(message, { code: 'usage' })
}

function checkKey(key: string): void {
  partFileName(key)
  const fault =
    (fileKey(key) !== key && 'has a stamp or an extension') ||
    (key.startsWith('_') && 'starts with "_", and PyArrow skips such files')
  if (fault) throw usage(`The key ${JSON.stringify(key)} ${fault}. Give another key.`)
}

function inputOf(path: string | undefined, { partition = {}, key, originKind }: WriteOptions): PlannedInput {
  if (path === undefined && key === undefined) throw usage('Give the result an origin or a key.')
  const name = path === undefined ? (key as string) : basename(path)
  const file = {
    path: path === undefined ? '' : resolve(path),
    relativePath: path ?? name,
    name,
    key: fileKey(name),
    version: versionOf(name),
  }
  checkKey(key ?? file.key)
  if (originKind !== undefined && originKind !== 'raw' && originKind !== 'file')
    throw usage(`originKind is "raw" or "file", not ${JSON.stringify(originKind)}.`)
  return { file, key, partition, originKind: path === undefined ? 'query' : originKind }
}

function existing(input: PlannedInput): PlannedInput {
  const { path, relativePath } = input.file
  if (input.originKind === 'query' || statSync(path, { throwIfNoEntry: false })?.isFile()) return input
  throw new LagoaError(`There is no file at ${relativePath}.`, { code: 'not-found' })
}

/** Writes one dataset by the lake standard. Each write is atomic, and is skipped when the lake already has it. */
export class LakeWriter {
  readonly datasetDir: string
  readonly #options: LakeWriterOptions
  readonly #lakeDir: string
  readonly #descriptor: DatasetDescriptor
  readonly #plan: Omit<DatasetPlan, 'inputs'>
  /** Whether a write has found one schema and every Parquet named after its origin, so later ones need not look. */
  #inOrder = false

  constructor(options: LakeWriterOptions) {
    const { sourceId, datasetId, alias, converter, maxPartBytes, rowGroupBytes, threads, memoryBytes } = options
    for (const [name, value] of Object.entries({ maxPartBytes, rowGroupBytes, threads, memoryBytes })) {
      if (value !== undefined && !(Number.isSafeInteger(value) && value > 0))
        throw usage(`${name} must be a whole number from 1 up, and it is ${value}.`)
    }
    const contract = options.contract && new DataContract(options.contract)
    const partitionKeys = options.partitionKeys ?? Object.keys(options.partitionTypes ?? {})
    const yearType = partitionKeys.includes('ano') ? { ano: 'int' } : undefined
    this.#descriptor = new DatasetDescriptor({
      ...options,
      partitionKeys,
      partitionTypes: { ...yearType, ...options.partitionTypes },
    })
    const { partitionTypes, partitionSource } = this.#descriptor
    this.#options = options
    this.#lakeDir = resolve(options.lakeDir ?? lakeRoot())
    this.datasetDir = datasetDir(this.#lakeDir, sourceId, datasetId)
    this.#plan = {
      sourceId,
      datasetId,
      alias,
      contract,
      gate: options.gate === undefined ? undefined : checkGate(options.gate),
      converter,
      maxPartBytes,
      rowGroupBytes,
      partitionTypes,
      partitionSource,
    }
  }

  #request(
    inputs: readonly PlannedInput[],
    force: boolean | undefined,
    plan: Partial<DatasetPlan> = {},
  ): DatasetRequest {
    for (const { partition } of inputs) {
      const values = parsePartition(partitionPath(this.#descriptor.partitionKeys, partition), this.#descriptor)
      if (typeof values === 'string') throw usage(`${values}.`)
    }
    const { scratchDir } = this.#options
    return {
      lakeDir: this.#lakeDir,
      plan: { ...this.#plan, ...plan, inputs },
      force,
      // No name tells which group holds a file.
      narrow:
        this.#inOrder &&
        !inputs[0]?.group &&
        !loadSchema(this.datasetDir)?.some(({ name }) => name === MEMBER_KEY_COLUMN),
      scratchDir,
      requireContract: true,
      allOrNothing: Boolean(this.#plan.gate?.length) && !inputs[0]?.group,
    }
  }

  async #finish(request: DatasetRequest): Promise<void> {
    const { failures } = await finishDataset(request)
    const isNamedAfterOrigin = ({ file, rawKey }: Holding): boolean => basename(file.path).startsWith(rawKey)
    this.#inOrder = failures.length === 0 && new Survey(request).holdings.all.every(isNamedAfterOrigin)
    // Another file's unreadable footer is for the audit to report; it does not undo this write.
    const failure = failures.find(({ code }) => code !== 'invalid-lake')
    if (failure) throw fromFailure(failure)
  }

  /** One outcome for each input, in their order. */
  async #run(request: DatasetRequest): Promise<Outcome[]> {
    const { target, jobs, settled, warnings } = await prepareDataset(request)
    if (warnings[0]) throw new LagoaError(warnings[0].message, { code: 'conflict' })
    const outcomes = new Map<PlannedInput, Outcome | undefined>()
    const assign = (inputs: readonly PlannedInput[], done: readonly Outcome[]): void => {
      const byFile = groupBy(done, ({ file }) => file)
      for (const input of inputs)
        if (!outcomes.has(input)) outcomes.set(input, byFile.get(input.file.relativePath)?.shift())
    }
    if (jobs.length > 0) {
      const { convertJobs } = await import('./jobs.js')
      const { threads, memoryBytes } = this.#options
      await convertJobs(target, jobs, { threads, memoryBytes, onJobDone: (job, done) => assign(job.inputs, done) })
    }
    await this.#finish(request)
    assign(request.plan.inputs, settled)
    return request.plan.inputs.map((input) => outcomes.get(input) as Outcome)
  }

  async #runOne(request: DatasetRequest): Promise<WriteResult> {
    const [outcome] = (await this.#run(request)) as [Outcome]
    if (outcome.kind === 'failed') throw fromFailure(outcome.error)
    return outcome
  }

  /** Converts delimited text, a DBF or a DBC, plain or in any container. Throws, and changes nothing, if it is damaged. */
  async writeFile(path: string, options: FileOptions = {}): Promise<WriteResult> {
    const { read, splitMembers, force } = options
    return this.#runOne(this.#request([existing(inputOf(path, options))], force, { read, splitMembers }))
  }

  /** Converts many files faster than one by one. A file that fails is reported among the outcomes and stops no other. */
  async writeFiles(
    files: readonly (string | ({ readonly path: string } & Pick<WriteOptions, 'partition' | 'key'>))[],
    options: Omit<FileOptions, 'key'> = {},
  ): Promise<Outcome[]> {
    const { read, splitMembers, force } = options
    const inputs = files.map((file) =>
      typeof file === 'string'
        ? inputOf(file, options)
        : inputOf(file.path, { ...options, ...file, partition: { ...options.partition, ...file.partition } }),
    )
    return this.#run({ ...this.#request(inputs, force, { read, splitMembers }), narrow: false })
  }

  /** Adds or updates members of the grouped Parquet `key`. Members that are not named keep their rows. */
  async writeGroup(key: string, members: readonly MemberFile[], options: GroupOptions = {}): Promise<Outcome[]> {
    if (this.#plan.partitionSource === 'rows') throw usage('A grouped file cannot take its partitions from the rows.')
    checkKey(key)
    const names = new Set(members.flatMap(({ columns }) => Object.keys(columns ?? {})))
    for (const name of names) {
      if (!isPartitionKey(name) || MEMBER_FIELDS.test(name) || this.#descriptor.partitionKeys.includes(name))
        throw usage(
          `${JSON.stringify(name)} cannot name a member column: use lower snake case, and no partition key or footer field.`,
        )
    }
    const constantColumns = [...names].map((name) => ({ name, type: 'text' }) as const)
    const inputs = members.map(({ path, columns }) => ({
      ...inputOf(path, options),
      group: key,
      constants: columns,
    }))
    return this.#run(this.#request(inputs, options.force, { read: options.read, constantColumns }))
  }

  /** Takes the rows of these file keys out of a partition, be they Parquets or members. Returns the keys that had any. */
  async remove(keys: readonly string[], { partition }: Pick<WriteOptions, 'partition'> = {}): Promise<string[]> {
    const inputs = keys.map((key) => inputOf(undefined, { key, partition }))
    const request = { ...this.#request(inputs, false), narrow: false }
    if (!existsSync(this.datasetDir)) return []
    const { removeHoldings } = await import('./rewrite.js')
    return datasetLock(this.datasetDir, async () => {
      const survey = new Survey(request)
      const leaving = [...new Set(inputs.flatMap((input) => survey.heldOf(input)))]
      for (const { file, rawKey } of leaving) forgetRejects(this.datasetDir, file.partition, rawKey)
      await removeHoldings(this.datasetDir, leaving, request.scratchDir)
      return inputs.filter((input) => survey.matching.isHeld(input)).map(keyOf)
    })
  }

  /** Stores the result of a DuckDB query. */
  async writeSql(sql: string, options: ResultOptions): Promise<WriteResult> {
    return this.#runOne(
      this.#request([{ ...existing(inputOf(options.origin, options)), query: { sql, identity: sql } }], options.force),
    )
  }

  /** Stores a Polars DataFrame or LazyFrame. A lazy one is streamed, and is not run when the lake is up to date. */
  async writePolars(frame: DataFrame | LazyDataFrame, options: ResultOptions): Promise<WriteResult> {
    const scratchDir = this.#options.scratchDir ?? (process.env.QUANTILICA_LAKE_SCRATCH || tmpdir())
    const path = join(scratchDir, stagingName('.polars'))
    const query = {
      sql: `FROM read_parquet(${quoteGlobFreePath(path)}, hive_partitioning = false)`,
      identity: 'polars',
    }
    const input = { ...existing(inputOf(options.origin, options)), query }
    const request = this.#request([input], options.force)
    if (await new Survey(request).isFresh(input)) {
      await this.#finish(request)
      return { kind: 'skipped', file: input.file.relativePath }
    }
    mkdirSync(scratchDir, { recursive: true })
    await sweepDeadOwners(scratchDir)
    try {
      await sinkFrame(frame, path, keyOf(input))
      return await this.#runOne(request)
    } finally {
      rmSync(path, { force: true })
    }
  }
}

async function sinkFrame(frame: DataFrame | LazyDataFrame, path: string, key: string): Promise<void> {
  try {
    if ('sinkParquet' in frame) await frame.sinkParquet(path, { compression: 'lz4' }).collect()
    else frame.writeParquet(path, { compression: 'lz4' })
  } catch (cause) {
    throw new LagoaError(`Polars failed to produce ${key}: ${messageOf(cause)}`, { code: 'query-failed', cause })
  }
}
