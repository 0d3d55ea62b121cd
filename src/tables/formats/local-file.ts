import { stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import type { ByteStream } from './byte-stream.js'
import type { Member } from './containers/member.js'
import { writeScratch } from './containers/scratch.js'

/** A member as a file on disk, for the readers that seek or that read twice. */
export class LocalFile {
  readonly #releases: (() => void)[] = []

  /** `index` tells apart two members of one name. */
  constructor(
    private readonly path: string,
    private readonly member: Member,
    private readonly index: number,
  ) {}

  /** Changes when the raw file does. */
  async identity(): Promise<string> {
    const { size, mtimeNs, ctimeNs } = await stat(this.path, { bigint: true })
    return `${size} ${mtimeNs} ${ctimeNs} ${this.index} ${resolve(this.path)}\0${this.member.path}`
  }

  /** The raw file itself, or a copy of `source` if the member is packed or `source` has other bytes. */
  async onDisk(source: ByteStream, isTranscoded = false): Promise<{ path: string; isCopy: boolean }> {
    if (!this.member.packed && !isTranscoded) return { path: resolve(this.path), isCopy: false }
    async function* chunks(): AsyncGenerator<Buffer, void> {
      for await (const chunk of source.rest()) yield Buffer.from(chunk)
    }
    const copy = await writeScratch(chunks())
    this.onRelease(copy.remove)
    return { path: copy.path, isCopy: true }
  }

  onRelease(release: () => void): void {
    this.#releases.unshift(release)
  }

  release(): void {
    for (const release of this.#releases.splice(0)) release()
  }
}
