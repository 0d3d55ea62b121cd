// Version 1 of the pipeline file. Users keep these files, so a key is never renamed and never changes its meaning.

import { basename } from 'node:path'
import { type GateRule, normalizeHeader, type SchemaColumn } from '../../tables/index.js'

/** Its other keys are those of `ReadOptions`, in snake case. */
export interface Read extends Readonly<Record<string, unknown>> {
  /** A path. */
  readonly layout?: string
  readonly decimal_mark?: ',' | '.'
  readonly date_order?: 'dmy' | 'mdy'
}

export interface FilesSource {
  readonly files: string | readonly string[]
  readonly exclude?: string | readonly string[]
  readonly read?: Read
}

export interface UrlSource {
  readonly url: string
  readonly headers?: Readonly<Record<string, string>>
  readonly timeout_seconds?: number
  readonly retries?: number
  readonly key?: string
  readonly read?: Read
}

export interface PostgresSource {
  readonly postgres: string
  readonly table?: string
  readonly query?: string
}

export interface DeltaWriter {
  readonly mode: 'append' | 'overwrite' | 'merge'
  readonly layer?: string
  readonly table?: string
  readonly path?: string
  readonly partition_by?: string | readonly string[]
  readonly key?: string | readonly string[]
  readonly delete_missing?: boolean
  readonly max_delete?: number
  readonly adopt?: boolean
}

export interface Pipeline {
  readonly source: FilesSource | UrlSource | PostgresSource | { readonly sql: string }
  readonly schema_cast?: { readonly columns: readonly SchemaColumn[] } | { readonly file: string }
  readonly convert_type?: { readonly columns: readonly SchemaColumn[] }
  readonly quality_gate?: { readonly rules: readonly GateRule[] }
  readonly delta_writer?: DeltaWriter
  readonly lakehouse_writer?: {
    readonly layer?: string
    readonly dataset: string
    readonly partition_by?: string | readonly string[]
    readonly mode?: 'update' | 'replace'
  }
}

export const RULES_PATH = ['quality_gate', 'rules'] as const

export function targetOf({ lakehouse_writer: lake, delta_writer: delta }: Pipeline): { layer: string; name: string } {
  const name =
    lake?.dataset ?? delta?.table ?? (normalizeHeader(basename(delta?.path ?? '')).replace(/^_/, '') || 'table')
  return { layer: (lake ?? delta)?.layer ?? 'bronze', name }
}

/** The key of a download or a query. It stays when the address or the SQL is edited, so no row is stored twice. */
export const defaultKey = (pipeline: Pipeline): string => targetOf(pipeline).name.replaceAll('.', '_')
