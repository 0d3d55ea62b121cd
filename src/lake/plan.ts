import type { RawFile } from '../archive/index.js'
import type { Failure } from '../platform/index.js'
import type { Column, Contract, GateRule, ReadOptions, Report, TableHints } from '../tables/index.js'
import type { Signs } from './content/signs.js'
import type { OriginKind } from './footer-keys.js'

/** Values by partition key. Null is the Hive default partition. */
export type Partition = Readonly<Record<string, string | number | boolean | null>>

/** Some members of an archive, as globs for their base names, and where they go. */
export interface MemberPartition {
  readonly members: readonly string[]
  readonly partition: Partition
}

/** What every input has: its name, and where its rows go. */
interface Placement {
  /** A query without an origin has no file on disk, and this only carries its name. */
  readonly file: RawFile
  /** Stands for the file's own key. */
  readonly key?: string
  readonly partition: Partition
  /**
   * For an archive whose members say where they go; `partition` is then the first of these. The input owns all that
   * the dataset holds under its key, in any partition, since another revision may have had other members.
   */
  readonly memberPartitions?: readonly MemberPartition[]
  /** For an input that is only some tables of its file: its share of the file's bytes, from 0 to 1. */
  readonly portion?: number
  /** Only the start of each table is read, and the file is not hashed. For previews, never for a real lake. */
  readonly isSample?: boolean
  /** The converter knows that the file cannot be converted, so it fails without being read. */
  readonly refusal?: Failure
  /** The key of the grouped Parquet that holds it. Without one it gets a Parquet of its own, under its file key. */
  readonly group?: string
  /** Values for the dataset's `constantColumns`. */
  readonly constants?: Readonly<Record<string, string | boolean | null>>
  /** Only the tables with these names, of those that an archive or a workbook holds. */
  readonly tables?: readonly string[]
  readonly hints?: readonly TableHints[]
  /** By position among its tables: how to get the plain table out of each report. */
  readonly reports?: readonly (Report | undefined)[]
  /** Only `ingest` has them: what the user said of values that cannot tell. */
  readonly conventions?: { readonly decimalMark?: ',' | '.'; readonly dateOrder?: 'dmy' | 'mdy' }
  /** Other raw files that its reader needs. When they change, it is converted again. */
  readonly companions?: readonly RawFile[]
  /** Overrides the dataset's read options. */
  readonly read?: ReadOptions
  /** Keys of raw files whose rows, in this partition, give way to this file's: a preliminary edition, a twin. */
  readonly replaces?: readonly string[]
  /** Keys of raw files that already cover this one. While the partition holds one, this file is refused. */
  readonly coveredBy?: readonly string[]
}

/** A file of the raw archive, as a converter plans it. The audit looks for it there. */
export interface PlannedInput extends Placement {
  readonly kind?: 'raw'
}

/** A user's file. No archive keeps it, so its rows are kept for `lake undo` when they give way. */
interface UserInput extends Placement {
  readonly kind: 'file'
}

interface QueryInput extends Placement {
  readonly kind: 'query'
  readonly sql: string
  /** The output is stale when this changes. */
  readonly identity: string
  /** The same identity means the same rows, so the output is fresh without an origin. */
  readonly isRepeatable?: boolean
  /** The kind of `file`, where the rows derive from one. */
  readonly origin?: 'raw' | 'file'
}

export type Input = PlannedInput | UserInput | QueryInput

