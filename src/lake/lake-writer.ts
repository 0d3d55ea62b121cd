import { existsSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { DataFrame, LazyDataFrame } from 'nodejs-polars'
import { fileKey, versionOf } from '../archive/index.js'
import { withScratch } from '../platform/files/index.js'
import { checkStop, describeError, errorOf, fromFailure, inRun, localPath, type RunOptions } from '../platform/index.js'
import { checkGate, DataContract, quoteGlobFreePath } from '../tables/index.js'
import { parsePartition } from './check/partition-values.js'
import { DatasetDescriptor } from './descriptor.js'
import type {
  FileOptions,
  GroupOptions,
  LakeWriterOptions,
  MemberFile,
  ResultOptions,
  WriteOptions,
  WriteResult,
} from './lake-writer-options.js'
import { checkList, checkOptions } from './lake-writer-options.js'
import { datasetDir, isPartitionKey, lakeRoot, partFileName, partitionPath } from './layout.js'
import type { Outcome } from './outcome.js'
import { type DatasetShape, type Input, keyOf, type Update } from './plan.js'
import { DatasetState } from './state/dataset-state.js'
import type { Holding } from './state/stored-files.js'
import { inProcess, removeRows, updateDataset } from './write/index.js'

/** The fields of a member's entry in the footer, beside which its columns are stored. */
const MEMBER_FIELDS = /^(origin_.*|rows|converted_at|con(tract|verter)_version|outputs|cast_nulls|null_counts|lagoa)$/

function checkKey(key: string): void {
  partFileName(key)
  const quoted = { key: JSON.stringify(key) }
  if (fileKey(key) !== key) throw errorOf('usage', 'writer.stamped-key', quoted)
  if (key.startsWith('_')) throw errorOf('usage', 'writer.hidden-key', quoted)
}

function inputOf(path: string, { partition = {}, key, originKind = 'raw' }: WriteOptions): Input {
  const name = basename(path)
  checkKey(key ?? fileKey(name))
  if (originKind !== 'raw' && originKind !== 'file')
    throw errorOf('usage', 'writer.origin-kind', { value: JSON.stringify(originKind) })
  const file = { path: localPath(path), relativePath: path, name, key: fileKey(name), version: versionOf(name) }
  return { kind: originKind, file, key, partition }
}

function existing(input: Input): Input {
  if (statSync(input.file.path, { throwIfNoEntry: false })?.isFile()) return input
  throw errorOf('not-found', 'writer.no-file', { path: input.file.relativePath })
}

function queryOf(sql: string, identity: string, options: ResultOptions): Input {
  const { origin, key, originKind = 'raw' } = options
  if (origin !== undefined)
    return { ...existing(inputOf(origin, options)), kind: 'query', sql, identity, origin: originKind }
  if (key === undefined) throw errorOf('usage', 'writer.no-key')
  return { ...inputOf(key, options), kind: 'query', sql, identity }
}

/** Writes one dataset by the lake standard. Each write is atomic, and is skipped when the lake already has it. */
export class LakeWriter {
  readonly datasetDir: string
  readonly #options: LakeWriterOptions
  readonly #lakeDir: string
  readonly #descriptor: DatasetDescriptor
  readonly #shape: DatasetShape
  /** Whether a write has found one schema and every Parquet named after its origin, so later ones need not look. */
  #inOrder = false

  constructor(options: LakeWriterOptions) {
    checkOptions('writer', options)
    const { sourceId, datasetId, alias, converter, maxPartBytes, rowGroupBytes } = options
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
    this.#lakeDir = localPath(options.lakeDir ?? lakeRoot())
    this.datasetDir = datasetDir(this.#lakeDir, sourceId, datasetId)
    const gate = options.gate === undefined ? undefined : checkGate(options.gate)
    const sizes = { maxPartBytes, rowGroupBytes }
    this.#shape = { sourceId, datasetId, alias, contract, gate, converter, ...sizes, partitionTypes, partitionSource }
  }

  #update(inputs: readonly Input[], force: boolean | undefined, shape: Partial<DatasetShape> = {}): Update {
    for (const { partition } of inputs) {
      const values = parsePartition(partitionPath(this.#descriptor.partitionKeys, partition), this.#descriptor)
      if (!Array.isArray(values)) throw errorOf('usage', 'writer.bad-partition', { fault: values })
    }
    const isGroup = inputs[0]?.group !== undefined
    return {
      ...{ ...this.#shape, ...shape, inputs, lakeDir: this.#lakeDir },
      ...{ reconvert: force, acceptsLoss: force, acceptsOlder: force, shared: true },
      narrow: this.#inOrder && !isGroup,
      atomic: Boolean(this.#shape.gate?.length) && !isGroup,
    }
  }

  #inRun<Result>(call: RunOptions, work: () => Promise<Result>): Promise<Result> {
    const own = this.#options
    const { threads = own.threads, memoryBytes = own.memoryBytes, scratchDir = own.scratchDir } = call
    const signal = call.signal && own.signal ? AbortSignal.any([call.signal, own.signal]) : (call.signal ?? own.signal)
    return inRun({ signal, threads, memoryBytes, scratchDir }, work)
  }

  /** One outcome for each input, in their order. */
  async #run(update: Update, call: RunOptions): Promise<Outcome[]> {
    const { outcomes, failures } = await this.#inRun(call, async () => {
      const report = await updateDataset(update, inProcess())
      if (report.outcomes.some((outcome) => outcome?.kind === 'failed')) checkStop()
      return report
    })
    // No name tells which group holds a file.
    const isNamedAfterOrigin = ({ file, rawKey }: Holding): boolean =>
      !file.grouped && basename(file.path).startsWith(rawKey)
    this.#inOrder = failures.length === 0 && new DatasetState(update).holdings.all.every(isNamedAfterOrigin)
    // Another file's unreadable footer is for the audit to report; it does not undo this write.
    const failure = outcomes.includes(undefined) ? failures[0] : failures.find(({ code }) => code !== 'invalid-lake')
    if (failure) throw fromFailure(failure)
    return outcomes as Outcome[]
  }

  async #runOne(update: Update, call: RunOptions): Promise<WriteResult> {
    const [outcome] = (await this.#run(update, call)) as [Outcome]
    if (outcome.kind === 'failed') throw fromFailure(outcome.error)
    return outcome
  }

  /** Converts delimited text, a DBF or a DBC, plain or in any container. Throws, and changes nothing, if it is damaged. */
  async writeFile(path: string, options: FileOptions = {}): Promise<WriteResult> {
    checkOptions('file', options)
    const { read, splitMembers, force } = options
    return this.#runOne(this.#update([existing(inputOf(path, options))], force, { read, splitMembers }), options)
  }

  /** Converts many files faster than one by one. A file that fails is reported among the outcomes and stops no other. */
  async writeFiles(
    files: readonly (string | ({ readonly path: string } & Pick<WriteOptions, 'partition' | 'key'>))[],
    options: Omit<FileOptions, 'key'> = {},
  ): Promise<Outcome[]> {
    checkList('files', files)
    checkOptions('file', options)
    const { read, splitMembers, force } = options
    const inputs = files.map((file) =>
      typeof file === 'string'
        ? inputOf(file, options)
        : inputOf(file.path, { ...options, ...file, partition: { ...options.partition, ...file.partition } }),
    )
    return this.#run({ ...this.#update(inputs, force, { read, splitMembers }), narrow: false }, options)
  }

  /** Adds or updates members of the grouped Parquet `key`. Members that are not named keep their rows. */
  async writeGroup(key: string, members: readonly MemberFile[], options: GroupOptions = {}): Promise<Outcome[]> {
    if (this.#shape.partitionSource === 'rows') throw errorOf('usage', 'writer.group-by-rows')
    checkKey(key)
    checkList('members', members)
    checkOptions('group', options)
    const names = new Set(members.flatMap(({ columns }) => Object.keys(columns ?? {})))
    for (const name of names) {
      if (!isPartitionKey(name) || MEMBER_FIELDS.test(name) || this.#descriptor.partitionKeys.includes(name))
        throw errorOf('usage', 'writer.member-column', { name: JSON.stringify(name) })
    }
    const constantColumns = [...names].map((name) => ({ name, type: 'text' }) as const)
    const inputs = members.map(({ path, columns }) => ({ ...inputOf(path, options), group: key, constants: columns }))
    return this.#run(this.#update(inputs, options.force, { read: options.read, constantColumns }), options)
  }

  /** Takes the rows of these file keys out of a partition, be they Parquets or members. Returns the keys that had any. */
  async remove(keys: readonly string[], options: Pick<WriteOptions, 'partition' | 'signal'> = {}): Promise<string[]> {
    checkOptions('removal', options)
    const { partition } = options
    const inputs = keys.map((key) => inputOf(key, { key, partition }))
    const update = { ...this.#update(inputs, false), narrow: false }
    if (!existsSync(this.datasetDir)) return []
    let held: Input[] = []
    const choose = (): Holding[] => {
      const { matching } = new DatasetState(update)
      held = inputs.filter((input) => matching.isHeld(input))
      return [...new Set([...matching.held.values()].flat())]
    }
    await this.#inRun(options, () => removeRows(this.datasetDir, choose))
    return held.map(keyOf)
  }

  /** Stores the result of a DuckDB query. */
  async writeSql(sql: string, options: ResultOptions): Promise<WriteResult> {
    checkOptions('result', options)
    return this.#runOne(this.#update([queryOf(sql, sql, options)], options.force), options)
  }

  /** Stores a Polars DataFrame or LazyFrame. A lazy one is streamed, and is not run when the lake is up to date. */
  async writePolars(frame: DataFrame | LazyDataFrame, options: ResultOptions): Promise<WriteResult> {
    checkOptions('result', options)
    const write = async (dir: string): Promise<WriteResult> => {
      const path = join(dir, 'frame.parquet')
      const sql = `FROM read_parquet(${quoteGlobFreePath(path)}, hive_partitioning = false)`
      const input = queryOf(sql, 'polars', options)
      const update = this.#update([input], options.force)
      if (await new DatasetState(update).isFresh(input)) {
        await this.#run({ ...update, inputs: [] }, options)
        return { kind: 'skipped', file: input.file.relativePath }
      }
      await sinkFrame(frame, path, keyOf(input))
      return this.#runOne(update, options)
    }
    return this.#inRun(options, () => withScratch('.polars', write))
  }
}

async function sinkFrame(frame: DataFrame | LazyDataFrame, path: string, key: string): Promise<void> {
  try {
    if ('sinkParquet' in frame) await frame.sinkParquet(path, { compression: 'lz4' }).collect()
    else frame.writeParquet(path, { compression: 'lz4' })
  } catch (cause) {
    throw errorOf('query-failed', 'writer.polars-failed', { key, cause: describeError(cause) }, { cause })
  }
}
