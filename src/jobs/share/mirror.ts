// What a push and a pull have in common: their options, their report, and going through the tables.

import { join } from 'node:path'
import { deltaAlias, deltaLocation, lakeRoot } from '../../lake/index.js'
import { makeDurableFolder, sweepDeadOwners, withFileLock } from '../../platform/files/index.js'
import {
  checkStop,
  errorOf,
  type Failure,
  inParallel,
  inRun,
  localPath,
  type Stoppable,
  suggest,
  sumOf,
  toFailure,
} from '../../platform/index.js'
import { Bucket, type BucketOptions } from './bucket.js'
import { mirrorDir } from './local-table.js'
import type { Choice } from './plan.js'

export interface MirrorOptions extends BucketOptions, Choice, Stoppable {
  /** Default: `lakeRoot()`. */
  readonly lakeDir?: string
  /** Sources, datasets and Delta tables. Default: all. */
  readonly datasets?: readonly string[]
  /** Say what would be sent and removed, and change neither side. */
  readonly dryRun?: boolean
  readonly onProgress?: (progress: {
    readonly table: string
    readonly doneBytes: number
    readonly totalBytes: number
  }) => void
}

export interface Moved {
  /** Files that the receiving side lacked, and their bytes. */
  readonly sent: number
  readonly bytes: number
  readonly removed: number
  readonly unchanged: number
  /** Of a pull: the lake's rows that left or were replaced, apart from those that a raw archive can make again. */
  readonly replacedRows?: number
  /** Of a Delta table that lost such rows: the version that it had. */
  readonly earlierVersion?: number
  /** Years in which the receiving side stays unlike the sender. */
  readonly yearsKept: readonly number[]
}

export interface MirrorReport {
  readonly ok: boolean
  readonly dryRun: boolean
  readonly lakeDir: string
  readonly url: string
  /** By their folders in the lake. One that fails stops no other. */
  readonly tables: readonly (Moved & { readonly table: string; readonly error?: Failure })[]
}

export interface Mirror extends MirrorOptions {
  readonly lakeDir: string
  readonly bucket: Bucket
}

/** Files at a time. */
export const TRANSFERS = 6
const NOTHING: Moved = { sent: 0, bytes: 0, removed: 0, unchanged: 0, yearsKept: [] }
/** No other table would fare better. */
const STOPS_THE_RUN = ['usage', 'blocked', 'no-space']

function chosenAmong(tables: readonly string[], { datasets, lakeDir }: Mirror, place: string): readonly string[] {
  if (tables.length === 0) throw errorOf('not-found', 'share.no-tables', { place })
  const named = datasets?.flatMap((name) => {
    const meant = tables.filter(
      (table) =>
        `/${table}/`.includes(`/${name.replace(/\/$/, '')}/`) ||
        deltaAlias(deltaLocation(lakeDir, table.split('/'))) === name,
    )
    if (meant.length > 0) return meant
    throw errorOf('usage', 'share.no-table', { place, name }, suggest(name, tables))
  })
  return named?.length ? [...new Set(named)] : tables
}

/** `move` gives nothing for a table that has none of the chosen years. */
export function mirror(
  url: string,
  options: MirrorOptions,
  list: (mirror: Mirror) => Promise<{ tables: readonly string[]; place: string }>,
  move: (table: string, mirror: Mirror) => Promise<Moved | undefined>,
): Promise<MirrorReport> {
  return inRun(options, async () => {
    const [lakeDir, dryRun] = [localPath(options.lakeDir ?? lakeRoot()), options.dryRun ?? false]
    const run: Mirror = { ...options, lakeDir, bucket: await Bucket.open(url, options) }
    try {
      const found = await list(run)
      const [chosen, tables] = [chosenAmong(found.tables, run, found.place), [] as MirrorReport['tables'][number][]]
      const work = async (): Promise<void> => {
        for (const table of chosen) {
          const moved = await move(table, run).catch((cause) => {
            checkStop()
            const error = toFailure(cause)
            return STOPS_THE_RUN.includes(error.code) ? Promise.reject(cause) : { ...NOTHING, error }
          })
          if (moved) tables.push({ table, ...moved })
        }
      }
      const dir = mirrorDir(lakeDir, run.bucket)
      if (!dryRun) await makeDurableFolder(dir).then(() => sweepDeadOwners(dir))
      await (dryRun ? work() : withFileLock(join(dir, '.lock'), work))
      if (tables.length === 0) throw errorOf('not-found', 'share.no-years', { place: found.place })
      return { ok: tables.every(({ error }) => !error), dryRun, lakeDir, url: run.bucket.url, tables }
    } finally {
      run.bucket.close()
    }
  })
}

/** Goes through the files so many at a time, and tells how far it is. */
export async function transfer<File extends { readonly size: number }>(
  table: string,
  files: readonly File[],
  { onProgress }: Mirror,
  move: (file: File) => Promise<void>,
): Promise<void> {
  const progress = { table, doneBytes: 0, totalBytes: sumOf(files, ({ size }) => size) }
  await inParallel(files, TRANSFERS, async (file) => {
    onProgress?.({ ...progress })
    await move(file)
    progress.doneBytes += file.size
  })
}
