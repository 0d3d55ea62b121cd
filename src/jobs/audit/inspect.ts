// Everything that one Parquet can tell by itself. The result is small, because it crosses from a worker thread.

import { sep } from 'node:path'
import {
  type Origin,
  type OriginKind,
  type Provenance,
  partitionOf,
  provenanceOf,
  type Signs,
  StandardKey,
  suspectsIn,
} from '../../lake/index.js'
import { describeError, type Message, type MessageId, msg, sumOf } from '../../platform/index.js'
import {
  type Footer,
  type ParquetBytes,
  parseFooter,
  type RowCounts,
  type Warning,
  withParquetBytes,
} from '../../tables/index.js'
import { type PageCheck, verifyPages } from './pages.js'
import type { FindingCategory } from './report.js'

export interface Fault {
  readonly category: FindingCategory
  readonly message: Message
}

export interface Inspection {
  /** From the dataset's folder. */
  readonly path: string
  readonly rows: number
  readonly fileKey: string | undefined
  readonly parts: number | undefined
  readonly convertedAt: string | undefined
  readonly kind: OriginKind
  readonly grouped: boolean
  readonly isOurs: boolean
  readonly origins: readonly Pick<Origin, 'key' | 'file' | 'sha256' | 'outputs'>[]
  /** The keys of the origins whose content, as far as this Parquet has it, contradicts their names. */
  readonly suspects: readonly string[]
  readonly faults: readonly Fault[]
  readonly warnings: readonly Warning[]
}

export interface DatasetSigns {
  readonly dir: string
  readonly signs: Signs | undefined
}

/** One read then serves the footer and the pages of a small file. */
const TAIL_BYTES = 32 << 10
const LOSSY_SHARE = 0.05

const UNREADABLE: Omit<Inspection, 'path'> = {
  rows: 0,
  fileKey: undefined,
  parts: undefined,
  convertedAt: undefined,
  kind: 'raw',
  grouped: false,
  isOurs: false,
  origins: [],
  suspects: [],
  faults: [],
  warnings: [],
}

/** Another writer's JSON may hold anything where text should be. */
const textOrNothing = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined)

function imbalance(rows: number, counts: RowCounts | undefined, member?: string): Message[] {
  if (!counts) return []
  const { read, written, rejected } = counts
  const dropped = sumOf(Object.values(counts.dropped ?? {}), Number)
  if (rows === written && read === written + rejected + dropped) return []
  const subject = member === undefined ? msg('finding.the-file') : msg('finding.its-member', { member })
  if (rows !== written) return [msg('finding.rows-differ', { subject, rows, written })]
  return [msg('finding.rows-unaccounted', { subject, read, written, rejected, dropped })]
}

function rowFaults(rows: number, { grouped, counts, origins }: Provenance): Message[] {
  const whole = imbalance(rows, counts)
  if (!grouped) return whole
  const inMembers = sumOf(origins, (origin) => Number(origin.rows))
  return [
    ...(inMembers === rows ? [] : [msg('finding.members-differ', { inMembers, rows })]),
    ...whole,
    ...origins.flatMap((origin) => imbalance(origin.rows, origin.counts, origin.key)),
  ]
}

/** Lagoa stores its warnings. Of other writers, only the failed casts are known. */
function warningsOf({ file, key, rows, counts, castNulls, warnings }: Origin): readonly Warning[] {
  if (counts) return warnings
  return Object.entries(castNulls)
    .filter(([, nulls]) => nulls > rows * LOSSY_SHARE)
    .map(([column, nulls]) => ({
      kind: 'lossy-column',
      ...msg('audit.lossy-column', { file: file ?? key, nulls, column, rows }),
    }))
}

function describe(
  path: string,
  footer: Footer,
  provenance: Provenance,
  suspects: readonly string[],
  faults: Fault[],
): Inspection {
  const { fileKey, parts, kind, grouped, counts } = provenance
  for (const message of rowFaults(footer.rows, provenance)) faults.push({ category: 'membros_divergentes', message })
  const origins = provenance.origins.map(({ key, file, sha256, outputs }) => ({
    key,
    file: textOrNothing(file),
    sha256: textOrNothing(sha256)?.toLowerCase(),
    outputs: Array.isArray(outputs) ? outputs.map(String) : undefined,
  }))
  for (const { key, file, sha256 } of kind === 'query' ? [] : origins) {
    if (file && sha256) continue
    const absent = file ? 'origin_sha256' : sha256 ? 'origin_file' : 'both'
    faults.push({ category: 'sem_proveniencia', message: msg('finding.no-origin', { grouped, key, absent }) })
  }
  const convertedAt = footer.keyValues.get(StandardKey.convertedAt)
  const warnings = provenance.origins.flatMap(warningsOf)
  const [rows, isOurs] = [footer.rows, counts !== undefined]
  return { path, rows, fileKey, parts, convertedAt, kind, grouped, isOurs, origins, suspects, faults, warnings }
}

const unreadable = (error: unknown): Fault => ({
  category: 'parquet_corrompido',
  message: msg('finding.unreadable', { reason: describeError(error) }),
})

function inspectBytes(
  bytes: ParquetBytes,
  path: string,
  pages: PageCheck | undefined,
  signs: Signs | undefined,
): Inspection {
  const footer = parseFooter(bytes, pages !== undefined)
  const faults: Fault[] = []
  const reading = <Result>(read: () => Result): Result | undefined => {
    try {
      return read()
    } catch (error) {
      faults.push(unreadable(error))
      return undefined
    }
  }
  if (pages) reading(() => verifyPages(bytes, footer, pages))
  try {
    const provenance = provenanceOf(footer)
    const parquet = { bytes, footer, provenance, partition: partitionOf(path) }
    const suspects = signs && faults.length === 0 ? reading(() => suspectsIn(parquet, signs)) : undefined
    return describe(path, footer, provenance, suspects ?? [], faults)
  } catch (error) {
    const message = describeError(error)
    faults.push({
      category:
        message.id === ('provenance.malformed-members' satisfies MessageId)
          ? 'membros_divergentes'
          : 'sem_proveniencia',
      message,
    })
    return { ...UNREADABLE, path, rows: footer.rows, fileKey: footer.keyValues.get(StandardKey.fileKey), faults }
  }
}

/** Without `pages`, a page is read only where the footer leaves the file's name in doubt. */
export function inspectParquet({ dir, signs }: DatasetSigns, path: string, pages: PageCheck | undefined): Inspection {
  try {
    return withParquetBytes(dir + sep + path, TAIL_BYTES, (bytes) => inspectBytes(bytes, path, pages, signs))
  } catch (error) {
    return { ...UNREADABLE, path, faults: [unreadable(error)] }
  }
}
