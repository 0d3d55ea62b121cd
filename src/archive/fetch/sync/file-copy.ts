// Puts a copy of a file that somebody already has into a source's folder, as a download would be.
import { constants, statSync } from 'node:fs'
import { chmod, copyFile, open } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import {
  discardStaged,
  makeDurableFolder,
  stagingName,
  sweepDeadOwners,
  withFileLock,
} from '../../../platform/files/index.js'
import { sha256File } from '../../raw/digest.js'
import { DownloadManifest } from '../../raw/download-manifest.js'
import { STATE_FOLDER } from '../../raw/listing.js'
import { safeName } from '../../raw/safe-names.js'
import type { RemoteFile } from '../catalog.js'
import { placeOf, SourceArchive } from './archive.js'

export interface FilingOutcome {
  /** `differs`: the archive has other content under its name, and nothing says which is newer. */
  readonly kind: 'filed' | 'present' | 'differs'
  /** From the source's folder. */
  readonly path: string
}

type Target = Pick<RemoteFile, 'folder' | 'base' | 'extension'> & {
  readonly sourceId: string
  readonly datasetId: string
  readonly url?: string
}

/** With `isNewer`, it becomes the current version of a file that the archive has. The earlier one stays. */
export async function fileCopy(
  original: string,
  dir: string,
  target: Target,
  isNewer: boolean,
): Promise<FilingOutcome> {
  const { sourceId, datasetId, url = pathToFileURL(`/${basename(original)}`).href } = target
  const [partials, locks] = ['partial', 'locks'].map((name) => join(dir, STATE_FOLDER, name)) as [string, string]
  for (const folder of [partials, locks]) await makeDurableFolder(folder)
  return withFileLock(join(locks, `${safeName(datasetId)}.lock`), async () => {
    const [archive, place] = [new SourceArchive(dir, new Set()), placeOf({ ...target, url })]
    const revisions = archive.revisionsOf(place)
    const sha256 = revisions.length > 0 && (await sha256File(original))
    for (const revision of sha256 ? revisions.slice(isNewer ? -1 : 0) : [])
      if (await archive.holds(revision, sha256 as string)) return { kind: 'present', path: revision.path }
    const current = revisions.at(-1)
    if (current && !isNewer) return { kind: 'differs', path: current.path }

    await sweepDeadOwners(partials)
    const staged = join(partials, stagingName('.tmp'))
    try {
      await copyFile(original, staged, constants.COPYFILE_FICLONE)
      // A copy from a CD or a share is read-only, and could not be flushed.
      await chmod(staged, 0o644)
      const copy = await open(staged, 'r+')
      await copy.sync().finally(() => copy.close())
      const content = { sha256: await sha256File(staged), size_bytes: statSync(staged).size }
      const { path, stampSource } = archive.nameFor(place, { ...content, precision: 'date' })
      const metadata = { stamp_source: stampSource, imported_from: basename(original) }
      const fields = { source_id: sourceId, dataset_id: datasetId, url, path: join(dir, path), metadata, ...content }
      await archive.store(staged, path, new DownloadManifest(fields))
      return { kind: 'filed', path }
    } finally {
      discardStaged(staged)
    }
  })
}
