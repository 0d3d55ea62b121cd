// The reference tables that give names to a dataset's ready views.
import { datasetName, listDatasets } from '../../lake/index.js'
import { groupBy } from '../../platform/index.js'
import { declaredDataset, loadDeclared, referencesOf } from '../../sources/index.js'

export interface References {
  /** Those that the datasets feed. */
  readonly views: readonly string[]
  /** By the names that each source's `sync` takes. */
  readonly lacked: readonly { readonly sourceId: string; readonly datasetIds: readonly string[] }[]
}

/** `datasets` are `source/dataset`, as are `others` that are wanted beside them. */
export async function lackedReferences(
  datasets: readonly string[],
  lakeDir: string,
  others: readonly string[] = [],
): Promise<References> {
  const { views } = await loadDeclared(() => true)
  const held = new Set(listDatasets(lakeDir).map(datasetName))
  const wanted = [...referencesOf(datasets, views), ...others.map((name) => [name])].flatMap((choices) => {
    // A system's own bundle also has its dictionaries.
    const own = choices.find((choice) => datasets.some((name) => name.startsWith(choice.split('-')[0] as string)))
    return choices.some((choice) => held.has(choice))
      ? []
      : [(own ?? (choices[0] as string)).split('/') as [string, string]]
  })
  const published = await Promise.all(
    wanted.map(async ([sourceId, id]) => ({ sourceId, id: (await declaredDataset(sourceId, id))?.publishedId ?? id })),
  )
  return {
    views: [...views.values()].flatMap(({ name, parts }) =>
      parts.some(({ dataset = '' }) => datasets.includes(dataset)) ? `br.${name}` : [],
    ),
    lacked: Array.from(
      groupBy(published, ({ sourceId }) => sourceId),
      ([sourceId, some]) => ({ sourceId, datasetIds: [...new Set(some.map(({ id }) => id))] }),
    ),
  }
}
