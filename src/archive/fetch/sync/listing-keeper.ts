// Keeps one dataset's listing true while a sync runs, so that a kill at any moment leaves its gaps on record.

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { compareText, writeFileAtomic } from '../../../platform/files/index.js'
import type { Message } from '../../../platform/index.js'
import { toSecond } from '../../raw/download-manifest.js'
import { isSyncState, STATE_FOLDER } from '../../raw/listing.js'
import {
  LISTING_VERSION,
  listingsFolder,
  type PublishedFile,
  type PublishedListing,
  readListing,
  storedError,
} from '../../raw/published.js'
import { safeName } from '../../raw/safe-names.js'
import type { RemoteState } from '../transport.js'

type Said = Pick<PublishedFile, 'size' | 'modified' | 'etag'>

export const saidOf = ({ size, modified, etag }: RemoteState): Said => ({
  size,
  modified: modified && toSecond(modified),
  etag,
})

export const isDated = ({ modified, etag }: Said | RemoteState): boolean => Boolean(modified ?? etag)

export function saysTheSame(one: Said, other: Said): boolean {
  const known = (['size', 'modified', 'etag'] as const).filter(
    (key) => one[key] !== undefined && other[key] !== undefined,
  )
  return known.some((key) => key !== 'size') && known.every((key) => one[key] === other[key])
}

export class ListingKeeper {
  readonly files: Map<string, PublishedFile>
  error: Message | undefined
  readonly #path: string
  readonly #listedAt = toSecond(new Date())
  #isDirty = true

  constructor(
    private readonly sourceDir: string,
    private readonly ids: Pick<PublishedListing, 'source_id' | 'dataset_id'>,
  ) {
    this.#path = join(listingsFolder(sourceDir), `${safeName(ids.dataset_id)}.json`)
    this.files = new Map((existsSync(this.#path) ? readListing(this.#path).files : []).map((file) => [file.path, file]))
  }

  set(file: PublishedFile): void {
    this.files.set(file.path, file)
    this.#isDirty = true
  }

  async save(): Promise<void> {
    if (!this.#isDirty) return
    this.#isDirty = false
    const { files, ...head }: PublishedListing = {
      format_version: LISTING_VERSION,
      ...this.ids,
      listed_at: this.#listedAt,
      ...storedError(this.error),
      files: [...this.files.values()].sort((a, b) => compareText(a.path, b.path)),
    }
    // A file to a line, for grep.
    const text = `${JSON.stringify(head).slice(0, -1)},"files":[\n${files.map((file) => JSON.stringify(file)).join(',\n')}\n]}\n`
    await writeFileAtomic(this.#path, text, join(this.sourceDir, STATE_FOLDER), isSyncState)
  }
}
