import { type DeltaOverview, deltaOverviews, lakeDeltaTargets, type ViewTarget } from '../../answers/index.js'
import { aliasOf, type DatasetLocation, datasetName, datasetsOfLake, deltaAlias } from '../../lake/index.js'
import { errorOf } from '../../platform/index.js'
import { exitWithFailure } from '../exit.js'
import { say, told } from '../language.js'
import { note } from '../output.js'

export { datasetName }

/** All of them, or those that `name` means: `source/dataset`, a source, a dataset or an alias. */
async function choose<Each extends ViewTarget>(
  lakeDir: string,
  all: Each[],
  name: string | undefined,
): Promise<Each[]> {
  if (name === undefined) return all
  const wanted = name.replace(/\/$/, '')
  const chosen = all.filter((each) =>
    [datasetName(each), each.sourceId, each.datasetId, (each.delta ? deltaAlias : aliasOf)(each)].includes(wanted),
  )
  if (chosen.length > 0) return chosen
  const { suggest } = await import('../../platform/suggest.js')
  throw errorOf('usage', 'usage.no-such-dataset', { lakeDir, name }, suggest(wanted, all.map(datasetName)))
}

export const chosenTargets = (lakeDir: string, name: string | undefined): Promise<ViewTarget[]> =>
  choose<ViewTarget>(lakeDir, [...datasetsOfLake(lakeDir), ...lakeDeltaTargets(lakeDir)], name)

export async function chosenDatasets(lakeDir: string, name: string | undefined): Promise<DatasetLocation[]> {
  const chosen = await chosenTargets(lakeDir, name)
  const datasets = chosen.filter(({ delta }) => !delta)
  if (name === undefined || datasets.length > 0) return datasets
  throw errorOf('usage', 'usage.only-datasets', { name, dir: chosen[0]?.dir ?? '' })
}

export async function chosenTables(
  lakeDir: string,
  name: string | undefined,
): Promise<{ datasets: DatasetLocation[]; deltaTables: DeltaOverview[] }> {
  const chosen = await chosenTargets(lakeDir, name)
  return {
    datasets: chosen.filter(({ delta }) => !delta),
    deltaTables: told(await deltaOverviews(chosen.filter(({ delta }) => delta))),
  }
}

/** After a report that had to leave out what cannot be read. */
export function reportProblems(problems: readonly string[]): void {
  for (const text of problems) note(say('report.error', { text }))
  if (problems.length > 0) exitWithFailure()
}
