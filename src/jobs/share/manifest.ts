// The record of one table in a bucket. Writing it is what makes a push count: docs/sharing.md gives the steps.

import * as v from 'valibot'
import { errorOf, tryOr } from '../../platform/index.js'
import type { Bucket } from './bucket.js'

export const TABLES_FOLDER = '_lagoa/tables/'

/** A bucket may be a stranger's, so no path of it may lead out of its table on any system. */
const PATH = v.pipe(v.string(), v.regex(/^(?!.*(^|\/)[. ]*(\/|$))[^\\:\0]+$/))

const FILE = v.object({
  path: PATH,
  size: v.number(),
  sha256: v.pipe(v.string(), v.regex(/^[\da-f]{64}$/)),
  /** Of a dataset's Parquet: stands for its columns and partition keys. */
  shape: v.optional(v.string()),
  /** Of a dataset's Parquet: for each file that it has rows of, digests of its key and of its content. */
  origins: v.optional(v.record(v.string(), v.string())),
  /** Its rows came from a raw archive. */
  raw: v.optional(v.boolean()),
  /** Of the object in its place. Until the file is there, it waits among the staged ones. */
  etag: v.optional(v.string()),
})

const MANIFEST = v.object({
  format_version: v.literal(1),
  kind: v.picklist(['dataset', 'delta']),
  files: v.array(FILE),
  /** Objects of earlier versions that are yet to be removed or written over. */
  leaving: v.array(FILE),
})

export type SharedFile = v.InferOutput<typeof FILE>
export type Manifest = v.InferOutput<typeof MANIFEST>

export const manifestKey = (table: string): string => `${TABLES_FOLDER}${table}.json`
export const stagedFolder = (table: string): string =>
  `_lagoa/staged/${encodeURIComponent(table).replaceAll('%', '~')}/`

const DATASET_FILE = /^(_dataset\.json|\.schema\.json|([^./][^/]*\/)*[^./][^/]*\.parquet)$/

/** `table` is its folder in the lake. */
export async function readManifest(
  bucket: Bucket,
  table: string,
): Promise<(Manifest & { readonly etag: string }) | undefined> {
  const stored = await bucket.readText(manifestKey(table))
  if (!stored) return undefined
  const { success, output } = v.safeParse(
    MANIFEST,
    tryOr(undefined, () => JSON.parse(stored.text)),
  )
  const isDataset = (): boolean =>
    /^[^./_][^/]*\/[^./][^/]*$/.test(table) && (output as Manifest).files.every(({ path }) => DATASET_FILE.test(path))
  if (success && v.is(PATH, table) && !/(^|\/)\./.test(table) && (output.kind === 'delta' || isDataset()))
    return { ...output, etag: stored.etag }
  throw errorOf('invalid-lake', 'share.bad-manifest', { url: bucket.url + manifestKey(table) })
}
