import type { DatasetLocation } from '../lake/listing.js'
import { aliasOf, datasetsOfLake } from '../lake/view-names.js'
import { LagoaError } from '../platform/errors.js'
import { exitWithFailure } from './exit.js'
import { note } from './output.js'

export const datasetName = ({ sourceId, datasetId }: DatasetLocation): string => `${sourceId}/${datasetId}`

/** The datasets of the lake, or those that `name` means: `source/dataset`, a source, a dataset or an alias. */
export async function chosenDatasets(lakeDir: string, name: string | undefined): Promise<DatasetLocation[]> {
  const all = datasetsOfLake(lakeDir)
  if (name === undefined) return all
  const wanted = name.replace(/\/$/, '')
  const chosen = all.filter((each) =>
    [datasetName(each), each.sourceId, each.datasetId, aliasOf(each)].includes(wanted),
  )
  if (chosen.length > 0) return chosen
  const { suggestName } = await import('../platform/suggest.js')
  throw new LagoaError(`The lake ${lakeDir} has no dataset named ${name}.`, {
    code: 'usage',
    hint: suggestName(wanted, all.map(datasetName)),
  })
}

/** After a report that had to leave out what cannot be read. */
export function reportProblems(problems: readonly string[]): void {
  for (const problem of problems) note(`error: ${problem}`)
  if (problems.length > 0) exitWithFailure()
}
