import type { RowCounts, Warning } from '../tables/index.js'

/** Footer keys of the Quantilica standard. */
export const StandardKey = {
  layoutVersion: 'quantilica.lake.layout_version',
  sourceId: 'quantilica.source_id',
  datasetId: 'quantilica.dataset_id',
  fileKey: 'quantilica.file_key',
  convertedAt: 'quantilica.converted_at',
  originFile: 'quantilica.origin_file',
  originSha256: 'quantilica.origin_sha256',
  originUrl: 'quantilica.origin_url',
  fetchedAt: 'quantilica.fetched_at',
  producer: 'quantilica.producer',
  originOutputs: 'quantilica.origin_outputs',
  formatVersion: 'quantilica.format_version',
  specVersion: 'quantilica.spec_version',
  converter: 'quantilica.converter',
  writer: 'quantilica.writer',
  contractId: 'quantilica.contract.id',
  contractVersion: 'quantilica.contract.version',
  castNulls: 'quantilica.cast_nulls',
  members: 'quantilica.members',
  memberColumns: 'quantilica.member_columns',
} as const

/** Lagoa's own footer keys. Every count describes the file that carries it, so counts add up across a dataset. */
export const LagoaKey = {
  formatVersion: 'lagoa.format_version',
  originKind: 'lagoa.origin_kind',
  inputKey: 'lagoa.input_key',
  rowsRead: 'lagoa.rows_read',
  rowsWritten: 'lagoa.rows_written',
  rowsRejected: 'lagoa.rows_rejected',
  rowsDropped: 'lagoa.rows_dropped',
  nullTokens: 'lagoa.null_tokens',
  nulsRemoved: 'lagoa.nuls_removed',
  optionsDigest: 'lagoa.options_digest',
  parts: 'lagoa.parts',
  headers: 'lagoa.headers',
  warnings: 'lagoa.warnings',
  trustedName: 'lagoa.trusted_name',
  readings: 'lagoa.readings',
  settings: 'lagoa.settings',
  columnNotes: 'lagoa.column_notes',
  title: 'lagoa.title',
  notes: 'lagoa.notes',
} as const

export const DEFAULT_CONVERTER = 'lagoa'

/** In place of an options digest: a column was cast from stored values, where the raw file would have given better. */
export const RECAST = 'recast'

/** The last column of a grouped file, which holds each row's member key. */
export const MEMBER_KEY_COLUMN = '_origem'

/** `raw`: a file of the archive, the only kind that the audit matches against it. */
export type OriginKind = 'raw' | 'file' | 'query'

export type Counts = Readonly<Record<string, number>>

/** One entry of a grouped file's `members`. Its member columns, such as `uf`, stand beside these fields. */
export interface MemberRecord {
  readonly origin_file: string
  readonly origin_sha256: string
  readonly rows: number
  readonly converted_at?: string
  readonly contract_version?: number
  readonly outputs?: readonly string[]
  readonly cast_nulls?: Counts
  readonly lagoa?: {
    readonly rows: RowCounts
    readonly options_digest: string
    /** Positions in `lagoa.headers`. */
    readonly headers: readonly number[]
    readonly null_tokens: Counts
    readonly nuls_removed: Counts
    readonly warnings: readonly Warning[]
    readonly origin_url?: string
    readonly fetched_at?: string
    readonly trusted_name?: string
  }
  readonly [other: string]: unknown
}
