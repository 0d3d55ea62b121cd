import { posix } from 'node:path'
import type { RawFile } from '../../archive/raw/raw-file.js'
import { LagoaError } from '../../platform/errors.js'
import type { MemberPartition, Partition } from '../plan.js'

export interface MemberRouter {
  partitionOf(member: string | undefined): Partition
  /** Throws if a partition of the plan was given no table. */
  checkAllMet(): void
}

/** Tells which partition each table of an archive goes to. */
export async function memberRouter(file: RawFile, planned: readonly MemberPartition[]): Promise<MemberRouter> {
  const [only] = planned
  if (only && planned.length === 1) return { partitionOf: () => only.partition, checkAllMet() {} }
  const { default: picomatch } = await import('picomatch')
  const routes = planned.map((each) => ({ ...each, matches: picomatch([...each.members], { nocase: true }) }))
  const unmet = new Set(routes)
  const hint = 'Unpack it, check its members and their names, and pack it again.'
  return {
    partitionOf(member = file.name) {
      // A sheet's name follows that of its workbook.
      const names = [posix.basename(member), posix.basename(posix.dirname(member))]
      const [route, rival] = routes.filter(({ matches }) => names.some((name) => matches(name)))
      if (!route || rival) {
        const message = `${file.name} holds ${member}, whose name fits ${rival ? 'two partitions' : 'no partition'}`
        throw new LagoaError(message, { code: 'ambiguous-source', hint })
      }
      unmet.delete(route)
      return route.partition
    },
    checkAllMet() {
      const [route] = unmet
      if (route)
        throw new LagoaError(`${file.name} has no table in ${route.members[0]}`, { code: 'corrupt-source', hint })
    },
  }
}
