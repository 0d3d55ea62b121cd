// The publisher splits a large file into parts, by letter or by number. Names cannot show that the last is missing.
import type { Extent, Part } from '../extents.js'
import { periodToken } from '../period.js'
import { labelOf, NATION, type Slot } from './names.js'

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz']
const NUMBERS = Array.from({ length: 99 }, (_, at) => `${at + 1}`)

function withinOf(uf: string, part: string | undefined): Part['within'] {
  const states = uf === NATION ? undefined : [uf]
  return part === undefined ? { states } : { states, [LETTERS.includes(part) ? 'letter' : 'number']: [part] }
}

/** All that come before it. A first part has at least a second. */
function partsNeededBy({ series, preliminary, year, month, uf }: Slot, part: string): Part[] {
  const all = LETTERS.includes(part) ? LETTERS : NUMBERS
  const period = periodToken({ year, month })
  const stem = `${series.id}/${period}/${series.id}${preliminary ? '-preliminar' : ''}_${period}-${uf}`
  return all.slice(0, Math.max(2, all.indexOf(part))).map((each) => ({
    path: `${stem}-${each}.${series.extension ?? 'dbc'}`,
    within: withinOf(uf, each),
    year: Number(year),
    month: Number(month) || undefined,
    uf: series.scope === 'state' ? uf : undefined,
  }))
}

export function extentOf(key: string): Extent | undefined {
  const label = labelOf({ key })
  if (!label) return undefined
  const { series, uf, part } = label
  const needs = part === undefined ? undefined : (): Part[] => partsNeededBy(label, part)
  return { scope: `${series.id} ${periodToken(label)}`, within: withinOf(uf, part), needs }
}
