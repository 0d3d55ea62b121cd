// A folder in S3, or in a store that speaks its protocol.

import { createReadStream, createWriteStream, statSync } from 'node:fs'
import type { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import type { S3 } from '@aws-sdk/client-s3'
import {
  checkStop,
  currentRun,
  describeError,
  errorOf,
  LagoaError,
  loadPackage,
  systemCode,
} from '../../platform/index.js'

export interface BucketOptions {
  /** Of a store other than Amazon's. Default: `AWS_ENDPOINT_URL`. */
  readonly endpoint?: string
  /** Send no keys, for a public bucket. */
  readonly anonymous?: boolean
}

export interface StoredObject {
  readonly size: number
  readonly etag: string
}

/** S3 takes no more in one request, and copies no more. */
export const MOST_BYTES = 5 * 2 ** 30
const STREAM_ATTEMPTS = 3

const statusOf = (error: unknown): number | undefined =>
  (error as { $metadata?: { httpStatusCode?: number } }).$metadata?.httpStatusCode
const isAbsent = (error: unknown): boolean => statusOf(error) === 404 && (error as Error).name !== 'NoSuchBucket'

export class Bucket {
  private constructor(
    /** It ends in a slash. */
    readonly url: string,
    private readonly name: string,
    private readonly prefix: string,
    private readonly client: S3,
    /** Tells the same address in two stores apart. */
    readonly store: string,
  ) {}

  static async open(
    url: string,
    { endpoint = process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL, anonymous }: BucketOptions,
  ): Promise<Bucket> {
    const [, name, path = ''] = /^s3:\/\/([\w.-]+)(?:\/(.*))?$/i.exec(url) ?? []
    // Neither is quoted, since either may hold a key.
    if (!name) throw errorOf('usage', 'share.bad-address')
    if (endpoint && !/^https?:\/\/[^@]+$/i.test(endpoint)) throw errorOf('usage', 'share.bad-endpoint')
    // The package is pinned to a release that runs on Node 20.
    process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true'
    const { S3 } = await loadPackage('@aws-sdk/client-s3', () => import('@aws-sdk/client-s3'))
    const quiet = (): void => {}
    const client = new S3({
      ...{ endpoint, forcePathStyle: Boolean(endpoint), followRegionRedirects: true },
      region: process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION || 'us-east-1',
      ...{ requestChecksumCalculation: 'WHEN_REQUIRED', responseChecksumValidation: 'WHEN_REQUIRED' },
      requestHandler: { connectionTimeout: 30_000, socketTimeout: 300_000 },
      logger: { debug: quiet, info: quiet, warn: quiet, error: quiet },
      ...(anonymous && {
        credentials: { accessKeyId: '', secretAccessKey: '' },
        signer: { sign: async (request) => request },
      }),
    })
    const prefix = path
      .split('/')
      .flatMap((folder) => (folder ? `${folder}/` : []))
      .join('')
    return new Bucket(`s3://${name}/${prefix}`, name, prefix, client, endpoint ?? '')
  }

  #at(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.name, Key: this.prefix + key }
  }

  #explain(cause: unknown): unknown {
    checkStop()
    const [{ name }, status, { url }] = [cause as Error, statusOf(cause), this]
    if (
      cause instanceof LagoaError ||
      (systemCode(cause) && 'path' in (cause as object)) ||
      systemCode(cause) === 'ENOSPC'
    )
      return cause
    if (name === 'CredentialsProviderError') return errorOf('usage', 'share.no-keys')
    if (name === 'NoSuchBucket') return errorOf('not-found', 'share.no-bucket', { name: this.name })
    if (status === 401 || status === 403) return errorOf('blocked', 'share.denied', { url, code: name })
    if (status === 409 || status === 412) return errorOf('conflict', 'share.other-push', { url })
    return errorOf('transfer-failed', 'share.failed', {
      url,
      cause: describeError(cause instanceof AggregateError ? cause.errors[0] : cause),
    })
  }

  /** The client tries again by itself, except where a stream is sent or received. */
  async #ask<Result>(request: (how: { abortSignal?: AbortSignal }) => Promise<Result>, attempts = 1): Promise<Result> {
    try {
      return await request({ abortSignal: currentRun().signal })
    } catch (cause) {
      const error = this.#explain(cause)
      if (attempts > 1 && error instanceof LagoaError && error.code === 'transfer-failed')
        return this.#ask(request, attempts - 1)
      throw error
    }
  }

  /** By the rest of their keys. */
  async list(folder: string): Promise<Map<string, StoredObject>> {
    const [found, Prefix] = [new Map<string, StoredObject>(), this.prefix + folder]
    let ContinuationToken: string | undefined
    do {
      const page = await this.#ask((how) =>
        this.client.listObjectsV2({ Bucket: this.name, Prefix, ContinuationToken }, how),
      )
      for (const { Key = '', Size: size = 0, ETag: etag = '' } of page.Contents ?? [])
        found.set(Key.slice(Prefix.length), { size, etag })
      ContinuationToken = page.NextContinuationToken
    } while (ContinuationToken)
    return found
  }

  readText(key: string): Promise<{ text: string; etag: string } | undefined> {
    return this.#ask(async (how) => {
      const object = await this.client
        .getObject(this.#at(key), how)
        .catch((error) => (isAbsent(error) ? undefined : Promise.reject(error)))
      return object && { text: (await object.Body?.transformToString()) ?? '', etag: object.ETag ?? '' }
    }, STREAM_ATTEMPTS)
  }

  /** Only over the object that has this tag or, without one, where there is none. Returns the new tag. */
  async writeText(key: string, Body: string, etag: string | undefined): Promise<string> {
    const request = {
      ...this.#at(key),
      Body,
      ContentType: 'application/json',
      ...(etag ? { IfMatch: etag } : { IfNoneMatch: '*' }),
    }
    return (await this.#ask((how) => this.client.putObject(request, how))).ETag ?? ''
  }

  /** The store refuses bytes that have another digest. */
  async upload(
    key: string,
    path: string,
    { size, sha256 }: { readonly size: number; readonly sha256: string },
  ): Promise<void> {
    const facts = { ContentLength: size, ChecksumSHA256: Buffer.from(sha256, 'hex').toString('base64') }
    await this.#ask(async (how) => {
      const Body = createReadStream(path, { highWaterMark: 1 << 20 })
      const unread = new Promise((_, reject) => Body.on('error', reject))
      await Promise.race([unread, this.client.putObject({ ...this.#at(key), ...facts, Body }, how)]).finally(() =>
        Body.destroy(),
      )
    }, STREAM_ATTEMPTS)
  }

  /** Returns the copy's tag. */
  async copy(from: string, to: string): Promise<string> {
    const CopySource = `${this.name}/${this.prefix}${from}`.split('/').map(encodeURIComponent).join('/')
    return (
      (await this.#ask((how) => this.client.copyObject({ ...this.#at(to), CopySource }, how))).CopyObjectResult?.ETag ??
      ''
    )
  }

  async remove(key: string): Promise<void> {
    await this.#ask((how) => this.client.deleteObject(this.#at(key), how))
  }

  /** Adds to what the file already has. It adds nothing if there is no such object, or no more of it. */
  async download(key: string, path: string): Promise<void> {
    await this.#ask(async (how) => {
      const held = statSync(path, { throwIfNoEntry: false })?.size
      const object = await this.client
        .getObject({ ...this.#at(key), Range: held ? `bytes=${held}-` : undefined }, how)
        .catch((error) => (isAbsent(error) || statusOf(error) === 416 ? undefined : Promise.reject(error)))
      if (object)
        await pipeline(object.Body as Readable, createWriteStream(path, { flags: 'a' }), { signal: how.abortSignal })
    }, STREAM_ATTEMPTS)
  }

  close(): void {
    this.client.destroy()
  }
}
