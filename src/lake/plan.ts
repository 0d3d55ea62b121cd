import type { TableHints } from '../convert/table-hints.js'
import type { ReadOptions } from '../formats/read-options.js'
import type { Failure } from '../platform/errors.js'
import type { RawFile } from '../raw/raw-file.js'
import type { Contract } from '../schema/contract.js'
import type { GateRule } from '../schema/gate.js'
import type { OriginKind } from './footer-keys.js'

/** Values by partition key. Null is the Hive default partition. */
export type Partition = Readonly<Record<string, string | number | boolean | null>>

/** Some members of an archive, as globs for their base names, and where they go. */
export interface MemberPartition {
  readonly members: readonly string[]
  readonly partition: Partition
}

/** One raw file and where it goes. */
export interface PlannedInput {
  readonly file: RawFile
  /** Default `raw`. With `query` there is no file on disk, and `file` only carries a name. */
  readonly originKind?: OriginKind
  /** The rows come from this query instead of the file. The output is stale when `identity` changes. */
  readonly query?: {
    readonly sql: string
    readonly identity: string
    /** The same identity means the same rows, so the output is fresh without an origin. */
    readonly isRepeatable?: boolean
  }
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
  /** Overrides the dataset's read options. */
  readonly read?: ReadOptions
  /** Keys of raw files whose rows, in this partition, give way to this file's: a preliminary edition, a twin. */
  readonly replaces?: readonly string[]
  /** Keys of raw files that already cover this one. While the partition holds one, this file is refused. */
  readonly coveredBy?: readonly string[]
}

/** What a converter wants a dataset to hold. Plain data, so that it can be sent to another process. */
export interface DatasetPlan {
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
  /** Keys of raw files that were refused, here or under another dataset. Pruning leaves their earlier rows. */
  readonly sparedKeys?: readonly string[]
  readonly inputs: readonly PlannedInput[]
}

/** Every partition that the input's plan names. */
export function partitionsOf({ partition, memberPartitions }: PlannedInput): Partition[] {
  return memberPartitions?.map((each) => each.partition) ?? [partition]
}
