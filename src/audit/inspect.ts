// Everything that one Parquet can tell by itself. The result is small, because it crosses from a worker thread.
import { type Footer, parseFooter, withParquetBytes } from '../columnar/footer-reader.js'
import type { RowCounts, Warning } from '../convert/report.js'
import { type OriginKind, StandardKey } from '../lake/footer-keys.js'
import { type Origin, type Provenance, provenanceOf } from '../lake/provenance.js'
import { sumOf } from '../platform/collections.js'
import { messageOf } from '../platform/errors.js'
import { type PageCheck, verifyPages } from './pages.js'
import type { FindingCategory } from './report.js'

export interface Fault {
  readonly category: FindingCategory
  readonly message: string
}

export interface Inspection {
  readonly rows: number
  readonly fileKey: string | undefined
  readonly parts: number | undefined
  readonly convertedAt: string | undefined
  readonly kind: OriginKind
  readonly grouped: boolean
  readonly isOurs: boolean
  readonly origins: readonly Pick<Origin, 'key' | 'file' | 'sha256' | 'outputs'>[]
  readonly faults: readonly Fault[]
  readonly warnings: readonly Warning[]
}

/** One read then serves the footer and the pages of a small file. */
const TAIL_BYTES = 32 << 10
const LOSSY_SHARE = 0.05

const UNREADABLE: Inspection = {
  rows: 0,
  fileKey: undefined,
  parts: undefined,
  convertedAt: undefined,
  kind: 'raw',
  grouped: false,
  isOurs: false,
  origins: [],
  faults: [],
  warnings: [],
}

/** Another writer's JSON may hold anything where text should be. */
const textOrNothing = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined)

function imbalance(subject: string, rows: number, counts: RowCounts | undefined): string[] {
  if (!counts) return []
  const { read, written, rejected } = counts
  const dropped = sumOf(Object.values(counts.dropped ?? {}), Number)
  if (rows !== written) return [`${subject} has ${rows} rows, but ${written} were written`]
  if (read === written + rejected + dropped) return []
  return [
    `${subject} does not account for its ${read} rows read: ${written} written, ${rejected} rejected, ${dropped} dropped`,
  ]
}

function rowFaults(rows: number, { grouped, counts, origins }: Provenance): string[] {
  const whole = imbalance('the file', rows, counts)
  if (!grouped) return whole
  const inMembers = sumOf(origins, (origin) => Number(origin.rows))
  return [
    ...(inMembers === rows ? [] : [`its members add up to ${inMembers} rows, but it has ${rows}`]),
    ...whole,
    ...origins.flatMap((origin) => imbalance(`its member ${origin.key}`, origin.rows, origin.counts)),
  ]
}

/** Lagoa stores its warnings. Of other writers, only the failed casts are known. */
function warningsOf({ file, key, rows, counts, castNulls, warnings }: Origin): readonly Warning[] {
  if (counts) return warnings
  return Object.entries(castNulls)
    .filter(([, nulls]) => nulls > rows * LOSSY_SHARE)
    .map(([column, nulls]) => ({
      kind: 'lossy-column',
      message: `${file ?? key}: ${nulls} values of ${column} failed their cast, in a Parquet of ${rows} rows.`,
    }))
}

function describe(footer: Footer, faults: Fault[]): Inspection {
  const provenance = provenanceOf(footer)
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
    const absent = [...(file ? [] : ['origin_file']), ...(sha256 ? [] : ['origin_sha256'])].join(' or ')
    faults.push({
      category: 'sem_proveniencia',
      message: `${grouped ? `its member ${key}` : 'its footer'} has no ${absent}`,
    })
  }
  const convertedAt = footer.keyValues.get(StandardKey.convertedAt)
  const warnings = provenance.origins.flatMap(warningsOf)
  return { rows: footer.rows, fileKey, parts, convertedAt, kind, grouped, isOurs: !!counts, origins, faults, warnings }
}

/** Without `pages`, only the footer is read. */
export function inspectParquet(path: string, pages: PageCheck | undefined): Inspection {
  const faults: Fault[] = []
  let footer: Footer | undefined
  try {
    withParquetBytes(path, TAIL_BYTES, (file) => {
      footer = parseFooter(file, pages !== undefined)
      if (pages) verifyPages(file, footer, pages)
    })
  } catch (error) {
    const cause = messageOf(error)
    faults.push({ category: 'parquet_corrompido', message: `it cannot be read: ${cause}` })
  }
  if (!footer) return { ...UNREADABLE, faults }
  try {
    return describe(footer, faults)
  } catch (error) {
    const message = messageOf(error)
    faults.push({
      category: message.includes(StandardKey.members) ? 'membros_divergentes' : 'sem_proveniencia',
      message,
    })
    return { ...UNREADABLE, rows: footer.rows, fileKey: footer.keyValues.get(StandardKey.fileKey), faults }
  }
}
