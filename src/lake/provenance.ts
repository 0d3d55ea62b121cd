import { isRecord, LagoaError, msg, tryOr } from '../platform/index.js'
import type { RowCounts, Warning } from '../tables/index.js'
import { type Counts, LagoaKey, type MemberRecord, type OriginKind, StandardKey } from './footer-keys.js'

/** What a footer says of one raw file whose rows it holds. */
export interface Origin {
  /** The member key in a grouped file, and otherwise the Parquet's file key. */
  readonly key: string
  readonly file: string | undefined
  readonly sha256: string | undefined
  /** From the raw file's manifest, where it had one. */
  readonly url: string | undefined
  readonly fetchedAt: string | undefined
  readonly contractVersion: string | undefined
  /** Every output of the raw file in the dataset, where the writer declared them. */
  readonly outputs: readonly string[] | undefined
  /** The rows that it has in this Parquet. */
  readonly rows: number
  /** Undefined in the files of other writers, as is `optionsDigest`. */
  readonly counts: RowCounts | undefined
  readonly optionsDigest: string | undefined
  readonly castNulls: Counts
  readonly warnings: readonly Warning[]
  /** What its content shows against its name, where the user vouched for the name. */
  readonly trustedName: string | undefined
  /** Its entry, in a grouped file. */
  readonly member: MemberRecord | undefined
}

export interface Provenance {
  readonly fileKey: string | undefined
  readonly kind: OriginKind
  readonly grouped: boolean
  /** How many parts were written under this key. Undefined in the files of other writers. */
  readonly parts: number | undefined
  /** The totals of the whole Parquet. Undefined in the files of other writers. */
  readonly counts: RowCounts | undefined
  readonly origins: readonly Origin[]
}

type KeyValues = ReadonlyMap<string, string>

function malformed(key: string): LagoaError {
  // The audit has a category of its own for the list of members.
  const message =
    key === StandardKey.members
      ? msg('provenance.malformed-members', { key })
      : msg('provenance.malformed-key', { key })
  return new LagoaError(message, { code: 'invalid-lake' })
}

export function jsonKey<Value>(footer: KeyValues, key: string, kind: 'list' | 'object'): Value | undefined {
  const text = footer.get(key)
  if (text === undefined) return undefined
  const value: unknown = tryOr(undefined, () => JSON.parse(text))
  if (!(kind === 'list' ? Array.isArray(value) : isRecord(value))) throw malformed(key)
  return value as Value
}

function rowCounts(footer: KeyValues): RowCounts | undefined {
  if (!footer.has(LagoaKey.rowsRead)) return undefined
  return {
    read: Number(footer.get(LagoaKey.rowsRead)),
    written: Number(footer.get(LagoaKey.rowsWritten)),
    rejected: Number(footer.get(LagoaKey.rowsRejected)),
    dropped: jsonKey(footer, LagoaKey.rowsDropped, 'object') ?? {},
  }
}

function memberOrigin([key, member]: [string, MemberRecord]): Origin {
  if (!isRecord(member as unknown)) throw malformed(StandardKey.members)
  return {
    key,
    file: member.origin_file,
    sha256: member.origin_sha256,
    url: member.lagoa?.origin_url,
    fetchedAt: member.lagoa?.fetched_at,
    contractVersion: member.contract_version?.toString(),
    outputs: member.outputs,
    rows: member.rows,
    counts: member.lagoa?.rows,
    optionsDigest: member.lagoa?.options_digest,
    castNulls: member.cast_nulls ?? {},
    warnings: member.lagoa?.warnings ?? [],
    trustedName: member.lagoa?.trusted_name,
    member,
  }
}

/** Reads plain and grouped footers, ours and others', into one form. Throws if a JSON key is malformed. */
export function provenanceOf({ keyValues, rows }: { keyValues: KeyValues; rows: number }): Provenance {
  const fileKey = keyValues.get(StandardKey.fileKey)
  const members = jsonKey<Record<string, MemberRecord>>(keyValues, StandardKey.members, 'object')
  const counts = rowCounts(keyValues)
  const soleOrigin = (): Origin => ({
    key: fileKey ?? '',
    file: keyValues.get(StandardKey.originFile),
    sha256: keyValues.get(StandardKey.originSha256),
    url: keyValues.get(StandardKey.originUrl),
    fetchedAt: keyValues.get(StandardKey.fetchedAt),
    contractVersion: keyValues.get(StandardKey.contractVersion),
    outputs: jsonKey(keyValues, StandardKey.originOutputs, 'list'),
    rows,
    counts,
    optionsDigest: keyValues.get(LagoaKey.optionsDigest),
    castNulls: jsonKey(keyValues, StandardKey.castNulls, 'object') ?? {},
    warnings: jsonKey(keyValues, LagoaKey.warnings, 'list') ?? [],
    trustedName: keyValues.get(LagoaKey.trustedName),
    member: undefined,
  })
  return {
    fileKey,
    kind: (keyValues.get(LagoaKey.originKind) ?? 'raw') as OriginKind,
    grouped: members !== undefined,
    parts: keyValues.has(LagoaKey.parts) ? Number(keyValues.get(LagoaKey.parts)) : undefined,
    counts,
    origins: members ? Object.entries(members).map(memberOrigin) : [soleOrigin()],
  }
}