/** What a dataset is, whatever its inputs. */
export interface DatasetShape {
  readonly sourceId: string
  readonly datasetId: string
  /** In folder order, with their canonical types. */
  readonly partitionTypes: Readonly<Record<string, string>>
  /** With `rows`, a key that an input gives no value takes it from the column of that name. */
  readonly partitionSource?: 'file' | 'rows'
  /** Keys whose value is the slug or the day of a column, with that column. */
  readonly derivedKeys?: Readonly<Record<string, string>>
  readonly alias?: string
  readonly converter?: string
  readonly maxPartBytes?: number
  /** The most raw bytes in a row group. */
  readonly rowGroupBytes?: number
  readonly contract?: Contract
  readonly read?: ReadOptions
  readonly gate?: readonly GateRule[]
  /** Code that makes the tables of a raw file, where read options cannot. A new `version` converts the files again. */
  readonly reader?: { readonly name: string; readonly version: number; readonly moduleUrl: string }
  /** Columns after the file's own, with one value for each input. In a grouped file, text ones are member columns. */
  readonly constantColumns?: readonly { readonly name: string; readonly type: 'text' | 'boolean' }[]
  /** One Parquet for each member of an archive, under composite keys, instead of their concatenation. */
  readonly splitMembers?: boolean
  /** The dataset is one snapshot: whatever it holds from other raw files gives way to these inputs. */
  readonly snapshot?: boolean
  /** A table with fewer columns fails its file: its separator is not one that is known. */
  readonly fewestColumns?: number
  /** A row with too many or too few fields fails its file, instead of being rejected. */
  readonly refuseRaggedRows?: boolean
  /** A column that the contract does not type gets the type that all the dataset's files allow. */
  readonly infersTypes?: boolean
  /** One commit for all the stale inputs or, if one fails, none. A `unique` rule and `replace` imply it. */
  readonly atomic?: boolean
  /** A column of text in which people look for one value, and by which the files are not sorted. It gets a Bloom filter. */
  readonly searchedColumn?: string
  /** What a file's content must show. One that contradicts its name fails. */
  readonly signs?: Signs
  /** Keys of raw files that were refused, here or under another dataset. Pruning leaves their earlier rows. */
  readonly sparedKeys?: readonly string[]
}

/** What a converter wants a dataset to hold. */
export interface DatasetPlan extends DatasetShape {
  readonly inputs: readonly PlannedInput[]
}

/** A worker on another machine may commit only while it holds its job's lease. */
export interface Lease {
  /** A file with a line for each attempt at the job. The last holds the lease. */
  readonly path: string
  readonly token: string
}

/** A plan to carry out in one lake. Plain data, so that it can be sent to another process. */
export interface Update extends DatasetShape {
  readonly inputs: readonly Input[]
  readonly lakeDir: string
  /** Columns whose type follows from what the dataset's footers record of them, so stored values give way to it. */
  readonly inferredColumns?: readonly string[]
  /** Keys whose rows go, whatever they came from. */
  readonly removedKeys?: readonly string[]
  /** Convert even what is fresh. */
  readonly reconvert?: boolean
  /** Let a revision in that has lost over half of its rows, or all its columns. A list names the files. */
  readonly acceptsLoss?: boolean | readonly string[]
  /** Let a file replace one with a later stamp. */
  readonly acceptsOlder?: boolean
  /** Remove what came from raw files that the plan no longer has. */
  readonly prune?: boolean
  /** Convert a file whose content contradicts its name, and say so in its footer. */
  readonly trustNames?: boolean
  /** Hash every raw file instead of trusting its manifest. */
  readonly rehash?: boolean
  /** All that the dataset holds gives way to these inputs. */
  readonly replace?: boolean
  /** Under `replace`, and in a dry run: the dataset's folder whose files of the same keys these inputs revise. */
  readonly revises?: string
  /** The caller answers for the conventions, so it may write among the Parquets of other tools. */
  readonly shared?: boolean
  /** The dataset was just seen to be in order, so look only at the Parquets named after these inputs. */
  readonly narrow?: boolean
  /** Only a build has one, and knows all the dataset's files: the command that builds this dataset alone. */
  readonly command?: string
  /** Stands for the raw files as they were before the update, where a seal is worth having. */
  readonly rawIdentity?: string
  /** The columns of every Parquet, once they are fixed. */
  readonly schema?: readonly Column[]
  /** Names its commits, which are undone together. */
  readonly change?: string
  /** For jobs that came through a queue. */
  readonly lease?: Lease
}

export const keyOf = (input: Input): string => input.key ?? input.file.key

/** What the footer says of where the rows came from. */
export const originKindOf = (input: Input): OriginKind =>
  input.kind === 'query' ? (input.origin ?? 'query') : (input.kind ?? 'raw')

export const comparesKeys = ({ gate }: DatasetShape): boolean => gate?.some(({ rule }) => rule === 'unique') ?? false

/** If a file failed by itself under a `unique` rule, its earlier rows would stay, and their keys were never compared. */
export const isAtomic = (update: Update): boolean => Boolean(update.atomic || update.replace) || comparesKeys(update)

/** Every partition that the input's plan names. */
export function partitionsOf({ partition, memberPartitions }: Input): Partition[] {
  return memberPartitions?.map((each) => each.partition) ?? [partition]
}
