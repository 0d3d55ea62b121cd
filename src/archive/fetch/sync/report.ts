// What a sync is asked, and what it tells.

import type { Failure, Stoppable, Warned } from '../../../platform/index.js'
import type { Slice } from '../../raw/published.js'
import type { Selection } from '../catalog.js'
import type { TransportOptions } from '../transport.js'

export type NetworkOptions = Pick<
  TransportOptions,
  'baseUrl' | 'caFiles' | 'headers' | 'attempts' | 'retryDelayMs' | 'stallSeconds'
>

export interface SyncOptions extends Partial<Selection>, Stoppable, NetworkOptions {
  /** The source's own folder. */
  readonly outputDir: string
  /** Ids or aliases. Default: all but those that are fetched on request. */
  readonly datasets?: readonly string[]
  /** Files at a time, within each host's own limit. Default 4. */
  readonly workers?: number
  /** Ask what there is, and write nothing. */
  readonly dryRun?: boolean
  /** In a dry run, fetch into scratch space the files that only their content shows to have changed. */
  readonly comparesContent?: boolean
  /** `years` reach past what is published, so the later ones are not missed. */
  readonly isOpenEnded?: boolean
  /** Download even what seems unchanged. Content that is already the current version is still not stored again. */
  readonly force?: boolean
  /** The user did not ask for these, so a failure leaves no listing for the audit to hold against the lake. */
  readonly isOptional?: boolean
  /** The paths, without stamps, of all else that is wanted. With them, what only other `options` once asked for is no longer owed. */
  readonly alsoWanted?: readonly string[]
  /** Called before the first download, with all the files to come. Their paths have no stamp yet. */
  readonly onDownloads?: (files: readonly Pick<SyncedFile, 'path' | 'bytes'>[]) => void
  readonly onEvent?: (event: SyncEvent) => void
}

export const OUTCOMES = ['downloaded', 'unchanged', 'to-download', 'not-published', 'blocked', 'failed'] as const

/** `to-download` is a dry run's. */
export type SyncOutcome = (typeof OUTCOMES)[number]

export interface SyncedFile extends Slice {
  readonly datasetId: string
  /** From the source's folder. It has its stamp once the file is archived. */
  readonly path: string
  readonly url: string
  readonly outcome: SyncOutcome
  /** Null where it is not known. */
  readonly bytes: number | null
  readonly error?: Failure
  /** The archive's copy, for a file that is not in its place now: one to download, or one that failed. */
  readonly heldAs?: string
}

export interface SyncReport extends Warned {
  readonly ok: boolean
  /** `partial`: some files arrived or were here already, and others failed or were blocked. */
  readonly status: 'ok' | 'partial' | 'failed'
  readonly sourceId: string
  readonly outputDir: string
  readonly dryRun: boolean
  readonly counts: Readonly<Record<SyncOutcome, number>>
  /** Of the files that were downloaded or, in a dry run, would be. */
  readonly bytes: number
  readonly seconds: number
  /** Each has an `error` if it could not be listed whole. */
  readonly datasets: readonly { readonly datasetId: string; readonly error?: Failure }[]
  readonly files: readonly SyncedFile[]
  /** Archived files that were asked for and are no longer listed, from the source's folder. */
  readonly unlisted: readonly string[]
}

interface Bytes {
  readonly doneBytes: number
  /** Of the files whose size is known. */
  readonly totalBytes: number
}

export interface SyncProgress extends Bytes {
  readonly doneFiles: number
  readonly totalFiles: number
  readonly running: readonly (Bytes & { readonly path: string })[]
}

export type SyncEvent =
  /** Another sync of this dataset is running, and this one waits for it. */
  | { readonly kind: 'waiting'; readonly datasetId: string }
  | { readonly kind: 'listing'; readonly datasetId: string }
  | { readonly kind: 'checking'; readonly doneFiles: number; readonly totalFiles: number }
  /** A few times a second. */
  | ({ readonly kind: 'progress' } & SyncProgress)
  | { readonly kind: 'file'; readonly file: SyncedFile }
