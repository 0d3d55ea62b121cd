import { createHash } from 'node:crypto'
import { remembered } from '../platform/index.js'
import {
  type Column,
  ColumnMapper,
  type ColumnType,
  type MappedColumn,
  type ReadOptions,
  siblingDigests,
  TEXT_SUFFIX,
} from '../tables/index.js'
import { MEMBER_KEY_COLUMN } from './footer-keys.js'
import { canonicalPartitionType, datasetDir, type PartitionType, partitionPath } from './layout.js'
import type { Input, Update } from './plan.js'
import type { Header, Holding } from './state/stored-files.js'

const PARTITION_COLUMN_TYPES: Readonly<Record<PartitionType, ColumnType>> = {
  varchar: 'text',
  int: 'int64',
  smallint: 'int16',
  double: 'double',
  date: 'date',
  boolean: 'boolean',
}

const shortDigest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16)

/** Digests are stored, so they must not depend on the order in which options were written. */
function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, each) =>
    each?.constructor === Object ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each,
  )
}

const castDigest = remembered((columns: readonly MappedColumn[]) =>
  shortDigest(
    canonicalJson(columns.map(({ name, cast, textName }) => (textName ? [name, cast, textName] : [name, cast]))),
  ),
)

/** A dataset under one plan: where each input goes, and how it is read. */
export class Dataset {
  readonly dir: string
  readonly partitionKeys: readonly string[]
  readonly mapper: ColumnMapper
  /** The columns that follow the files' own. */
  readonly trailingNames: readonly string[]
  readonly #optionDigests = new Map<string, string>()

  constructor(readonly plan: Update) {
    this.dir = datasetDir(plan.lakeDir, plan.sourceId, plan.datasetId)
    this.partitionKeys = Object.keys(plan.partitionTypes)
    this.trailingNames = [...(plan.constantColumns ?? []).map(({ name }) => name), MEMBER_KEY_COLUMN]
    this.mapper = new ColumnMapper(plan.contract, this.trailingNames)
  }

  get name(): string {
    return `${this.plan.sourceId}/${this.plan.datasetId}`
  }

  get schema(): readonly Column[] {
    return this.plan.schema ?? []
  }

  /** Its type follows from what the footers record of its values. */
  isInferred(name: string): boolean {
    const { infersTypes, inferredColumns } = this.plan
    if (!infersTypes) return inferredColumns?.includes(name) ?? false
    const isAdded = this.trailingNames.includes(name) || this.partitionKeys.includes(name) || name.endsWith(TEXT_SUFFIX)
    return !isAdded && this.mapper.declaredType(name) === undefined
  }

  /** A table with this header must be read once before it can be converted. */
  mustInfer(header: Header): boolean {
    return Boolean(this.plan.infersTypes) && this.mapper.map(header).some(({ name }) => this.isInferred(name))
  }

  readOptions(input: Input): ReadOptions {
    return { ...this.plan.read, ...input.read }
  }

  /** The partition keys whose value is the same for all the input's rows. */
  fixedKeys(input: Input): readonly string[] {
    if (this.plan.partitionSource !== 'rows') return this.partitionKeys
    return this.partitionKeys.filter((key) => input.partition[key] !== undefined)
  }

  /** The other partition keys. */
  rowKeys(input: Input): Column[] {
    const fixed = this.fixedKeys(input)
    return this.partitionColumns.filter(({ name }) => !fixed.includes(name))
  }

  get partitionColumns(): Column[] {
    return Object.entries(this.plan.partitionTypes).map(([name, type]) => ({
      name,
      type: PARTITION_COLUMN_TYPES[canonicalPartitionType(type)],
    }))
  }

  /** The folders of its fixed keys. */
  folderOf(input: Input): string {
    return partitionPath(this.fixedKeys(input), input.partition)
  }

  /** The folder under which all its outputs lie, in this revision or any other. */
  rootOf(input: Input): string {
    return input.memberPartitions ? '' : this.folderOf(input)
  }

  /** Those among the holdings that lie where the input's rows would. */
  inReach(input: Input, holdings: readonly Holding[]): Holding[] {
    if (holdings.length === 0 || input.memberPartitions) return [...holdings]
    const folder = this.folderOf(input)
    if (this.plan.partitionSource !== 'rows') return holdings.filter(({ file }) => file.partition === folder)
    const wanted = folder.split('/').filter(Boolean)
    return holdings.filter(({ file }) => wanted.every((each) => file.partition.split('/').includes(each)))
  }

  /** Values for the dataset's constant columns. */
  constantsOf(input: Input): Record<string, string | boolean | null> {
    return Object.fromEntries(
      this.plan.constantColumns?.map(({ name }) => [name, input.constants?.[name] ?? null]) ?? [],
    )
  }

  get memberColumns(): string[] {
    return this.plan.constantColumns?.filter(({ type }) => type === 'text').map(({ name }) => name) ?? []
  }

  /** Covers all that decides what tables with these headers become, so a rule for other columns changes nothing. */
  optionsDigest(input: Input, headers: readonly Header[]): string {
    const siblings = input.kind === 'query' ? undefined : siblingDigests(input.file.path)
    const facts = [
      { ...this.readOptions(input), tables: input.tables },
      this.constantsOf(input),
      input.group ?? Boolean(this.plan.splitMembers),
      input.kind === 'query' ? input.identity : undefined,
      headers.map((header) => castDigest(this.mapper.map(header))),
      ...(this.plan.gate?.length ? [this.plan.gate] : []),
      ...(input.conventions ? [{ conventions: input.conventions }] : []),
      ...(siblings === undefined ? [] : [siblings]),
      ...(input.companions?.length ? [input.companions.map(({ name }) => name)] : []),
      ...(headers.some((header) => this.mustInfer(header)) ? ['inferred'] : []),
      ...(this.plan.reader ? [{ reader: this.plan.reader.name, version: this.plan.reader.version }] : []),
    ]
    const signature = JSON.stringify(facts)
    const digest = this.#optionDigests.get(signature) ?? shortDigest(canonicalJson(facts))
    this.#optionDigests.set(signature, digest)
    return digest
  }
}
