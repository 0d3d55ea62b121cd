import { readFileSync } from 'node:fs'

export const MANIFEST_SUFFIX = '.manifest.json'
export const SHA256_PATTERN = /^[0-9a-f]{64}$/i

/** The sidecar of a raw file. A field that is null, or of the wrong type, is undefined here. */
export interface Manifest {
  /** In lower case. */
  readonly sha256: string
  readonly size_bytes: number | undefined
  readonly manifest_version: number
  readonly source_id: string | undefined
  readonly dataset_id: string | undefined
  readonly url: string | undefined
  readonly fetched_at: string | undefined
  /** The publisher's own date, where it gave one. */
  readonly published_at: string | undefined
  readonly producer: string | undefined
  readonly producer_version: string | undefined
}

const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)
const number = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined)

/** The manifest beside a data file. By the standard, one that is corrupt counts as missing. */
export function readManifest(dataPath: string): Manifest | undefined {
  let stored: Record<string, unknown> | null
  try {
    stored = JSON.parse(readFileSync(dataPath + MANIFEST_SUFFIX, 'utf8').trimStart())
  } catch {
    return undefined
  }
  const sha256 = text(stored?.sha256)
  if (!stored || !sha256 || !SHA256_PATTERN.test(sha256)) return undefined
  const meta = stored.source_meta as Record<string, unknown> | null | undefined
  return {
    sha256: sha256.toLowerCase(),
    size_bytes: number(stored.size_bytes),
    manifest_version: number(stored.manifest_version) ?? 1,
    source_id: text(stored.source_id),
    dataset_id: text(stored.dataset_id),
    url: text(stored.url),
    fetched_at: text(stored.fetched_at),
    published_at: text(meta?.published_at) ?? text(meta?.last_modified),
    producer: text(stored.producer),
    producer_version: text(stored.producer_version),
  }
}
