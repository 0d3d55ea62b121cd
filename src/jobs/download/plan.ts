// What one dataset brings with it, so that it can be tabulated, made into rates and mapped.

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { offerNamed } from '../../answers/index.js'
import { listDatasets } from '../../lake/index.js'
import { declaredDataset, definitionsOf, loadDeclared, type View } from '../../sources/index.js'
import { lackedReferences } from './references.js'

export interface Choice {
  /** `source/dataset`. */
  readonly name: string
  readonly years?: readonly number[]
  readonly months?: readonly number[]
  readonly ufs?: readonly string[]
}

/** One sync, and the conversion of its files. */
export interface Step extends Omit<Choice, 'name'> {
  readonly sourceId: string
  readonly datasets: readonly string[]
  /** Nobody asked for it by name, and its failure leaves the rest whole. */
  readonly isOptional?: boolean
}

const MAPS = { uf: ['ibge/malha-uf'], municipio_codigo: ['ibge/municipios', 'ibge/malha-municipios'] }

/** The first series of population that has each year, unless the lake has that year. Births are no small table. */
async function denominators(views: readonly View[], years: readonly number[], lakeDir: string): Promise<Step[]> {
  const declared = await loadDeclared()
  const counts = [...declared.indicators.values()].flatMap(({ numerator, denominator }) => {
    const below = declared.views.get(denominator?.view ?? '')
    return below?.periods === 'first-part' && views.some(({ name }) => name === numerator[0]?.view) ? below : []
  })
  const [steps, held] = [[] as Step[], listDatasets(lakeDir)]
  for (const { parts } of new Set(counts)) {
    let left = years
    for (const [sourceId = '', id = ''] of parts.map(({ dataset = '' }) => dataset.split('/'))) {
      const [first = 0, last = 0] = (await declaredDataset(sourceId, id))?.years ?? []
      const dir = held.find((each) => each.sourceId === sourceId && each.datasetId === id)?.dir
      const own = left.filter((year) => first <= year && year <= last)
      const lacked = own.filter((year) => !dir || !existsSync(join(dir, `ano=${year}`)))
      if (lacked.length > 0) steps.push({ sourceId, datasets: [id], years: lacked, isOptional: true })
      left = left.filter((year) => !own.includes(year))
    }
  }
  return steps
}

/** The dataset itself comes first. */
export async function stepsFor({ name, ...choice }: Choice, lakeDir: string): Promise<Step[]> {
  const offer = await offerNamed(name, lakeDir)
  const [sourceId = '', datasetId = ''] = offer.name.split('/')
  const { views: all } = await loadDeclared()
  const views = offer.views.map((view) => all.get(view.name.slice('br.'.length)) as View)
  const parts = views.flatMap((view) => view.parts.flatMap(({ dataset }) => dataset ?? []))
  const bundles = sourceId === 'datasus' && definitionsOf(datasetId)?.bundles
  const others = [
    ...(bundles ? [`datasus/${bundles}`] : []),
    ...Object.entries(MAPS).flatMap(([column, names]) =>
      bundles || views.some((view) => column in view.columns) ? names : [],
    ),
  ]
  const { lacked } = await lackedReferences([offer.name, ...parts], lakeDir, others)
  const references = lacked
    .map((each) => ({ ...each, datasets: each.datasetIds.filter((id) => `${each.sourceId}/${id}` !== offer.name) }))
    .flatMap(({ sourceId, datasets }) => (datasets.length > 0 ? { sourceId, datasets, isOptional: true } : []))
  return [
    { sourceId, datasets: [datasetId], ...choice },
    ...references,
    ...(await denominators(views, choice.years ?? [], lakeDir)),
  ]
}
