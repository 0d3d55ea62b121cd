// One file, from wherever the last try left it to its checked end.
import { msg } from '../../../platform/index.js'
import type { Access, RemoteFile } from '../catalog.js'
import type { Download } from '../transport.js'
import type { PartialFile } from './partial-file.js'
import type { Opened, Protocol, Stated } from './protocol.js'
import { RetryableFailure, unpublished } from './retryable.js'
import { checkHead, checkTail, HEAD_BYTES, TAIL_BYTES } from './signature.js'

/** A transfer that took longer may have spanned an overwrite on the server. */
const RECHECK_AFTER_MS = 1000

export interface Job extends Pick<Access, 'meansAbsent'> {
  readonly url: URL
  readonly file: RemoteFile
  readonly protocol: Protocol
  readonly partial: PartialFile
  readonly onProgress?: (bytes: number, total?: number) => void
}

const differs = (one: unknown, other: unknown): boolean => one !== undefined && other !== undefined && one !== other

export class Transfer {
  /** The most bytes held so far. Only a try that goes further has made progress. */
  #furthest: number
  /** The digest of a whole copy that was dropped because the file seemed to change meanwhile. */
  #doubted: string | undefined

  constructor(private readonly job: Job) {
    this.#furthest = job.partial.length
  }

  /** An error page is known by its start, before it can take the place of good bytes. */
  async #begin(opened: Opened, head: Buffer): Promise<void> {
    const { file, partial, meansAbsent } = this.job
    if (meansAbsent?.(head)) throw unpublished()
    checkHead(file, head.subarray(0, HEAD_BYTES))
    await partial.restart(opened)
    await partial.append(head)
  }

  async #receive(opened: Opened): Promise<void> {
    const { partial, onProgress } = this.job
    let head = opened.start === 0 ? Buffer.alloc(0) : undefined
    try {
      for await (const chunk of opened.chunks) {
        const pause = head ? undefined : partial.append(chunk)
        if (pause) await pause
        head &&= Buffer.concat([head, chunk])
        if (head && head.length >= HEAD_BYTES) {
          const whole = head
          head = undefined
          await this.#begin(opened, whole)
        }
        if (partial.length > (opened.size ?? Infinity) && !head) break
        onProgress?.(head?.length ?? partial.length, opened.size)
      }
    } catch (error) {
      // Too few bytes to judge, which is left for the end.
      if (head?.length) await partial.restart(opened).then(() => partial.append(head as Buffer))
      throw error
    }
    if (head && head.length < (opened.size ?? 0))
      await partial.restart(opened).then(() => partial.append(head as Buffer))
    else if (head) await this.#begin(opened, head)
  }

  async #hasChanged(before: Stated): Promise<boolean> {
    const { protocol, url, file } = this.job
    const after: Stated = await protocol.stat(url, file).catch(() => ({}))
    // The machines of one site may tag the same file differently, so a date counts for more.
    const markOf = ({ etag, modified, version }: Stated): unknown => (etag && modified?.toUTCString()) || version
    return differs(markOf(before), markOf(after)) || differs(before.size, after.size || undefined)
  }

  async #verify(opened: Opened, beganAt: number): Promise<void> {
    const { file, partial, meansAbsent } = this.job
    const isAsListed =
      !differs(opened.modified?.getTime(), file.modified?.getTime()) && !differs(opened.etag, file.etag)
    const size = opened.size ?? (isAsListed ? file.size : undefined)
    if (size !== undefined && partial.length < size)
      throw new RetryableFailure(msg('transfer.ended-early', { bytes: partial.length, size }))
    try {
      if (size !== undefined && partial.length > size) throw new RetryableFailure(msg('transfer.too-long', { size }))
      const head = partial.read(HEAD_BYTES)
      if (meansAbsent?.(head)) throw unpublished()
      checkHead(file, head)
      checkTail(file, { head, tail: partial.read(-TAIL_BYTES) }, size !== undefined)
      // The same bytes twice are right, whatever the server's headers say.
      if (Date.now() - beganAt < RECHECK_AFTER_MS || partial.sha256 === this.#doubted) return
      if (!opened.version || !(await this.#hasChanged(opened))) return
      this.#doubted = partial.sha256
      throw new RetryableFailure(msg('transfer.changed-meanwhile'))
    } catch (error) {
      await partial.restart()
      throw error
    }
  }

  async attempt(): Promise<Omit<Download, 'url' | 'retries'>> {
    const { protocol, url, file, partial } = this.job
    const beganAt = Date.now()
    const opened = await protocol.open(url, file, partial.held)
    try {
      await this.#receive(opened).finally(() => opened.close())
      await this.#verify(opened, beganAt)
    } catch (error) {
      if (!(error instanceof RetryableFailure) || !partial.held || partial.length <= this.#furthest) throw error
      this.#furthest = partial.length
      throw new RetryableFailure(error.clause, { ...error.details, madeProgress: true })
    }
    await partial.finish()
    const { modified, etag, contentType } = opened
    return { size: partial.length, sha256: partial.sha256, modified, etag, contentType }
  }
}
