// The form in which a built-in source is written. Its catalogue and its converter are derived from it.

import type { Access, ListingContext, RawFile, RemoteFile, Slice } from '../../archive/index.js'
import type { DatasetShape, Partition } from '../../lake/index.js'
import type { Entry, Message } from '../../platform/index.js'
import type { Contract } from '../../tables/index.js'
import type { IgnoreReason } from '../converter.js'
import type { ExtentOf } from '../extents.js'
import type { Period } from '../period.js'
import type { Found, Label, Sorter } from '../sorter.js'
import type { Whole } from '../table-router.js'
import type { Apart, ColumnNotes } from '../views/form.js'

/** `{ en, pt }`, or a message of the catalogue where the text names an option. */
export type Text = Entry | Message

/**
 * How tables convert. A source, a system, a dataset and its files are each a layer, and the nearest one wins.
 * `contract`, `read`, `signs` and `columns` are merged key by key. Fields, renames and `apart` add up, and the nearest layer's
 * patterns are tried first. A dataset without partitions is a snapshot.
 */
export interface Layer
  extends Partial<Pick<DatasetShape, 'partitionTypes' | 'read' | 'reader' | 'signs' | 'alias' | 'constantColumns'>>,
    Pick<DatasetShape, 'splitMembers' | 'fewestColumns' | 'refuseRaggedRows' | 'infersTypes' | 'searchedColumn'> {
  readonly contract?: Partial<Omit<Contract, 'id'>>
  readonly columns?: Readonly<Record<string, ColumnNotes>>
  /** What `tab` and SQL must not add up. */
  readonly apart?: readonly Apart[]
  /** As a view's. Prices and rates that `apart` names need not be here. */
  readonly figures?: RegExp
  /** Numbers that stand for "unknown" in all the columns that match. */
  readonly sentinels?: { readonly columns: RegExp; readonly values: readonly number[] }
}

/** Without `every`, the files keep their names, and each replaces the last. */
export interface Span {
  /** `2010`, or `2021-01` for months. */
  readonly from?: string
  readonly to?: string
  readonly every?: 'year' | 'semester' | 'month'
  readonly byState?: boolean
}

/** A file with a fixed address, or one for each period. Periods are the default partitions. */
export interface Files extends Layer, Omit<Span, 'byState'>, Pick<RemoteFile, 'signature' | 'precision'> {
  /** `{year}`, `{month}` (two digits) and `{semester}` are filled in. A function gives nothing for a period without a file. */
  readonly url: string | ((period: Slice) => string | undefined)
  /** Stored as `<dataset>/<name>_<period>`. In lower case, and by default the dataset's id. Files that share one go by their spans. */
  readonly name?: string
  /** By default, that of the address. */
  readonly extension?: string
  /** They convert into the dataset `<id>-<table>`. */
  readonly table?: string
  /** How many months after the end of its period an absent file becomes a failure. Default 6. */
  readonly lag?: number
  /** Periods that were never published. */
  readonly gaps?: readonly string[]
  /** Where `partitionTypes` are not its periods. The year is empty for a file that has none. */
  partitionOf?(year: string): Partition
}

type Listed = AsyncIterable<RemoteFile> | Iterable<RemoteFile> | Promise<Iterable<RemoteFile>>

export interface Dataset extends Layer {
  readonly id: string
  readonly description: Text
  /** What it shares with some of the source's datasets. */
  readonly system?: Layer
  readonly files?: readonly Files[]
  /** The publisher's own names for its first `files`: lower case, no extension, groups `year` and `month`. */
  readonly publishedAs?: RegExp
  /** By default, that of its `files`. */
  readonly coverage?: Span | Text
  /** Other names that the commands take for it. */
  readonly aliases?: readonly string[]
  /** Left out of a sync that names no dataset. */
  readonly onRequest?: boolean
  /** Its id in the lake, if that is another. Null if it is only archived. */
  readonly lakeId?: string | null
  /** Where addresses must be asked of the publisher. `declared` is what `files` gives. */
  list?(context: ListingContext, declared: readonly RemoteFile[]): Listed
}

/** What a raw file's path says of it. */
export interface FileLabel extends Label, Partial<Period> {
  readonly dataset: Dataset
  readonly files?: Files
  /** By default, its year and month. */
  readonly partition?: Partition
  /** Other keys under which a lake may hold its rows. */
  readonly spellings?: readonly string[]
}

/** One place in the archive that a file may belong in. Of several, the user's answers choose. */
export interface Filing extends Pick<RemoteFile, 'folder' | 'base' | 'extension'> {
  readonly datasetId: string
  readonly url?: string
  readonly edition?: 'final' | 'preliminary'
  /** `2024` or `2024-01`. Null where the place needs one, and the name has none. */
  readonly period?: string | null
}

/** What the user, or the folders around a file, say of it. */
export interface Clues {
  readonly period?: string
  readonly edition?: Filing['edition']
}

export interface Naming {
  /** By the declared names. */
  byName(key: string): FileLabel | undefined
  warn(message: Message): void
}

export interface Planner {
  readonly sorter: Sorter
  /** `last` is a layer that only the file, or its member, can tell. */
  shapeOf(label: Pick<FileLabel, 'dataset' | 'files'>, table?: string, last?: Layer): DatasetShape
  /** Where the file goes as a whole. */
  wholeOf(found: Found<FileLabel>): Whole
  place(whole: Whole): void
}

export interface Source<L extends FileLabel = FileLabel> extends Layer {
  readonly datasets: readonly Dataset[]
  readonly access?: Access
  /** Flags of its own, by name. */
  readonly options?: Readonly<Record<string, Text>>
  /** For datasets without end, such as series numbers. `datasets` then holds examples. */
  readonly openIds?: {
    pattern: RegExp
    description: Text
    list(id: string, context: ListingContext): Listed
    datasetOf(id: string): Dataset
  }

  // The rest is for what data cannot say.

  /** For names that are not `<name>_<period>`. */
  labelOf?(file: RawFile, naming: Naming): L | IgnoreReason | undefined
  /** `labelOf` is also asked about the files in folders that start with `_`. */
  readonly readsAuxiliary?: boolean
  /** Where `import` may file a name that `list` gives only after asking the publisher. */
  filed?(name: string, clues: Clues): readonly Filing[]
  /** For archives of several tables, and rival editions. By default each file is placed whole. */
  plan?(found: readonly Found<L>[], planner: Planner): Promise<void> | void
  /** Files are planned in batches, to save memory. Rivals must share one. */
  batchOf?(file: RawFile): string
  /** For files that can overlap, or need each other. By default only two spellings of one name do. */
  readonly extentOf?: ExtentOf
  /** Only the datasets that have such a file are searched for overlaps. By default, all are. */
  isDivided?(label: L): boolean
}

export const defineSource = <L extends FileLabel = FileLabel>(source: Source<L>): Source<L> => source
