import { join } from 'node:path'
import { errorOf, msg } from '../../platform/index.js'
import type { Dataset } from '../dataset.js'
import { DatasetDescriptor, DESCRIPTOR_FILE, descriptorText } from '../descriptor.js'
import { DEFAULT_CONVERTER } from '../footer-keys.js'
import { identityOf } from '../inputs/raw-stat.js'
import { listParquets } from '../listing.js'
import type { Commit } from './commit.js'

/** The descriptor that the plan asks for, unless the stored one is the same. */
export function pendingDescriptor(
  { plan, partitionKeys }: Dataset,
  stored?: DatasetDescriptor,
): DatasetDescriptor | undefined {
  const descriptor = new DatasetDescriptor({
    ...plan,
    alias: plan.alias ?? stored?.alias,
    partitionKeys,
    contractId: plan.contract?.id,
    contractVersion: plan.contract?.version,
    converter: plan.converter ?? DEFAULT_CONVERTER,
  })
  return JSON.stringify(descriptor) === JSON.stringify(stored) ? undefined : descriptor
}

/** The stored descriptor that was last found right. Reading it at each of thousands of commits took 3% of a build. */
const inOrder = new WeakMap<Dataset, string | undefined>()

/** Adds the descriptor to a commit. Throws if another writer has meanwhile filled other partitions. */
export async function describe(pending: Commit, dataset: Dataset): Promise<void> {
  const identity = identityOf(join(dataset.dir, DESCRIPTOR_FILE))
  if (identity !== undefined && inOrder.get(dataset) === identity) return
  const stored = dataset.plan.replace ? undefined : DatasetDescriptor.load(dataset.dir)
  const wanted = pendingDescriptor(dataset, stored)
  if (!wanted) return void inOrder.set(dataset, identity)
  const isOther = stored && JSON.stringify(stored.partitionTypes) !== JSON.stringify(wanted.partitionTypes)
  if (isOther && listParquets(dataset.dir).length > 0)
    throw errorOf('conflict', 'write.repartitioned', { dataset: dataset.name }, msg('lake.run-again'))
  await pending.write(DESCRIPTOR_FILE, descriptorText(wanted))
}
