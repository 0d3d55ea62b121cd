// What a folder that was given to `lake check` stands for.

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { isFolder, readFolder, subfolders } from '../../platform/files/index.js'
import { DESCRIPTOR_FILE } from '../descriptor.js'
import { isDeltaTable, listDatasets, listDeltaTables, listParquets } from '../listing.js'

const isDescribed = (dir: string): boolean => existsSync(join(dir, DESCRIPTOR_FILE))

/** The datasets and Delta tables of a lake or of a source's folder. Any other folder is itself taken for one. */
export function tablesInFolder(dir: string): string[] {
  if (!isFolder(dir) || isDescribed(dir) || isDeltaTable(dir)) return [dir]
  // The partitions of a dataset that lost its descriptor would pass for sources and datasets.
  if (readFolder(dir).some((entry) => entry.isDirectory() && entry.name.includes('='))) return [dir]
  const children = subfolders(dir).flatMap((name) => (name.startsWith('.') ? [] : join(dir, name)))
  const datasets = listDatasets(dir)
  const isSource = children.some(isDescribed) && !datasets.some((each) => isDescribed(each.dir))
  const found = isSource
    ? children.filter((child) => isDescribed(child) || isDeltaTable(child) || listParquets(child).length > 0)
    : [...datasets, ...listDeltaTables(dir)].map((table) => table.dir)
  return found.length > 0 ? found : [dir]
}
