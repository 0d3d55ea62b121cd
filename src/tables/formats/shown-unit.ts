// What a sheet shows beside a column's numbers.
import { type Message, msg } from '../../platform/index.js'

/** A cell with its place, and the number that it is given as. */
export interface ShownCell {
  readonly shown: string
  readonly stored: string
}

export interface ShownUnit {
  /** A currency, or `%` if the numbers are given as shown: 15 for 15%. */
  readonly unit: string | undefined
  /** Absent if it has no number but zero. */
  readonly example?: ShownCell
  /** Two cells of different units. */
  readonly mixture?: { readonly cells: Message; readonly stored: Message; readonly isAmbiguous: boolean }
}

export const mixtureOf = (first: ShownCell, second: ShownCell, isAmbiguous: boolean): ShownUnit['mixture'] => ({
  cells: msg('sheet.mixed-units', { first: first.shown, second: second.shown }),
  stored: msg('sheet.stored-as', { first: first.stored, second: second.stored }),
  isAmbiguous,
})

/** Of one column that is made of several. A bare amount suits any currency. */
export function stackedUnit(columns: readonly (ShownUnit | undefined)[]): ShownUnit | undefined {
  const filled = columns.flatMap((each) => (each?.example ? { ...each, example: each.example } : []))
  const first = filled.find(({ unit }) => unit) ?? filled[0]
  if (!first) return undefined
  const odd = filled.find(({ unit }) => unit !== first.unit && (unit !== undefined || first.unit === '%'))
  const own = filled.flatMap(({ mixture }) => mixture ?? [])
  const mixture = odd ? mixtureOf(first.example, odd.example, true) : own.find(({ isAmbiguous }) => isAmbiguous)
  return { ...first, mixture: mixture ?? own[0] }
}
