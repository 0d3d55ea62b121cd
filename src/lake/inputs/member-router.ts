import { posix } from 'node:path'
import type { RawFile } from '../../archive/index.js'
import { LagoaError, msg } from '../../platform/index.js'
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
  const hint = msg('input.repack')
  return {
    partitionOf(member = file.name) {
      // A sheet's name follows that of its workbook.
      const names = [posix.basename(member), posix.basename(posix.dirname(member))]
      const [route, rival] = routes.filter(({ matches }) => names.some((name) => matches(name)))
      if (!route || rival) {
        const message = msg('input.member-unplaced', { file: file.name, member, fitsTwo: rival !== undefined })
        throw new LagoaError(message, { code: 'ambiguous-source', hint })
      }
      unmet.delete(route)
      return route.partition
    },
    checkAllMet() {
      const [route] = unmet
      if (!route) return
      const message = msg('input.member-missing', { file: file.name, members: route.members.slice(0, 1) })
      throw new LagoaError(message, { code: 'corrupt-source', hint })
    },
  }
}
