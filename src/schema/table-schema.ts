// A user's schema, as `schema infer --json` prints it and as `ingest` and pipelines take it. Its keys are in snake case.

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
  /** For DECIMAL. Default 38 and 10. */
  readonly precision?: number
  readonly scale?: number
  /** For DATE and TIMESTAMP, such as `DD/MM/YYYY HH:mm`. Default: what each file's values show. */
  readonly format?: string
  /** Default: what each file's values show. */
  readonly decimal_mark?: ',' | '.'
  /** Values that mean "no value". */
  readonly null_tokens?: readonly string[]
}

export interface TableSchema {
  readonly columns: readonly SchemaColumn[]
}
