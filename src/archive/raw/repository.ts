import { join, resolve } from 'node:path'
import { isFolder, isWithin } from '../../platform/files/index.js'
import { errorOf, localPath } from '../../platform/index.js'
import { listCurrent } from './listing.js'
import type { RawFile } from './raw-file.js'

export interface RepositoryOptions {
  /** A folder for each period inside a dataset's, for datasets of thousands of files. */
  readonly subdirByYear?: boolean
}

/** Where one source's raw files go. */
export class DataRepository {
  readonly root: string
  readonly subdirByYear: boolean

  constructor(root: string, { subdirByYear = false }: RepositoryOptions = {}) {
    this.root = localPath(root)
    this.subdirByYear = subdirByYear
  }

  /** A path below the root. One that would leave it is refused. */
  pathFor(...names: readonly string[]): string {
    const path = resolve(this.root, ...names)
    if (isWithin(this.root, path)) return path
    throw errorOf('usage', 'raw.outside-root', { path: JSON.stringify(join(...names)), root: this.root })
  }

  /** `<root>/<dataset>/<names…>`. */
  datasetPath(datasetId: string, ...names: readonly string[]): string {
    return new DataRepository(this.pathFor(datasetId)).pathFor(...names)
  }

  /** With `subdirByYear`, the file goes in the folder of `period`, which by default is the year in its name. */
  filePath(datasetId: string, filename: string, period?: string | number): string {
    const folder = this.subdirByYear ? (period ?? /_((?:19|20)\d\d)[^_]*$/.exec(filename)?.[1]) : undefined
    return this.datasetPath(datasetId, String(folder ?? ''), filename)
  }

  /** The newest version of each of a dataset's files. */
  async currentFiles(datasetId: string): Promise<RawFile[]> {
    const dir = this.datasetPath(datasetId)
    return isFolder(dir) ? listCurrent(dir) : []
  }
}
