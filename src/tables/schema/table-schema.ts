// A user's schema, as `schema infer --json` prints it and as `ingest` and pipelines take it. Its keys are in snake case.
import type { Message } from '../../platform/index.js'
import type { ColumnType } from '../columnar/types.js'

export const TARGET_TYPES = ['TEXT', 'BIGINT', 'INTEGER', 'DOUBLE', 'DECIMAL', 'BOOLEAN', 'TIMESTAMP', 'DATE'] as const
export type TargetType = (typeof TARGET_TYPES)[number]

export interface SchemaColumn {
  /** The column's name, or its header. Case, accents and punctuation do not matter. */
  readonly name: string
  readonly target_type: TargetType
  /** Default true. With false, a row whose value is absent or fails is rejected. */
  readonly nullable?: boolean
  /** Its place in the table, from 0. Default: its place in the list. */
  readonly order?: number
  /** The header, where the name alone does not find it. */
  readonly header?: string
  /** For DECIMAL. Default 38 and 10. */
  readonly precision?: number
  readonly scale?: number
  /** For DATE and TIMESTAMP, such as `DD/MM/YYYY HH:mm`. Default: what each file's values show. */
  readonly format?: string
  /** Default: what each file's values show. */
  readonly decimal_mark?: ',' | '.'
  /** The `%` or currency sign that was taken off its numbers. A file with another is warned of. */
  readonly unit?: string
  /** Values that mean "no value". */
  readonly null_tokens?: readonly string[]
  /** Take the spaces off both ends of text. Default true. */
  readonly trim?: boolean
  /** A type of the lake that the eight cannot name, such as `binary`. Ignored once `target_type` is not the nearest. */
  readonly stored_as?: ColumnType
  /** Saved by `ingest`, so each file's values overrule its format and mark, and a DECIMAL grows to hold them. */
  readonly inferred?: boolean
  /** These are remarks of `schema infer`, and have no effect. */
  readonly examples?: readonly string[]
  readonly reason?: string
  readonly reasonMessage?: Message
  readonly ambiguity?: string
  readonly ambiguityMessage?: Message
}

export interface TableSchema {
  readonly columns: readonly SchemaColumn[]
}
