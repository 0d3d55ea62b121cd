// The Delta tables that a lake keeps under `_delta/<layer>/<table>`.
import { join, resolve } from 'node:path'
import { isFolder, subfolders } from '../platform/folders.js'
import { LOG_FOLDER } from './log/files.js'

export interface LakeTable {
  readonly layer: string
  readonly table: string
  readonly dir: string
}

export const deltaDir = (lakeDir: string, layer: string, table: string): string =>
  resolve(lakeDir, '_delta', layer, table)

export function listDeltaTables(lakeDir: string): LakeTable[] {
  const root = join(lakeDir, '_delta')
  return (isFolder(root) ? subfolders(root) : [])
    .flatMap((layer) =>
      subfolders(join(root, layer)).map((table) => ({ layer, table, dir: deltaDir(lakeDir, layer, table) })),
    )
    .filter(({ dir }) => isFolder(join(dir, LOG_FOLDER)))
}
