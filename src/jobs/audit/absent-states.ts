// A state whose file was never downloaded leaves no finding, since the lake and the raw side agree. Its neighbours show it.

import { compareText } from '../../platform/files/index.js'
import { groupBy, msg, someOf } from '../../platform/index.js'
import type { Warning } from '../../tables/index.js'
import type { PlacedDataset } from './placement.js'

/** One warning for all the periods of a grouped dataset that lack a state which the period before or after has. */
export function absentStateWarnings({ byKey }: PlacedDataset): Warning[] {
  const members = [...byKey.values()].flat().filter(({ group, constants }) => group !== undefined && constants?.uf)
  const periods = [...groupBy(members, ({ folder }) => folder)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([folder, inputs]) => ({ folder, states: new Set(inputs.map(({ constants }) => String(constants?.uf))) }))
  const gaps = periods.flatMap(({ folder, states }, at) => {
    const nearby = new Set([...(periods[at - 1]?.states ?? []), ...(periods[at + 1]?.states ?? [])])
    const absent = [...nearby].filter((state) => !states.has(state)).sort()
    return absent.length > 0 ? [`${folder} (${absent.join(' ')})`] : []
  })
  if (gaps.length === 0) return []
  // Latest first: those are the ones that a download can still fill.
  const message = msg('audit.absent-states', { periods: someOf(gaps.reverse()) })
  return [{ kind: 'inventory', ...message }]
}
