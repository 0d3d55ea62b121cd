import { mkdirSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import type { DataFrame, LazyDataFrame } from 'nodejs-polars'
import type { ReadOptions } from '../../formats/read-options.js'
import { groupBy } from '../../platform/collections.js'
import { fromFailure, LagoaError, messageOf } from '../../platform/errors.js'
import { stagingName } from '../../platform/publish.js'
import { fileKey, versionOf } from '../../raw/names.js'
import type { Contract } from '../../schema/contract.js'
import { quoteGlobFreePath } from '../../sql/quote.js'
import { parsePartition } from '../check/partition-values.js'
import { DatasetDescriptor, type DescriptorFields } from '../descriptor.js'
import { datasetDir, lakeRoot, partFileName, partitionPath } from '../layout.js'
import type { Outcome } from '../outcome.js'
import type { DatasetPlan, Partition, PlannedInput } from '../plan.js'
import { keyOf } from './blueprint.js'
import type { DatasetRequest } from './dataset-work.js'
import { finishDataset } from './finish.js'
import { prepareDataset } from './prepare.js'
import { Survey } from './survey.js'

export interface LakeWriterOptions extends Omit<DescriptorFields, 'contractId' | 'contractVersion' | 'converter'> {
  /** Default: `lakeRoot()`. */
  readonly lakeDir?: string
  readonly contract?: Contract
  /** Your program's name, for the descriptor and the footers. */
  readonly converter?: string
  /** An output is split into `-001`, `-002`… at about this size. Default 512 MB. */
  readonly maxPartBytes?: number
  /** The most raw bytes in a row group. Default: about 131,072 rows, within 32 MB. */
  readonly rowGroupBytes?: number
  readonly threads?: number
  readonly memoryBytes?: number
  readonly scratchDir?: string
}

export interface WriteOptions {
  /** With `partitionSource: 'rows'`, a key that is left out comes from the column of that name. Otherwise it is null. */
  readonly partition?: Partition
  /** The Parquet's name. Default: the file key of its origin. */
  readonly key?: string
  /** `raw`, the default, is a file of the raw archive, which the audit looks for there. `file` is any other. */
  readonly originKind?: 'raw' | 'file'
  /** Write even if the lake is up to date. */
  readonly force?: boolean
}

export interface FileOptions extends WriteOptions {
  readonly read?: ReadOptions
  /** One Parquet for each member of an archive, under composite keys, instead of their concatenation. */
  readonly splitMembers?: boolean
}

export interface ResultOptions extends WriteOptions {
  /** The file that the rows derive from. Without one, give `key`; nothing is then ever skipped. */
  readonly origin?: string
}

export interface MemberFile {
  readonly path: string
  /** Text columns that are added to its rows, such as `{ uf: 'sp' }`. */
  readonly columns?: Readonly<Record<string, string | null>>
}

export interface GroupOptions extends Omit<FileOptions, 'key' | 'splitMembers'> {
  /** Keys of members to take out. */
  readonly remove?: readonly string[]
}

export type WriteResult = Exclude<Outcome, { kind: 'failed' }>

function usage(message: string): LagoaError {
  return new LagoaError(message, { code: 'usage' })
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
  if (key !== undefined && fileKey(key) !== key)
    throw usage(`The key ${JSON.stringify(key)} has a folder, a stamp or an extension.`)
  partFileName(key ?? file.key)
  if (path !== undefined && !statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new LagoaError(`There is no file at ${path}.`, { code: 'not-found' })
  }
  return { file, key, partition, originKind: path === undefined ? 'query' : originKind }
}

/** Writes one dataset by the lake standard. Each write is atomic, and is skipped when the lake already has it. */
export class LakeWriter {
  readonly datasetDir: string
  readonly #options: LakeWriterOptions
  readonly #lakeDir: string
  readonly #descriptor: DatasetDescriptor
  readonly #plan: Omit<DatasetPlan, 'inputs'>
  /** Whether a write has looked over the whole dataset, so that later ones need not. */
  #inOrder = false

  constructor(options: LakeWriterOptions) {
    const { sourceId, datasetId, alias, contract, converter, maxPartBytes, rowGroupBytes, threads, memoryBytes } =
      options
    for (const [name, value] of Object.entries({ maxPartBytes, rowGroupBytes, threads, memoryBytes })) {
      if (value !== undefined && !(Number.isSafeInteger(value) && value > 0))
        throw usage(`${name} must be a whole number from 1 up, and it is ${value}.`)
    }
    if (contract && !(contract.id && Number.isInteger(contract.version) && Array.isArray(contract.fields))) {
      throw usage('A contract needs an id, a whole number as its version, and a list of fields.')
    }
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
    const narrow = this.#inOrder && !inputs.some((input) => input.replaces?.length)
    const { scratchDir } = this.#options
    return {
      lakeDir: this.#lakeDir,
      plan: { ...this.#plan, ...plan, inputs },
      force,
      narrow,
      scratchDir,
      requireContract: true,
    }
  }

  /** One outcome for each input, in their order. */
  async #run(request: DatasetRequest): Promise<Outcome[]> {
    const { target, jobs, settled, warnings } = await prepareDataset(request)
    if (warnings[0]) throw new LagoaError(warnings[0].message, { code: 'conflict' })
    const outcomes = [...settled]
    if (jobs.length > 0) {
      const { convertJobs } = await import('./jobs.js')
      const { threads, memoryBytes } = this.#options
      await convertJobs(target, jobs, { threads, memoryBytes, onJobDone: (_, done) => outcomes.push(...done) })
    }
    const { failures } = await finishDataset(request)
    this.#inOrder = failures.length === 0
    // Another file's unreadable footer is for the audit to report; it does not undo this write.
    const failure = failures.find(({ code }) => code !== 'invalid-lake')
    if (failure) throw fromFailure(failure)
    const byFile = groupBy(outcomes, ({ file }) => file)
    return request.plan.inputs.map(({ file }) => byFile.get(file.relativePath)?.shift() as Outcome)
  }

  async #runOne(request: DatasetRequest): Promise<WriteResult> {
    const [outcome] = (await this.#run(request)) as [Outcome]
    if (outcome.kind === 'failed') throw fromFailure(outcome.error)
    return outcome
  }

  /** Converts delimited text, a DBF or a DBC, plain or in any container. Throws, and changes nothing, if it is damaged. */
  async writeFile(path: string, options: FileOptions = {}): Promise<WriteResult> {
    const { read, splitMembers, force } = options
    return this.#runOne(this.#request([inputOf(path, options)], force, { read, splitMembers }))
  }

  /** Converts many files faster than one by one. A file that fails is reported among the outcomes and stops no other. */
  async writeFiles(
    files: readonly (string | ({ readonly path: string } & Pick<WriteOptions, 'partition' | 'key'>))[],
    options: Omit<FileOptions, 'key'> = {},
  ): Promise<Outcome[]> {
    const { read, splitMembers, force } = options
    const inputs = files.map((file) =>
      typeof file === 'string' ? inputOf(file, options) : inputOf(file.path, { ...options, ...file }),
    )
    return this.#run({ ...this.#request(inputs, force, { read, splitMembers }), narrow: false })
  }

  /** Adds or updates members of the grouped Parquet `key`. Members that are not named keep their rows. */
  async writeGroup(key: string, members: readonly MemberFile[], options: GroupOptions = {}): Promise<Outcome[]> {
    if (this.#plan.partitionSource === 'rows') throw usage('A grouped file cannot take its partitions from the rows.')
    if (members.length === 0) throw usage(`Name at least one member of ${key}.`)
    partFileName(key)
    const names = new Set(members.flatMap(({ columns }) => Object.keys(columns ?? {})))
    const constantColumns = [...names].map((name) => ({ name, type: 'text' }) as const)
    const inputs = members.map(({ path, columns }) => ({
      ...inputOf(path, options),
      group: key,
      constants: columns,
      replaces: options.remove,
    }))
    return this.#run(this.#request(inputs, options.force, { read: options.read, constantColumns }))
  }

  /** Stores the result of a DuckDB query. */
  async writeSql(sql: string, options: ResultOptions): Promise<WriteResult> {
    return this.#runOne(
      this.#request([{ ...inputOf(options.origin, options), query: { sql, identity: sql } }], options.force),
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
    const input = { ...inputOf(options.origin, options), query }
    const request = this.#request([input], options.force)
    if (await new Survey(request).isFresh(input)) return { kind: 'skipped', file: input.file.relativePath }
    mkdirSync(scratchDir, { recursive: true })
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
