// How a declared source's raw files become the plans of its datasets.
import type { RawFile } from '../../archive/index.js'
import type { DatasetShape, Partition } from '../../lake/index.js'
import { groupBy, remembered } from '../../platform/index.js'
import { type Inventory, type LakeConverter, publisherId } from '../converter.js'
import type { Extent } from '../extents.js'
import { BY_MONTH, BY_YEAR } from '../period.js'
import { otherKeys, Sorter } from '../sorter.js'
import type { Dataset, FileLabel, Naming, Planner, Source } from './form.js'
import { layered } from './layers.js'
import { declaredNames } from './names.js'

const PARTITIONS = { year: BY_YEAR, semester: { ...BY_YEAR, semestre: 'int' }, month: BY_MONTH }

const lakeIdOf = ({ id, lakeId }: Dataset): string => lakeId ?? id

const partitionOf = ({ partition, year, month }: FileLabel): Partition =>
  partition ?? { ...(year && { ano: Number(year) }), ...(month && { mes: month }) }

function plannerOf(sourceId: string, source: Source): Planner {
  const sorter = new Sorter()
  const compose: Planner['shapeOf'] = ({ dataset, files }, table = files?.table, last = undefined) => {
    const datasetId = lakeIdOf(dataset) + (table ? `-${table}` : '')
    // The build asks the converter for the signs, and conversion has no use for what a column means.
    const { signs, columns, apart, figures, sentinels, ...shape } = layered(
      source,
      dataset.system,
      dataset,
      files,
      last,
    )
    const partitionTypes = shape.partitionTypes ?? (files?.every ? PARTITIONS[files.every] : {})
    const contract = { id: datasetId, version: 1, fields: [], ...shape.contract }
    return { ...shape, sourceId, datasetId, partitionTypes, contract, snapshot: !Object.keys(partitionTypes).length }
  }
  const usual = remembered((_: object): { shape?: DatasetShape } => ({}))
  const shapeOf: Planner['shapeOf'] = (label, table, last) => {
    if (table !== undefined || last) return compose(label, table, last)
    const kept = usual(label.files ?? label.dataset)
    kept.shape ??= compose(label)
    return kept.shape
  }
  return {
    sorter,
    shapeOf,
    wholeOf: ({ file, label, keys }) => ({
      file,
      shape: shapeOf(label),
      partition: partitionOf(label),
      replaces: otherKeys(file, keys.concat(label.spellings ?? [])),
    }),
    place: ({ shape, ...input }) => sorter.place(shape, input),
  }
}

export function converterOf(sourceId: string, source: Source): Omit<LakeConverter, 'description'> {
  const datasets = new Map(source.datasets.flatMap((each) => (each.lakeId === null ? [] : [[lakeIdOf(each), each]])))
  const datasetIds = [...datasets.keys()].sort()
  const byName = declaredNames(source)
  const labelOf = (file: RawFile, naming: Naming) =>
    source.labelOf ? source.labelOf(file, naming) : naming.byName(file.key)

  async function inventory(files: readonly RawFile[]): Promise<Inventory> {
    const planner = plannerOf(sourceId, source)
    const { sorter } = planner
    const naming: Naming = { byName, warn: (message) => sorter.warn(message) }
    const divided = new Set<Dataset>()
    for (const batch of source.batchOf ? groupBy(files, source.batchOf).values() : [files]) {
      const found = sorter.identify(batch, (file) => labelOf(file, naming), source.readsAuxiliary)
      if (source.plan) await source.plan(found, planner)
      else for (const each of found) planner.place(planner.wholeOf(each))
      for (const { label } of found) if (source.isDivided?.(label) ?? true) divided.add(label.dataset)
    }
    const dividedIds = Array.from(divided, lakeIdOf)
    return sorter.finish(source.extentOf, (id) => dividedIds.includes(publisherId({ datasetIds }, id) ?? id))
  }

  function byIdentity(key: string): Extent | undefined {
    const label = labelOf({ key, name: key, path: key, relativePath: key, version: '' }, { byName, warn() {} })
    return typeof label === 'object' ? { scope: label.identity } : undefined
  }

  return {
    sourceId,
    datasetIds,
    openIds: source.openIds?.pattern,
    inventory,
    extentOf: source.extentOf ?? byIdentity,
    signsOf(datasetId) {
      const dataset = datasets.get(publisherId({ datasetIds }, datasetId) ?? '')
      const files = dataset?.files?.find(({ table }) => datasetId === lakeIdOf(dataset) + (table ? `-${table}` : ''))
      return layered(source, dataset?.system, dataset, files).signs
    },
  }
}
