// Refuses, before anything is written, a dataset or a Delta table whose view could then not be made.

import { existsSync, realpathSync } from 'node:fs'
import { relative, resolve, sep } from 'node:path'
import { isWithin } from '../platform/files/index.js'
import { errorOf, msg, shellWord } from '../platform/index.js'
import { defaultAlias } from './descriptor.js'
import { datasetDir } from './layout.js'
import { type DatasetLocation, DELTA_FOLDER, deltaLocation, listDatasets, listDeltaTables } from './listing.js'
import { aliasOf, datasetName, deltaAlias, viewNames } from './view-names.js'

/** Throws if something else has the dataset's name in SQL, or a Delta table shares its folder. */
export function checkDatasetPlace(lakeDir: string, sourceId: string, datasetId: string): void {
  const dataset = { sourceId, datasetId, dir: datasetDir(lakeDir, sourceId, datasetId) }
  const name = datasetName(dataset)
  const aliases = [defaultAlias(sourceId, datasetId), aliasOf(dataset).toLowerCase()]
  const isNamesake = (other: DatasetLocation): boolean => defaultAlias(other.sourceId, other.datasetId) === aliases[0]
  const namesakes = listDatasets(lakeDir).filter(isNamesake)
  const [other] = namesakes.some(({ dir }) => dir === dataset.dir) ? [] : namesakes
  if (other)
    throw errorOf('conflict', 'clash.dataset-dataset', { name, alias: aliases[0] as string, other: datasetName(other) })
  for (const table of listDeltaTables(lakeDir)) {
    const [dir, alias] = [table.dir, deltaAlias(table)]
    if (isWithin(table.dir, dataset.dir) || isWithin(dataset.dir, table.dir))
      throw errorOf('conflict', 'clash.shared-folder', { name, dir }, msg('clash.dataset-delta-hint', { dir }))
    if (aliases.includes(alias)) throw errorOf('conflict', 'clash.dataset-delta', { name, alias, dir })
  }
}

/** Throws if something else has the name that the table gets in SQL: in this lake, or the one whose `_delta` holds it. */
export function checkDeltaPlace(givenLake: string, dir: string): void {
  const at = dir.lastIndexOf(sep + DELTA_FOLDER + sep)
  const lakeDir = at < 0 ? givenLake : dir.slice(0, at + 1)
  if (!isWithin(lakeDir, dir)) return
  const name = deltaAlias(deltaLocation(lakeDir, relative(lakeDir, dir).split(sep).filter(Boolean)))
  const real = existsSync(dir) && realpathSync.native(dir)
  const isOther = (each: { readonly dir: string }): boolean => realpathSync.native(each.dir) !== real
  const dataset = viewNames(listDatasets(lakeDir)).get(name)?.find(isOther)
  const [other, lake] = [dataset && datasetName(dataset), shellWord(resolve(lakeDir))]
  if (other) throw errorOf('conflict', 'clash.delta-dataset', { dir, name, other, dataset: shellWord(other), lake })
  const table = listDeltaTables(lakeDir).find((each) => deltaAlias(each) === name && isOther(each))
  if (table) throw errorOf('conflict', 'clash.delta-delta', { dir, name, other: table.dir })
}
