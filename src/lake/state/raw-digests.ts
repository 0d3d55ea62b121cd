// The digests of raw files that have no manifest to trust, so that an unchanged one is not read at every build.

import { appendFileSync, existsSync, mkdirSync, readFileSync, type Stats, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { sha256File, trustedDigest } from '../../archive/index.js'
import { isUnder, removeOwn, withFileLock } from '../../platform/files/index.js'
import { fingerprintOf, hasSettled } from '../inputs/raw-stat.js'
import { DIGESTS_FILE, SCHEMA_FILE } from '../layout.js'
import type { Input } from '../plan.js'

const ENTRY = /^(.+) ([0-9a-f]{64})$/gm

/** Any process may append, with no lock. An entry that is lost only costs a read of the raw file. */
export function rememberDigest(datasetDir: string, stat: Stats, sha256: string): void {
  appendFileSync(join(datasetDir, DIGESTS_FILE), `${fingerprintOf(stat)} ${sha256}\n`)
}

function readCache(dir: string): Map<string, string> {
  const path = join(dir, DIGESTS_FILE)
  const text = existsSync(path) ? readFileSync(path, 'latin1') : ''
  return new Map(Array.from(text.matchAll(ENTRY), ([, file, sha256]) => [file as string, sha256 as string]))
}

/** For a raw file that feeds several datasets. The first to ask hashes it, and keeps the digest in the source's folder. */
export async function sharedDigest(datasetDir: string, path: string, stat: Stats): Promise<string> {
  if (!hasSettled(stat)) return sha256File(path)
  const sourceDir = dirname(datasetDir)
  const cached = (): string | undefined => readCache(sourceDir).get(fingerprintOf(stat))
  const hash = async (): Promise<string> => {
    const sha256 = await sha256File(path)
    if (fingerprintOf(statSync(path)) === fingerprintOf(stat)) rememberDigest(sourceDir, stat, sha256)
    return sha256
  }
  mkdirSync(sourceDir, { recursive: true })
  return cached() ?? withFileLock(join(sourceDir, `${DIGESTS_FILE}.lock`), async () => cached() ?? hash())
}

export class RawDigests {
  readonly #dir: string
  readonly #rehash: boolean
  #cached: Map<string, string> | undefined
  #shared: Map<string, string> | undefined
  readonly #used = new Map<Stats, string>()

  constructor(datasetDir: string, rehash: boolean | undefined) {
    this.#dir = datasetDir
    this.#rehash = rehash ?? false
  }

  /** Without opening the file. */
  known({ file, portion = 1 }: Input, stat: Stats): string | undefined {
    if (this.#rehash) return undefined
    const trusted = trustedDigest(file.path, stat)
    if (trusted) return trusted
    if (portion < 1) this.#shared ??= readCache(dirname(this.#dir))
    const shared = this.#shared?.get(fingerprintOf(stat))
    if (shared) return shared
    this.#cached ??= readCache(this.#dir)
    const sha256 = this.#cached.get(fingerprintOf(stat))
    if (sha256) this.#used.set(stat, sha256)
    return sha256
  }

  async of(input: Input, stat: Stats): Promise<string> {
    const { path } = input.file
    const known = this.known(input, stat)
    if (known) return known
    // A dataset that only other tools have written stays untouched.
    const isWorthKeeping = hasSettled(stat) && existsSync(join(this.#dir, SCHEMA_FILE))
    if (isWorthKeeping && (input.portion ?? 1) < 1 && !this.#rehash) return sharedDigest(this.#dir, path, stat)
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
    removeOwn(join(this.#dir, DIGESTS_FILE), isUnder(this.#dir))
    for (const [stat, sha256] of this.#used) rememberDigest(this.#dir, stat, sha256)
  }
}
