import { statSync } from 'node:fs'
import { isAbsolute, relative } from 'node:path'
import { sha256File } from './digest.js'
import { readManifest, SHA256_PATTERN } from './manifest.js'
import type { RawFile } from './raw-file.js'
import { normalizeRawPath } from './user-list.js'

/** Files to keep out of the view, each given by its SHA-256 or by its exact path from the raw root. */
export class Exclusions {
  private readonly digests = new Set<string>()
  private readonly paths = new Set<string>()
  private readonly used = new Set<string>()

  constructor(entries: readonly string[], rawDir: string) {
    for (const entry of entries) {
      if (SHA256_PATTERN.test(entry)) this.digests.add(entry.toLowerCase())
      else this.paths.add(normalizeRawPath(isAbsolute(entry) ? relative(rawDir, entry) : entry).normalize())
    }
  }

  async filter<File extends RawFile>(files: File[]): Promise<File[]> {
    if (this.digests.size + this.paths.size === 0) return files
    const kept: File[] = []
    for (const file of files) {
      const byPath = this.use(this.paths, file.relativePath.normalize())
      if (!(this.digests.size > 0 && (await this.hasDigestOf(file.path))) && !byPath) kept.push(file)
    }
    return kept
  }

  /** The entries that matched no file, which are most often typing mistakes. */
  unused(): string[] {
    return [...this.paths, ...this.digests].filter((entry) => !this.used.has(entry))
  }

  private use(entries: ReadonlySet<string>, entry: string): boolean {
    if (entries.has(entry)) this.used.add(entry)
    return entries.has(entry)
  }

  /** Times are not compared: a mirror copied without them would otherwise be hashed in full at every run. */
  private async hasDigestOf(path: string): Promise<boolean> {
    const manifest = readManifest(path)
    if (manifest && this.use(this.digests, manifest.sha256)) return true
    return manifest?.size_bytes !== statSync(path).size && this.use(this.digests, await sha256File(path))
  }
}
