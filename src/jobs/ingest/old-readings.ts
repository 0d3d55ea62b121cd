// Values that release 0.1.0 read otherwise. Beside or in place of those that it stored, they would change a sum or a key.

import { holdsValues, type StoredFile } from '../../lake/index.js'
import { errorOf } from '../../platform/index.js'
import { type Evidence, readingsOf, type SchemaColumn } from '../../tables/index.js'
import type { OldReading } from './options.js'
import { type Arrival, nameOf } from './refusals.js'
import { isNines } from './settings.js'

type Check = (evidence: Evidence, facts: OldReading & { label: string }, declared?: SchemaColumn) => Error | undefined

const CHECKS: Readonly<Record<OldReading['of'], Check>> = {
  percent({ shown }, { label, column, file }) {
    if (shown?.unit !== '%') return undefined
    return file
      ? errorOf('conflict', 'ingest.other-scale', { label, column, file })
      : errorOf('conflict', 'pipeline.other-scale', { label, column })
  },
  nines(evidence, { label, column }, declared) {
    const value = readingsOf(evidence, declared).values.find((each) => !each.varies && isNines(each.example))?.example
    return value ? errorOf('conflict', 'ingest.earlier-nines', { label, column, value }) : undefined
  },
  formulas: ({ sample }, { label, column }) =>
    sample.some(Boolean) && !sample.some((value) => value.startsWith('="'))
      ? errorOf('conflict', 'pipeline.earlier-formulas', { label, column })
      : undefined,
}

/** The columns of sheets whose footers have no record of their units. */
const percentsIn = (files: readonly StoredFile[]): OldReading[] =>
  files
    .filter((file) => !file.readings && /\.(xls[xm]?|ods)$/i.test(nameOf(file)))
    .flatMap((file) =>
      file.columns.flatMap(({ name: column }) =>
        holdsValues(file, column) ? { of: 'percent', column, file: nameOf(file) } : [],
      ),
    )

/** `suspected` are those that the dataset's own Parquets do not show, and which `force` can so dismiss. */
export function refuseOldReadings({ columns, tables, staying }: Arrival, suspected: readonly OldReading[]): void {
  for (const reading of tables.length > 0 ? [...suspected, ...percentsIn(staying)] : []) {
    const declared = columns.find(({ name, inferred }) => name === reading.column && !inferred)
    for (const { label, columns: own } of tables) {
      const evidence = own.get(reading.column)
      const error = evidence && CHECKS[reading.of](evidence, { ...reading, label }, declared)
      if (error) throw error
    }
  }
}
