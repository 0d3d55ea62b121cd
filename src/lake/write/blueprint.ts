import { createHash } from 'node:crypto'
import type { Column, ColumnType } from '../../columnar/types.js'
import { siblingDigests } from '../../formats/geo/shapefile/siblings.js'
import type { ReadOptions } from '../../formats/read-options.js'
import { remembered } from '../../platform/collections.js'
import { ColumnMapper, type MappedColumn } from '../../schema/column-mapper.js'
import { MEMBER_KEY_COLUMN } from '../footer-keys.js'
import { canonicalPartitionType, datasetDir, type PartitionType, partitionPath } from '../layout.js'
import type { PlannedInput } from '../plan.js'
import type { DatasetTarget } from './dataset-work.js'
import type { Header, Holding } from './stored-files.js'

const PARTITION_COLUMN_TYPES: Readonly<Record<PartitionType, ColumnType>> = {
  varchar: 'text',
  int: 'int64',
  smallint: 'int16',
  double: 'double',
  date: 'date',
  boolean: 'boolean',
}

export const keyOf = (input: PlannedInput): string => input.key ?? input.file.key

const shortDigest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16)

/** Digests are stored, so they must not depend on the order in which options were written. */
function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, each) =>
    each?.constructor === Object ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each,
  )
}

const castDigest = remembered((columns: readonly MappedColumn[]) =>
  shortDigest(canonicalJson(columns.map(({ name, cast }) => [name, cast]))),
)

/** What a plan means for each of its inputs: where it goes, and how it is read. */
export class Blueprint {
  readonly dir: string
  readonly plan: DatasetTarget['plan']
  readonly partitionKeys: readonly string[]
  readonly mapper: ColumnMapper
  /** The columns that follow the files' own. */
  readonly trailingNames: readonly string[]
  readonly #optionDigests = new Map<string, string>()

  constructor({ lakeDir, plan }: Pick<DatasetTarget, 'lakeDir' | 'plan'>) {
    this.dir = datasetDir(lakeDir, plan.sourceId, plan.datasetId)
    this.plan = plan
    this.partitionKeys = Object.keys(plan.partitionTypes)
    this.trailingNames = [...(plan.constantColumns ?? []).map(({ name }) => name), MEMBER_KEY_COLUMN]
    this.mapper = new ColumnMapper(plan.contract, this.trailingNames)
  }

  get name(): string {
    return `${this.plan.sourceId}/${this.plan.datasetId}`
  }

  readOptions(input: PlannedInput): ReadOptions {
    return { ...this.plan.read, ...input.read }
  }

  /** The partition keys whose value is the same for all the input's rows. */
  fixedKeys(input: PlannedInput): readonly string[] {
    if (this.plan.partitionSource !== 'rows') return this.partitionKeys
    return this.partitionKeys.filter((key) => input.partition[key] !== undefined)
  }

  /** The other partition keys. */
  rowKeys(input: PlannedInput): Column[] {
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
  folderOf(input: PlannedInput): string {
    return partitionPath(this.fixedKeys(input), input.partition)
  }

  /** The folder under which all its outputs lie, in this revision or any other. */
  rootOf(input: PlannedInput): string {
    return input.memberPartitions ? '' : this.folderOf(input)
  }

  /** Those among the holdings that lie where the input's rows would. */
  inReach(input: PlannedInput, holdings: readonly Holding[]): Holding[] {
    if (holdings.length === 0 || input.memberPartitions) return [...holdings]
    const folder = this.folderOf(input)
    if (this.plan.partitionSource !== 'rows') return holdings.filter(({ file }) => file.partition === folder)
    const wanted = folder.split('/').filter(Boolean)
    return holdings.filter(({ file }) => wanted.every((each) => file.partition.split('/').includes(each)))
  }

  /** Values for the dataset's constant columns. */
  constantsOf(input: PlannedInput): Record<string, string | boolean | null> {
    return Object.fromEntries(
      this.plan.constantColumns?.map(({ name }) => [name, input.constants?.[name] ?? null]) ?? [],
    )
  }

  get memberColumns(): string[] {
    return this.plan.constantColumns?.filter(({ type }) => type === 'text').map(({ name }) => name) ?? []
  }

  /** Covers all that decides what tables with these headers become, so a rule for other columns changes nothing. */
  optionsDigest(input: PlannedInput, headers: readonly Header[]): string {
    const siblings = input.query ? undefined : siblingDigests(input.file.path)
    const facts = [
      { ...this.readOptions(input), tables: input.tables },
      this.constantsOf(input),
      input.group ?? Boolean(this.plan.splitMembers),
      input.query?.identity,
      headers.map((header) => castDigest(this.mapper.map(header))),
      ...(this.plan.gate?.length ? [this.plan.gate] : []),
      ...(siblings === undefined ? [] : [siblings]),
      ...(this.plan.reader ? [{ reader: this.plan.reader.name, version: this.plan.reader.version }] : []),
    ]
    const signature = JSON.stringify(facts)
    const digest = this.#optionDigests.get(signature) ?? shortDigest(canonicalJson(facts))
    this.#optionDigests.set(signature, digest)
    return digest
  }
}
