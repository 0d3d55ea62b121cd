// The whole of a manifest, as version 2 of the standard has it. `manifest.ts` reads the few fields that a build needs.

import { readFileSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { compareText, writeFileAtomic } from '../../platform/files/index.js'
import { describeError, errorOf, isRecord, localPath, type Message, msg, VERSION } from '../../platform/index.js'
import { sha256File } from './digest.js'
import { MANIFEST_SUFFIX, readManifest, SHA256_PATTERN } from './manifest.js'

export const MANIFEST_VERSION = 2

type Group<Fields> = { readonly [Name in keyof Fields]?: Fields[Name] | null }

/** Named as they are stored. */
export interface ManifestFields {
  readonly source_id: string
  readonly dataset_id: string
  readonly url: string
  readonly sha256: string
  readonly size_bytes: number
  /** Default: now. */
  readonly fetched_at?: string
  readonly manifest_version?: number
  readonly resource_id?: string | null
  readonly path?: string | null
  readonly producer?: string | null
  readonly producer_version?: string | null
  readonly metadata?: Readonly<Record<string, unknown>>
  readonly source_meta?: Group<{
    etag: string
    last_modified: string
    published_at: string
    expected_cadence: string
  }> | null
  readonly fingerprint?: Group<{
    content_type: string
    schema_hash: string
    row_count: number
    column_count: number
    temporal_extent: readonly string[]
    geographic_extent: readonly string[]
  }> | null
  readonly lineage?: Group<{ derived_from: readonly string[]; pipeline_id: string }> | null
  readonly quality?: Group<{ validation_status: string; null_ratio: number; diff_from_previous: unknown }> | null
  readonly execution?: Group<{
    duration_ms: number
    retry_count: number
    environment: string
    data_license: string
  }> | null
}

const nulls = (names: string): Record<string, null> => Object.fromEntries(names.split(' ').map((name) => [name, null]))
const GROUPS = {
  source_meta: nulls('etag last_modified published_at expected_cadence'),
  fingerprint: nulls('content_type schema_hash row_count column_count temporal_extent geographic_extent'),
  lineage: { derived_from: [], pipeline_id: null },
  quality: nulls('validation_status null_ratio diff_from_previous'),
  execution: nulls('duration_ms retry_count environment data_license'),
}

export const toSecond = (moment: Date): string => moment.toISOString().replace(/\.\d+Z$/, 'Z')

const sortedWithNulls = (_: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b))) : (value ?? null)

function faultOf(fields: ManifestFields): Message | undefined {
  const text = (['source_id', 'dataset_id', 'url'] as const).find((name) => typeof fields[name] !== 'string')
  if (text) return msg('manifest.lacks-field', { field: text })
  if (!SHA256_PATTERN.test(fields.sha256)) return msg('manifest.bad-sha256')
  return Number.isSafeInteger(fields.size_bytes) && fields.size_bytes >= 0 ? undefined : msg('manifest.bad-size')
}

/** Where a raw file came from, kept beside it as `<file>.manifest.json`. */
export class DownloadManifest {
  readonly fields: ManifestFields

  constructor(fields: ManifestFields) {
    const fault = faultOf(fields)
    if (fault) throw errorOf('usage', 'manifest.invalid', { fault })
    const groups = Object.entries(GROUPS).map(([name, blank]) => {
      const given = fields[name as keyof typeof GROUPS]
      return [name, given ? { ...blank, ...given } : null]
    })
    this.fields = {
      ...{ manifest_version: MANIFEST_VERSION, fetched_at: toSecond(new Date()), metadata: {} },
      ...{ resource_id: null, path: null, producer: 'lagoa', producer_version: VERSION },
      ...fields,
      ...Object.fromEntries(groups),
      sha256: fields.sha256.toLowerCase(),
      url: fields.url.replace(/^(\w+:\/\/)[^/?#]*@/, '$1'),
    }
  }

  /** Takes the digest, the size and the path from the file. */
  static async fromFile(
    path: string,
    fields: Omit<ManifestFields, 'sha256' | 'size_bytes'>,
  ): Promise<DownloadManifest> {
    return new DownloadManifest({
      path: localPath(path),
      ...fields,
      sha256: await sha256File(path),
      size_bytes: statSync(path).size,
    })
  }

  /** The manifest beside this data file. One without a version is version 1. */
  static read(dataPath: string): DownloadManifest {
    const path = localPath(dataPath) + MANIFEST_SUFFIX
    try {
      const stored = JSON.parse(readFileSync(path, 'utf8').trimStart())
      return new DownloadManifest({
        manifest_version: 1,
        fetched_at: null,
        producer: null,
        producer_version: null,
        ...stored,
      })
    } catch (cause) {
      const reason = cause instanceof SyntaxError ? msg('raw.not-json') : describeError(cause)
      throw errorOf('corrupt-source', 'raw.unreadable', { path: dataPath + MANIFEST_SUFFIX, reason }, { cause })
    }
  }

  toJSON(): ManifestFields {
    return JSON.parse(JSON.stringify(this.fields, sortedWithNulls))
  }

  /**
   * Writes it beside this data file, in one step, and returns its path. A manifest of other content is the only record
   * of a version, so it gives way only once the file that this one describes is in that version's place.
   */
  async write(dataPath: string): Promise<string> {
    const [file, { sha256, size_bytes }] = [localPath(dataPath), this.fields]
    const isOfThisFile = (): boolean =>
      readManifest(file)?.sha256 === sha256 || statSync(file, { throwIfNoEntry: false })?.size === size_bytes
    await writeFileAtomic(file + MANIFEST_SUFFIX, `${JSON.stringify(this, null, 2)}\n`, dirname(file), isOfThisFile)
    return dataPath + MANIFEST_SUFFIX
  }
}
