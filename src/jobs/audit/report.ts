// The report keeps the standard's keys and words, because scripts match them.

import type { Slice } from '../../archive/index.js'
import type { LinkAction } from '../../lake/index.js'
import type { Message, Stoppable } from '../../platform/index.js'
import type { IgnoreReason, Scope } from '../../sources/index.js'
import type { Warning } from '../../tables/index.js'

/** In the order in which findings are listed. */
export const FINDING_CATEGORIES = [
  'parquet_corrompido',
  'membros_divergentes',
  'sem_proveniencia',
  'sha256_divergente',
  'origem_sem_bruto',
  'origem_superada',
  'origem_fora_do_ledger',
  'versao_duplicada',
  'sem_parquet',
  'particao_mista',
  'tmp_sobrando',
  'fora_do_layout',
  'leitores',
] as const

export type FindingCategory = (typeof FINDING_CATEGORIES)[number]

export interface Finding extends Message {
  readonly category: FindingCategory
  readonly source: string | null
  readonly dataset: string | null
  /** From the lake's root; from the raw root for a raw file that is `sem_parquet`. */
  readonly path: string
  /** What to do. Where commands do it, the text ends with `run: ` and those commands, one on each line. */
  readonly repair: string
  readonly repairMessage: Message
  readonly details?: Readonly<Record<string, unknown>>
}

/** Something worth knowing that does not fail the audit. */
export interface AuditWarning extends Warning {
  readonly source: string
  readonly dataset: string | null
  /** The Parquet whose footer says it, from the lake's root. */
  readonly path: string | null
}

export interface AuditLink {
  readonly path: string
  readonly target: string
  readonly action: LinkAction
}

export interface DatasetTotals {
  readonly parquets: number
  readonly rows: number
  /** Raw files held in grouped Parquets. */
  readonly members: number
  readonly findings?: number
}

export interface AuditCounts extends DatasetTotals {
  readonly datasets: number
  readonly findings: number
  /** This and the next three are there when coverage was checked. It counts ignored files too. */
  readonly expected_files?: number
  readonly with_parquet?: number
  readonly files_without_converter?: number
  readonly sources_without_converter?: number
  /** Raw files that differ from both the lake and the ledger, where those two agree. */
  readonly stale_raw_files?: number
}

export type IgnoredCounts = Record<IgnoreReason | 'excecao_conhecida', number>
export type AuditStep = 'rodapes' | 'integridade' | 'estrutura' | 'proveniencia' | 'cobertura' | 'leitores'

export interface AuditedDeltaTable {
  /** From the lake's root. */
  readonly path: string
  readonly version: number | null
  readonly parquets: number
  readonly rows: number
  /** Why it was not checked. */
  readonly unsupported?: string
  readonly unsupportedMessage?: Message
}

export interface AuditReport {
  readonly ok: boolean
  readonly lake_dir: string
  readonly input_dir: string | null
  readonly ledger: string | null
  readonly started_at: string
  readonly seconds: number
  /** For scripts, and the same in every language: `ok…` if the step ran, whatever it found, or else `skipped: …`. */
  readonly checks: Readonly<Record<AuditStep, string>>
  /** For people, where there is something to say: why a step did not run, or how far it went. */
  readonly checkMessages: Readonly<Partial<Record<AuditStep, Message>>>
  readonly counts: AuditCounts
  readonly ignored: Readonly<IgnoredCounts>
  readonly findings_by_category: Readonly<Partial<Record<FindingCategory, number>>>
  /** By `source/dataset`. */
  readonly datasets: Readonly<Record<string, DatasetTotals>>
  readonly delta_tables?: readonly AuditedDeltaTable[]
  readonly findings: readonly Finding[]
  readonly warnings: readonly AuditWarning[]
  readonly links: readonly AuditLink[]
  readonly notes: readonly string[]
  readonly noteMessages: readonly Message[]
  /** Seconds. Integrity is read with the footers, and counted with them. */
  readonly timings: Readonly<Partial<Record<AuditStep, number>>>
}

interface RepairDownload {
  /** A mirror. One with a password is never shown. */
  readonly baseUrl?: string
  /** The source's own flags, by name. */
  readonly options?: Readonly<Record<string, string>>
  /** `false` leaves out the reference tables. */
  readonly references?: boolean
}

export interface AuditOptions extends Stoppable {
  /** The view, or the raw archive, that origins and coverage are checked against. */
  readonly inputDir?: string
  /** The path of a ledger to check origins against. Without `inputDir` it decides coverage too. */
  readonly ledger?: string
  readonly sources?: readonly string[]
  /** Expect only this part of the input, beside what the lake has. */
  readonly scope?: Scope
  /** How a missing file is to be fetched. Its repair has a command for each. */
  readonly downloadsOf?: (sourceId: string, datasetId: string, slice: Slice) => readonly RepairDownload[]
  /** Paths from the raw root that are known to have no Parquet. `*`, `?` and `[…]` are wildcards that match `/` too. */
  readonly exceptions?: readonly string[]
  /** Run `checkDataset` on every dataset. Default true. */
  readonly readers?: boolean
  /** Read one column of each Parquet's last row group. Default true. */
  readonly integrity?: boolean
  /** Check every page instead, which reads the whole lake. */
  readonly allPages?: boolean
  /** Hash raw files instead of trusting their manifests. */
  readonly rehash?: boolean
  /** The most threads that read footers and hash raw files. Default: one for each core, up to 32. */
  readonly workers?: number
  readonly onProgress?: (progress: { readonly step: AuditStep; readonly done: number; readonly total: number }) => void
}
