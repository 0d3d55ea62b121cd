// What `ingest` remembers of a dataset.

import type { ReadOptions, SchemaColumn } from '../../tables/index.js'

export interface PartitionKey {
  readonly column: string
  /** The column's own name, unless the folders hold its slug or its day. */
  readonly key: string
  readonly type: 'varchar' | 'int' | 'date' | 'boolean'
}

/** What the user said of how to read files. */
export interface FileOptions {
  readonly read: ReadOptions
  readonly decimal_mark?: ',' | '.'
  readonly date_order?: 'dmy' | 'mdy'
}

/** Its own options are all that were ever given, which a new file may inherit. */
export interface IngestSettings extends FileOptions {
  readonly columns: readonly SchemaColumn[]
  readonly partition_by: readonly PartitionKey[]
  /** Rows carry the name of their sheet or member. */
  readonly table_column: boolean
  /** For each key, the path of its file from the lake's folder. */
  readonly files: Readonly<Record<string, string>>
  /** For each key, those that its file was read with. */
  readonly file_options: ReadonlyMap<string, FileOptions>
  /** By path, the files that were left out as copies, with the key of the original. */
  readonly copies: Readonly<Record<string, { readonly of: string; readonly sha256: string }>>
  /** The user has said that its files repeat each other's rows, and that all count. */
  readonly keeps_repeats?: true
  /** By column, the decimal mark or date order of the files of release 0.1.0, whose footers do not tell it. */
  readonly earlier_readings?: Readonly<Record<string, string>>
  /** The columns in which release 0.1.0 took -9999 for no value. */
  readonly earlier_nines?: readonly string[]
  /** The dataset that was named, where this one got a sheet or member of another kind. */
  readonly part_of?: string
  /** A digest of the types and partitions that a pipeline's file asked for. */
  readonly declaration?: string
  /** When a run last converted a file, in milliseconds. It only grows, and so tells the latest of the footers' records. */
  readonly changed_at?: number
  /** They were worked out from footers that do not say what options the files had. Never stored. */
  readonly lacks_options?: true
}
