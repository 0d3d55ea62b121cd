// Files that would give wrong values beside those that the dataset has. Each check stops the run before a row is written.

import { holdsValues, type ProfiledTable, recordOf, recordsOf, type StoredFile } from '../../lake/index.js'
import { errorOf, msg, someOf } from '../../platform/index.js'
import {
  ambiguityOf,
  normalizeHeader,
  readingsOf,
  type SchemaColumn,
  storedTypeOf,
  type Warning,
  widen,
} from '../../tables/index.js'
import { evidenceFor } from './column-types.js'
import type { FileConvention } from './options.js'
import { type FileUnits, fileUnits, refuseOtherUnits, storedUnits, unitsOf } from './units.js'

export interface Arrival {
  readonly columns: readonly SchemaColumn[]
  readonly tables: readonly ProfiledTable[]
  /** The Parquets whose rows stay. */
  readonly staying: readonly StoredFile[]
}

export const nameOf = ({ origins: [origin], path }: StoredFile): string => origin?.file ?? origin?.key ?? path

/** Its header was misread, or it belongs elsewhere. */
export function refuseStrangers({ tables, staying }: Arrival): void {
  const known = new Set(
    staying.flatMap(({ columns, readings }) => (readings ? Object.keys(readings) : columns.map(({ name }) => name))),
  )
  for (const { label, columns } of tables) {
    const names = [...columns.keys()]
    if (known.size > 0 && !names.some((name) => known.has(name)))
      throw errorOf('contract-violation', 'ingest.no-known-column', {
        label,
        found: someOf(names),
        known: someOf([...known]),
      })
    for (const name of names) known.add(name)
  }
}

/** The writer would let the type give way to the stored values, which a user who asked for it would not expect. */
export function refuseHeldTypes({ columns, staying }: Arrival): void {
  const wanted = new Map(columns.filter(({ inferred }) => !inferred).map((column) => [column.name, column]))
  for (const file of staying) {
    for (const { name, type } of file.columns) {
      const column = wanted.get(name)
      if (!column || !type || widen(type, storedTypeOf(column)) === storedTypeOf(column) || !holdsValues(file, name))
        continue
      throw errorOf('conflict', 'ingest.type-held', {
        column: name,
        wanted: column.target_type,
        file: nameOf(file),
        type,
      })
    }
  }
}

/** Rows that stay cannot follow a column to its new name. */
export function refuseHeldNames({ columns, staying }: Arrival): void {
  for (const { name: column, header, inferred } of columns) {
    const held = normalizeHeader(header ?? column)
    if (inferred || held === column || columns.some((each) => each.name === held && !each.inferred)) continue
    const file = staying.find((each) => holdsValues(each, held) && !holdsValues(each, column))
    if (file) throw errorOf('conflict', 'ingest.renamed-held', { column, held, file: nameOf(file) })
  }
}

/** A sheet's column has `15%` beside `20`, or reais beside dollars. */
export function refuseMixedUnits({ columns, tables }: Arrival): void {
  for (const { name: column } of columns.filter(({ inferred, target_type }) => inferred && target_type !== 'TEXT')) {
    for (const { label, columns: own } of tables) {
      const { isAmbiguous, cells = '', stored = '' } = own.get(column)?.shown?.mixture ?? {}
      if (isAmbiguous) throw errorOf('ambiguous-source', 'ingest.mixed-cells', { label, column, cells, stored })
    }
  }
}

/** One file says `R$` and another `R$ mil`, or one has `15%` and another `0,15`. */
export function refuseUnlikeFiles(
  { columns, tables, staying }: Arrival,
  former: readonly FileUnits[],
  others: readonly FileUnits[] = [],
): void {
  const arriving = columns.flatMap((column) =>
    tables.flatMap((table) =>
      evidenceFor(column.name, [table]).map((each) => fileUnits(table.label, column, unitsOf(column, each))),
    ),
  )
  const held = columns.flatMap((column) => staying.map((file) => storedUnits(nameOf(file), column, file)))
  refuseOtherUnits([...held, ...others], arriving, former, others.length > 0 ? msg('pipeline.force-units') : undefined)
}

export const conventionsOf = (files: readonly StoredFile[], column: string): FileConvention[] =>
  files.flatMap((file) =>
    recordsOf([file], column).flatMap(({ proved, guessed }) =>
      (proved ?? guessed) ? [{ label: nameOf(file), column, proved, guessed }] : [],
    ),
  )

/** Those of the files that stay with no record of their own. */
export function unrecordedConventions(
  { staying }: Arrival,
  readings: Readonly<Record<string, string>> = {},
): FileConvention[] {
  const file = staying.find((each) => !each.readings)
  return file ? Object.entries(readings).map(([column, proved]) => ({ label: nameOf(file), column, proved })) : []
}

/** Stops where a file cannot tell what another has shown to be unusual. Returns the earlier guesses that a file now belies. */
export function checkGuesses({ columns, tables, staying }: Arrival, others: readonly FileConvention[] = []): Warning[] {
  const belied = new Map<string, Warning>()
  for (const { name: column, inferred, target_type: type } of columns) {
    if (!inferred || type === 'TEXT') continue
    const arriving = tables.flatMap(({ label, columns: own }) => {
      const evidence = own.get(column)
      return evidence ? { ...recordOf(column, evidence), label, evidence } : []
    })
    if (!arriving.some(({ proved, guessed }) => proved ?? guessed)) continue
    const stored = [
      ...conventionsOf(staying, column),
      ...others.filter((each) => each.column === column && (each.proved ?? each.guessed)),
    ]
    for (const { label: other, proved } of [...stored, ...arriving]) {
      const isBelied = ({ guessed }: { guessed?: string }): boolean =>
        guessed !== undefined && guessed !== proved && guessed.length === proved?.length
      const [now, earlier] = [arriving.find(isBelied), stored.find(isBelied)]
      const facts = { column, other, proved: String(proved), isDate: /DATE|TIME/.test(type) }
      const readings = now && readingsOf(now.evidence)
      if (readings && ambiguityOf(type, readings, now.evidence.conventions)) {
        const value = String(readings.dates.doubtful ?? readings.numbers.doubtful)
        throw errorOf('ambiguous-source', 'ingest.unlike-others', {
          ...facts,
          label: now.label,
          value,
          guessed: String(now.guessed),
        })
      }
      if (!earlier || !arriving.some(({ label }) => label === other)) continue
      const kind = facts.isDate ? 'ambiguous-date' : 'ambiguous-number'
      belied.set(earlier.label + kind, { kind, ...msg('ingest.belied-guess', { ...facts, label: earlier.label }) })
    }
  }
  return [...belied.values()]
}
