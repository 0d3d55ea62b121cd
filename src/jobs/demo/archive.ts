// The demo's raw archive, with its manifests.

import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { MANIFEST_SUFFIX, readManifest, sha256File } from '../../archive/index.js'
import { checkReplaceable, isStaged, writeFileAtomic } from '../../platform/files/index.js'
import { generatedFiles } from './files.js'
import type { GeneratedFile } from './places.js'

const PRODUCER = 'lagoa demo'

function manifestOf({ path, datasetId, bytes }: GeneratedFile): object {
  return {
    dataset_id: datasetId,
    fetched_at: new Date().toISOString(),
    manifest_version: 2,
    producer: PRODUCER,
    sha256: createHash('sha256').update(bytes).digest('hex'),
    size_bytes: bytes.length,
    source_id: path.split('/')[0],
    // Revisions of a file come from one address.
    url: `generated:${path.replace(/@\d+/, '')}`,
  }
}

async function isGenerated(path: string): Promise<boolean> {
  const manifest = readManifest(path)
  return manifest?.producer === PRODUCER && (!existsSync(path) || manifest.sha256 === (await sha256File(path)))
}

/** Writes the raw files that are missing, with their manifests, and returns how many the archive has. */
export async function writeDemoArchive(rawDir: string): Promise<number> {
  const files = await generatedFiles()
  for (const file of files) {
    const path = join(rawDir, file.path)
    const isOwn = await isGenerated(path)
    checkReplaceable(path, () => isOwn)
    if (existsSync(path)) continue
    const manifest = `${JSON.stringify(manifestOf(file), null, 2)}\n`
    await writeFileAtomic(path + MANIFEST_SUFFIX, manifest, dirname(path), () => isOwn)
    await writeFileAtomic(path, file.bytes, dirname(path), isStaged)
  }
  return files.length
}
