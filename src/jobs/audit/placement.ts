import { join, posix } from 'node:path'
import {
  DatasetDescriptor,
  type DatasetPlan,
  type PlannedInput,
  partitionOf,
  partitionPath,
  partitionsOf,
} from '../../lake/index.js'
import { groupBy, remembered, tryOr } from '../../platform/index.js'
import type { Holding } from './holdings.js'

export interface PlacedInput extends PlannedInput {
  /** Its partition's folders. */
  readonly folder: string
}

export interface PlacedDataset {
  readonly plan: DatasetPlan
  readonly byKey: ReadonlyMap<string, readonly PlacedInput[]>
  /** False for a dataset that another tool partitioned in another way, where the plan's partitions mean nothing. */
  readonly followsPlan: boolean
}

/** Undefined where the descriptor is missing or malformed, which the readers' check reports. */
export const declaredKeys = (dir: string): readonly string[] | undefined =>
  tryOr(undefined, () => DatasetDescriptor.load(dir)?.partitionKeys)

const byFolder = remembered(({ byKey }: PlacedDataset) => groupBy([...byKey.values()].flat(), ({ folder }) => folder))

/** Where a source's converter wants each raw file. */
export class Placement {
  readonly datasets = new Map<string, PlacedDataset>()

  constructor(plans: readonly DatasetPlan[], lakeDir: string) {
    for (const plan of plans) {
      const keys = Object.keys(plan.partitionTypes)
      const inputs = plan.inputs.flatMap((input) =>
        partitionsOf(input).map((partition) => ({ ...input, partition, folder: partitionPath(keys, partition) })),
      )
      this.datasets.set(plan.datasetId, {
        plan,
        byKey: groupBy(inputs, ({ file }) => file.key),
        followsPlan: (declaredKeys(join(lakeDir, plan.sourceId, plan.datasetId)) ?? keys).join() === keys.join(),
      })
    }
  }

  /** The inputs of the holding's dataset that have its key, in any partition. */
  namesakesOf({ dataset, key }: Holding): readonly PlacedInput[] {
    const placed = this.datasets.get(dataset)
    return (placed?.followsPlan && placed.byKey.get(key)) || []
  }

  /** The input that a build would convert in the holding's place. */
  inputOf(holding: Holding): PlacedInput | undefined {
    return this.namesakesOf(holding).find(({ folder }) => folder === holding.partition)
  }

  #inputsIn(dataset: string, folder: string): readonly PlacedInput[] {
    const placed = this.datasets.get(dataset)
    return (placed?.followsPlan && byFolder(placed).get(folder)) || []
  }

  /** The inputs that a holding of no input gives way to. */
  replacementsOf({ dataset, partition, key }: Holding): PlacedInput[] {
    const isSnapshot = this.datasets.get(dataset)?.plan.snapshot
    return this.#inputsIn(dataset, partition).filter(({ replaces }) => isSnapshot || replaces?.includes(key))
  }

  /** The inputs whose rows go to the Parquet at this path. */
  writersOf(dataset: string, path: string): PlacedInput[] {
    const name = posix.basename(path)
    const names = [/\.parquet$/, /-\d{3}\.parquet$/, /__.*$/].map((ending) => name.replace(ending, ''))
    return this.#inputsIn(dataset, partitionOf(path)).filter(({ group, file }) => names.includes(group ?? file.key))
  }
}
