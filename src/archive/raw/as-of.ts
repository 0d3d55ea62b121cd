// The files of a raw archive that had been published by the end of a day, in UTC.

import { posix } from 'node:path'
import { errorOf } from '../../platform/index.js'
import type { Ledger } from './ledger.js'
import type { RawFolder } from './listing.js'
import { readManifest } from './manifest.js'
import { versionOf } from './names.js'
import type { RawFile } from './raw-file.js'

/** As a stamp's 14 digits. */
function endOf(day: string): string {
  if (/^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day))
    return `${day.replaceAll('-', '')}235959`
  throw errorOf('usage', 'select.not-a-day', { day })
}

function dateOf({ version, path }: RawFile): string | undefined {
  if (version) return version
  const { published_at, fetched_at } = readManifest(path) ?? {}
  // A time without a zone is in UTC, whatever this machine's is.
  const times = [published_at, fetched_at].map((text = '') => new Date(text.replace(/(T[\d:.]+)$/, '$1Z')).toJSON())
  return times.find(Boolean)?.replace(/\D/g, '').slice(0, 14)
}

export class AsOf {
  readonly #end: string
  readonly #later = new Set<string>()

  constructor(private readonly day: string) {
    this.#end = endOf(day)
  }

  /** Without the publisher's listings, which are today's. */
  published(folder: RawFolder): RawFolder {
    for (const file of folder.files) if ((dateOf(file) ?? '') > this.#end) this.#later.add(file.relativePath)
    const files = folder.files.filter(({ relativePath }) => !this.#later.has(relativePath))
    return { ...folder, files, hasState: false }
  }

  /** A name that is only in the ledger has no manifest, so its stamp alone dates it. */
  listed(ledger: Ledger): Ledger {
    for (const path of ledger.keys()) if (versionOf(posix.basename(path)) > this.#end) this.#later.add(path)
    return new Map([...ledger].filter(([path]) => !this.#later.has(path)))
  }

  get later(): number {
    return this.#later.size
  }

  /** An empty view would empty a lake that is pruned by it, and its pin would cite nothing. */
  refuseIfTooEarly(folders: readonly RawFolder[]): void {
    if (this.#later.size > 0 && folders.every(({ files }) => files.length === 0))
      throw errorOf('not-found', 'select.too-early', { day: this.day })
  }

  undated(files: readonly RawFile[]): string[] {
    return files.filter((file) => !dateOf(file)).map(({ relativePath }) => relativePath)
  }
}
