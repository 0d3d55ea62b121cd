import { DatasetDescriptor } from '../descriptor.js'
import type { Blueprint } from './blueprint.js'
import { DEFAULT_CONVERTER } from './footer-values.js'

/** The descriptor that the plan asks for, unless the stored one is the same. */
export function pendingDescriptor(
  { plan, partitionKeys }: Blueprint,
  stored: DatasetDescriptor | undefined,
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
