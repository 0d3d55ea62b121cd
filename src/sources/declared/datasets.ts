// What a built-in source declares of one dataset of the lake.
import type { Message } from '../../platform/index.js'
import { BUILT_IN } from '../built-in.js'
import { publisherId } from '../converter.js'
import { described } from './catalog.js'
import type { Layer } from './form.js'
import { layered } from './layers.js'

export interface DeclaredDataset extends Layer {
  /** The name that `sync` takes for it. */
  readonly publishedId: string
  readonly description: Message
  /** Its first and last years, where it declares them. */
  readonly years: readonly [first: number, last: number]
}

export async function declaredDataset(sourceId: string, datasetId: string): Promise<DeclaredDataset | undefined> {
  const source = (await BUILT_IN.get(sourceId)?.load())?.default
  const datasets = source?.datasets.filter(({ lakeId }) => lakeId !== null) ?? []
  const lakeId = publisherId({ datasetIds: datasets.map((each) => each.lakeId ?? each.id) }, datasetId)
  const open = source?.openIds?.pattern.test(datasetId) ? source.openIds.datasetOf(datasetId) : undefined
  const dataset = datasets.find((each) => (each.lakeId ?? each.id) === lakeId) ?? open
  if (!dataset) return undefined
  const { descriptionMessage: description } = described(dataset.description)
  const { from = '0', to = '9999' } = dataset.coverage && 'every' in dataset.coverage ? dataset.coverage : {}
  const years = [Number.parseInt(from, 10), Number.parseInt(to, 10)] as const
  const layer = layered(source, dataset.system, dataset)
  const apart = layer.apart?.filter(({ datasets }) => datasets?.test(datasetId) ?? true)
  return { years, ...layer, apart, publishedId: dataset.id, description }
}
