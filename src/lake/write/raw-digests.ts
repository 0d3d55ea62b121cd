// The digests of raw files that have no manifest to trust, so that an unchanged one is not read at every build.

import { appendFileSync, existsSync, readFileSync, rmSync, type Stats, statSync } from 'node:fs'
import { join } from 'node:path'
import { sha256File, trustedDigest } from '../../raw/digest.js'
import { SCHEMA_FILE } from '../layout.js'
import { fingerprintOf, hasSettled } from './raw-stat.js'

const CACHE_FILE = '.digests'
const ENTRY = /^(.+) ([0-9a-f]{64})$/gm

/** Any process may append, with no lock. An entry that is lost only costs a read of the raw file. */
export function rememberDigest(datasetDir: string, stat: Stats, sha256: string): void {
  appendFileSync(join(datasetDir, CACHE_FILE), `${fingerprintOf(stat)} ${sha256}\n`)
}

export class RawDigests {
  readonly #dir: string
  readonly #rehash: boolean
  #cached: Map<string, string> | undefined
  readonly #used = new Map<Stats, string>()

  constructor(datasetDir: string, rehash: boolean | undefined) {
    this.#dir = datasetDir
    this.#rehash = rehash ?? false
  }

  /** Without opening the file. */
  known(path: string, stat: Stats): string | undefined {
    if (this.#rehash) return undefined
    const trusted = trustedDigest(path, stat)
    if (trusted) return trusted
    const cachePath = join(this.#dir, CACHE_FILE)
    const text = (): string => (existsSync(cachePath) ? readFileSync(cachePath, 'latin1') : '')
    this.#cached ??= new Map(
      Array.from(text().matchAll(ENTRY), ([, file, sha256]) => [file as string, sha256 as string]),
    )
    const sha256 = this.#cached.get(fingerprintOf(stat))
    if (sha256) this.#used.set(stat, sha256)
    return sha256
  }

  async of(path: string, stat: Stats): Promise<string> {
    const known = this.known(path, stat)
    if (known) return known
    // A dataset that only other tools have written stays untouched.
    const isWorthKeeping = hasSettled(stat) && existsSync(join(this.#dir, SCHEMA_FILE))
    const sha256 = await sha256File(path)
    if (isWorthKeeping && fingerprintOf(statSync(path)) === fingerprintOf(stat)) {
      rememberDigest(this.#dir, stat, sha256)
      this.#used.set(stat, sha256)
    }
    return sha256
  }

  /** After all the dataset's raw files were asked for: forgets the others, once they are most of the cache. */
  compact(): void {
    if (!this.#cached || this.#cached.size < 2 * this.#used.size + 1000) return
    rmSync(join(this.#dir, CACHE_FILE), { force: true })
    for (const [stat, sha256] of this.#used) rememberDigest(this.#dir, stat, sha256)
  }
}
