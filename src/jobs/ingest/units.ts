// The unit in which each file gives a column, and whether two files' numbers can be added up.

import { recordsOf, type StoredFile } from '../../lake/index.js'
import { errorOf, groupBy, type Message } from '../../platform/index.js'
import { columnOfType, type Evidence, plainUnit, readingsOf, type SchemaColumn } from '../../tables/index.js'

/** The unit of numbers that could be shares. */
const SHARES = '0–1'

/** A footer records them for each column, whatever its type. */
interface Units {
  /** In its row of units, or by the format of its cells. */
  readonly statedUnit?: string
  /** Beside its values, as in `15%`. */
  readonly writtenUnit?: string
}

export interface FileUnits extends Units {
  readonly label: string
  readonly column: string
}

/** It goes by the values that are numbers, since a declared type drops the others. */
export function unitsOf(column: SchemaColumn, evidence: Evidence): Units {
  const { source, shown } = evidence
  const statedUnit = source.unit ?? (shown?.unit === '%' ? undefined : shown?.unit)
  const { unit, scale, fitting } = readingsOf(evidence, column.inferred ? undefined : column).numbers
  const areShares = !statedUnit?.includes('%') && scale > 0 && fitting.every(({ most }) => (most[0] as number) <= 1)
  return { statedUnit, writtenUnit: unit || (areShares ? SHARES : undefined) }
}

/** Text keeps the units that its values were written with. */
export const fileUnits = (label: string, { name, target_type: type }: SchemaColumn, units: Units = {}): FileUnits => ({
  ...{ label, column: name, statedUnit: units.statedUnit },
  writtenUnit: type === 'TEXT' ? undefined : units.writtenUnit,
})

export const storedUnits = (label: string, column: SchemaColumn, file: StoredFile): FileUnits =>
  fileUnits(label, column, recordsOf([file], column.name)[0])

/** A bare fraction suits any currency. */
const areUnlike = (unit: string, other: string): boolean =>
  unit !== other && (![unit, other].includes(SHARES) || [unit, other].includes('%'))

/** Those that a dataset's files were stored in, whatever the types that its columns are to have. */
export const unitsHeldIn = (files: readonly StoredFile[]): FileUnits[] =>
  files.flatMap((file) =>
    file.columns.map(({ name, type }) => storedUnits('', { name, ...columnOfType(type ?? 'text') }, file)),
  )

/**
 * `held` are those of the rows that stay, and `former` those of all the table before this run. Units that it already had
 * side by side are never refused, so that `force` is needed once.
 */
export function refuseOtherUnits(
  held: readonly FileUnits[],
  arriving: readonly FileUnits[],
  former: readonly FileUnits[],
  hint?: Message,
): void {
  for (const kind of ['statedUnit', 'writtenUnit'] as const) {
    const unitOf = (each: FileUnits): string => plainUnit(each[kind] as string)
    const isHeld = new Set(held)
    const given = [...held, ...arriving].filter((each) => each[kind])
    for (const [column, files] of groupBy(given, (each) => each.column)) {
      const firsts = Array.from(groupBy(files, unitOf).values(), ([first]) => first)
      const wasHeld = (file: FileUnits): boolean =>
        former.some((each) => each.column === column && each[kind] && unitOf(each) === unitOf(file))
      for (const [at, file] of firsts.entries()) {
        const clashes = (each: FileUnits): boolean =>
          areUnlike(unitOf(each), unitOf(file)) && ![each, file].every(wasHeld)
        const other = !isHeld.has(file) && firsts.slice(0, at).find(clashes)
        if (!other) continue
        const [unit, otherUnit] = [file[kind] as string, other[kind] as string]
        if (unit !== SHARES && otherUnit !== SHARES) {
          const facts = { label: file.label, column, unit, other: other.label, otherUnit }
          throw errorOf('conflict', 'ingest.other-stated-unit', facts, hint)
        }
        const [percent, shares] = unit === SHARES ? [other, file] : [file, other]
        throw errorOf('conflict', 'ingest.percent-and-shares', { column, label: percent.label, other: shares.label })
      }
    }
  }
}
