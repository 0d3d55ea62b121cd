// Proves that what was read is the file that its digest names.
import { existsSync, type Stats, statSync } from 'node:fs'
import { MANIFEST_SUFFIX, type Manifest, readManifest, sha256File, trustedDigest } from '../../archive/index.js'
import { DAMAGED_FILE_HINT, errorOf, type Message, msg, sentences } from '../../platform/index.js'
import { siblingDigests } from '../../tables/index.js'
import type { Dataset } from '../dataset.js'
import type { Input } from '../plan.js'
import { rememberDigest, sharedDigest } from '../state/raw-digests.js'
import { fingerprintOf, hasSettled } from './raw-stat.js'

const manifestHint = (): Message => sentences(DAMAGED_FILE_HINT, msg('input.changed-on-purpose'))

/** Hashes the raw file while it is converted. The result, asked for afterwards, throws if the file is not sound. */
export function watchRawFile(
  dataset: Dataset,
  { file, portion = 1 }: Input,
  stat: Stats,
): () => Promise<{ sha256: string; manifest?: Manifest }> {
  const isWorthKeeping = hasSettled(stat)
  const siblings = siblingDigests(file.path)
  const isShared = portion < 1 && !dataset.plan.rehash
  const hashed = isShared ? sharedDigest(dataset.dir, file.path, stat) : sha256File(file.path)
  hashed.catch(() => {})
  return async () => {
    const sha256 = await hashed
    const now = statSync(file.path)
    const isChanged = now.ino !== stat.ino || now.size !== stat.size || now.mtimeMs !== stat.mtimeMs
    if (isChanged || siblingDigests(file.path) !== siblings)
      throw errorOf('conflict', 'input.changed', { file: file.name }, msg('lake.run-again'))
    const manifest = existsSync(file.path + MANIFEST_SUFFIX) ? readManifest(file.path) : undefined
    const trusted = manifest && trustedDigest(file.path, stat, () => manifest)
    if (!dataset.plan.rehash && trusted && trusted !== sha256)
      throw errorOf('corrupt-source', 'input.other-digest', { file: file.name }, manifestHint())
    // Text that is cut at the end of a line shows no other sign of it.
    const recorded = manifest?.size_bytes ?? 0
    if (!dataset.plan.rehash && stat.size < recorded && manifest?.sha256 !== sha256)
      throw errorOf('truncated-source', 'input.short', { file: file.name, size: stat.size, recorded }, manifestHint())
    const isUnrecorded = !trusted && !isShared && isWorthKeeping && fingerprintOf(now) === fingerprintOf(stat)
    if (isUnrecorded && existsSync(dataset.dir)) rememberDigest(dataset.dir, stat, sha256)
    return { sha256, manifest: manifest?.sha256 === sha256 ? manifest : undefined }
  }
}
