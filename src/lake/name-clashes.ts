// Refuses, before anything is written, a dataset or a Delta table whose view could then not be made.
import { existsSync, realpathSync } from 'node:fs'
import { relative, resolve, sep } from 'node:path'
import { LagoaError } from '../platform/errors.js'
import { isWithin } from '../platform/folders.js'
import { shellWord } from '../platform/shell.js'
import { defaultAlias } from './descriptor.js'
import { datasetDir } from './layout.js'
import { type DatasetLocation, DELTA_FOLDER, deltaLocation, listDatasets, listDeltaTables } from './listing.js'
import { aliasOf, datasetName, deltaAlias, viewNames } from './view-names.js'

const conflict = (message: string, hint: string): LagoaError => new LagoaError(message, { code: 'conflict', hint })

/** Throws if something else has the dataset's name in SQL, or a Delta table shares its folder. */
export function checkDatasetPlace(lakeDir: string, sourceId: string, datasetId: string): void {
  const dataset = { sourceId, datasetId, dir: datasetDir(lakeDir, sourceId, datasetId) }
  const names = [defaultAlias(sourceId, datasetId), aliasOf(dataset).toLowerCase()]
  const isNamesake = (other: DatasetLocation): boolean => defaultAlias(other.sourceId, other.datasetId) === names[0]
  const namesakes = listDatasets(lakeDir).filter(isNamesake)
  const [other] = namesakes.some(({ dir }) => dir === dataset.dir) ? [] : namesakes
  if (other)
    throw conflict(
      `The dataset ${datasetName(dataset)} would be ${names[0]} in SQL, which is ${datasetName(other)}.`,
      'Write to that one, or give this one another name.',
    )
  for (const table of listDeltaTables(lakeDir)) {
    const hint = `Give the dataset another name, or move the folder ${table.dir} out of the lake.`
    if (isWithin(table.dir, dataset.dir) || isWithin(dataset.dir, table.dir))
      throw conflict(
        `The dataset ${datasetName(dataset)} would share a folder with the Delta table ${table.dir}.`,
        hint,
      )
    if (names.includes(deltaAlias(table)))
      throw conflict(
        `The dataset ${datasetName(dataset)} would be ${deltaAlias(table)} in SQL, which is the Delta table ${table.dir}.`,
        hint,
      )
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
  const taken = `The Delta table ${dir} would be ${name} in SQL, which is`
  const dataset = viewNames(listDatasets(lakeDir)).get(name)?.find(isOther)
  if (dataset)
    throw conflict(
      `${taken} the dataset ${datasetName(dataset)}.`,
      `Give the table another name, or first drop the dataset: lagoa lake drop ${shellWord(datasetName(dataset))} --lake ${shellWord(resolve(lakeDir))}`,
    )
  const table = listDeltaTables(lakeDir).find((each) => deltaAlias(each) === name && isOther(each))
  if (table)
    throw conflict(`${taken} the Delta table ${table.dir}.`, 'Give it another name, or move that one out of the lake.')
}
