import * as v from 'valibot'
import { checkValue, mapping, numeric, type RunOptions } from '../platform/index.js'
import type { Contract, GateRule, ReadOptions } from '../tables/index.js'
import type { DescriptorFields } from './descriptor.js'
import type { Outcome } from './outcome.js'
import type { Partition } from './plan.js'

export interface LakeWriterOptions
  extends Omit<DescriptorFields, 'contractId' | 'contractVersion' | 'converter'>,
    RunOptions {
  /** Default: `lakeRoot()`. */
  readonly lakeDir?: string
  readonly contract?: Contract
  /** Quality rules for every write. With any, `writeFiles` publishes all of its files or none. */
  readonly gate?: readonly GateRule[]
  /** Your program's name, for the descriptor and the footers. */
  readonly converter?: string
  /** An output is split into `-001`, `-002`… at about this size. Default 512 MB. */
  readonly maxPartBytes?: number
  /** The most raw bytes in a row group. Default: about 131,072 rows, within 8 to 32 MB. */
  readonly rowGroupBytes?: number
}

const size = v.optional(numeric('integer', 1))
const SIZES = mapping({ maxPartBytes: size, rowGroupBytes: size, threads: size, memoryBytes: size }, { isOpen: true })

export const checkWriterOptions = (options: LakeWriterOptions): void => checkValue(SIZES, options)

export interface WriteOptions {
  /** With `partitionSource: 'rows'`, a key that is left out comes from the column of that name. Otherwise it is null. */
  readonly partition?: Partition
  /** The Parquet's name. Default: the file key of its origin. */
  readonly key?: string
  /** `raw`, the default, is a file of the raw archive, which the audit looks for there. `file` is any other. */
  readonly originKind?: 'raw' | 'file'
  /** Write even if the lake is up to date, has a later revision, or would lose over half of the file's rows. */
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

export type GroupOptions = Omit<FileOptions, 'key' | 'splitMembers'>

export type WriteResult = Exclude<Outcome, { kind: 'failed' }>
