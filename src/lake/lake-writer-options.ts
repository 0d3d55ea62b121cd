import * as v from 'valibot'
import type { RawFile } from '../archive/index.js'
import { BOOLEAN, checkValue, expecting, listOf, mapping, numeric, type RunOptions, TEXT } from '../platform/index.js'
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
  /** The most raw bytes in a row group. Default: about 131,072 rows, within 8 to 24 MB. */
  readonly rowGroupBytes?: number
}

/** Its `RunOptions` take the place of the writer's, but either's `signal` stops it. */
export interface WriteOptions extends RunOptions {
  /** With `partitionSource: 'rows'`, a key that is left out comes from the column of that name. Otherwise it is null. */
  readonly partition?: Partition
  /** The Parquet's name. Default: the file key of its origin. */
  readonly key?: string
  /** `raw`, the default, is a file of the raw archive, which the audit looks for there. `file` is any other. */
  readonly originKind?: 'raw' | 'file'
  /** Write even if the lake is up to date, has a later revision, or would lose over half of its rows. */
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

type Keys<Options> = Record<keyof Options, v.GenericSchema>

/** Whatever uses the value judges it. */
const LATER = v.optional(v.unknown())
const [SIZE, FLAG] = [v.optional(numeric('integer', 1)), v.nullish(BOOLEAN)]
const SIGNAL = v.optional(expecting(v.instance(AbortSignal), 'AbortSignal'))

const RUN: Keys<RunOptions> = { signal: SIGNAL, threads: SIZE, memoryBytes: SIZE, scratchDir: LATER }
const WRITE = { partition: LATER, originKind: LATER, force: FLAG, ...RUN }
const GROUP: Keys<GroupOptions> = { ...WRITE, read: LATER }
/** What `selectCurrent` lists is given as it is. */
const RAW_FILE: Keys<RawFile> = { path: TEXT, relativePath: LATER, name: LATER, key: LATER, version: LATER }
const LISTED_FILE = mapping({ ...RAW_FILE, partition: LATER, originKind: LATER })

const ARGUMENTS = {
  writer: mapping({
    ...{ sourceId: LATER, datasetId: LATER, lakeDir: LATER, alias: LATER, converter: LATER },
    ...{ partitionKeys: LATER, partitionTypes: LATER, partitionSource: LATER, contract: LATER, gate: LATER },
    ...{ maxPartBytes: SIZE, rowGroupBytes: SIZE, ...RUN },
  } satisfies Keys<LakeWriterOptions>),
  file: mapping({ ...GROUP, splitMembers: FLAG, key: LATER } satisfies Keys<FileOptions>),
  group: mapping(GROUP),
  result: mapping({ ...WRITE, key: LATER, origin: LATER } satisfies Keys<ResultOptions>),
  removal: mapping(WRITE),
}
const LISTS = {
  files: listOf(
    v.lazy((file) => (typeof file === 'string' ? TEXT : LISTED_FILE)),
    0,
  ),
  members: listOf(mapping({ ...RAW_FILE, columns: LATER } satisfies Keys<MemberFile>), 0),
}

/** A misspelt `partition` would otherwise put the rows in the null partition without a word. */
export const checkOptions = (kind: keyof typeof ARGUMENTS, options: unknown): void =>
  checkValue(ARGUMENTS[kind], options, ['options'])

export const checkList = (name: keyof typeof LISTS, list: unknown): void => checkValue(LISTS[name], list, [name])
