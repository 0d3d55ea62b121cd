// A file without a stamp counts as the oldest of its key, even when it is the latest download.

import { type Stats, statSync } from 'node:fs'
import { basename } from 'node:path'
import { type Message, msg } from '../../platform/index.js'
import { digestOf, sha256File, trustedDigest } from './digest.js'
import { readManifest } from './manifest.js'
import { stampOf } from './names.js'
import type { RawFile } from './raw-file.js'

/** A file without a stamp, and the stamped one that is used in its place. */
export interface Outranked {
  readonly file: RawFile
  readonly by: RawFile
}

const MOST_NAMED = 3

/** Of the files of one folder, given the newest of them. */
export function outrankedAmong(files: readonly RawFile[], newest: readonly RawFile[]): Outranked[] {
  const unstamped = files.length === newest.length ? [] : files.filter(({ version }) => version === '')
  if (unstamped.length === 0) return []
  const winners = new Map(newest.map((file) => [file.key, file]))
  return unstamped.flatMap((file) => {
    const by = winners.get(file.key)
    return by?.version ? { file, by } : []
  })
}

const momentOf = (version: string): number =>
  Date.parse(version.replace(/(....)(..)(..)(..)(..)(..)/, '$1-$2-$3T$4:$5:$6Z')) || 0

/** By its manifest, unless other content has been saved under its name since. */
async function arrivalOf(path: string, stat: Stats): Promise<number> {
  const manifest = readManifest(path)
  const isOwn =
    manifest?.size_bytes === stat.size && (trustedDigest(path, stat) ?? (await sha256File(path))) === manifest.sha256
  return (isOwn && Date.parse(manifest.fetched_at ?? '')) || stat.mtimeMs
}

async function isFreshDownload({ file, by }: Outranked): Promise<boolean> {
  const [own, other] = [file, by].map(({ path }) => statSync(path, { throwIfNoEntry: false }))
  if (!own || !other) return false
  const otherArrival = Date.parse(readManifest(by.path)?.fetched_at ?? '') || momentOf(by.version)
  if ((await arrivalOf(file.path, own)) <= otherArrival) return false
  return own.size !== other.size || (await digestOf(file.path)) !== (await digestOf(by.path))
}

function adviceFor({ file, by }: Outranked): Message {
  const today = stampOf(new Date(), {})
  const stamp =
    `${today}000000` > by.version
      ? today
      : stampOf(new Date(Math.max(Date.now(), momentOf(by.version) + 1000)), { precision: 'datetime' })
  const name = `${file.key}@${stamp}${file.name.slice(file.key.length)}`
  return msg('raw.unstamped', { file: file.relativePath, current: basename(by.path), name })
}

/** Warnings for those that came after their rival, with other content. A first copy that sync superseded gets none. */
export async function freshDownloadWarnings(outranked: readonly Outranked[]): Promise<Message[]> {
  const fresh: Outranked[] = []
  for (const each of outranked) if (await isFreshDownload(each)) fresh.push(each)
  const others = fresh.slice(MOST_NAMED).map(({ file }) => file.relativePath)
  const rest = others.length > 0 ? [msg('raw.more-unstamped', { files: others })] : []
  return [...fresh.slice(0, MOST_NAMED).map(adviceFor), ...rest]
}
