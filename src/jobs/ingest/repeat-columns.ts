// The columns by which the rows of several files are compared, and the part that each plays.

import { quoteIdentifier } from '../../tables/index.js'
import type { FileRows } from './file-rows.js'

/** SQL for each. */
export interface Compared {
  readonly all: readonly string[]
  /** Together they tell a row's day or month, or else its number. */
  readonly period: readonly string[]
  readonly isDated: boolean
  /** All but the period, and the numbers among them. */
  readonly facts: readonly string[]
  readonly measures: readonly string[]
}

const PERIOD =
  /^(ano|mes|dia|data|dt|competencia|referencia|periodo|exercicio|safra|semana|trimestre|year|month|day|date)(_|$)/
const STAMP =
  /(^|_)(extra(cao|ido)|gera(cao|do)|atualiza(cao|do)|exporta(do|ted)|consultado|baixado|extracted|generated)(_em|_at)?$/

const kindOf = (type = ''): string =>
  /^(date|timestamp)/.test(type) ? 'TIMESTAMP' : /^(int|dec|float|double)/.test(type) ? 'DOUBLE' : type

/** Empty unless it has values of one kind in all the files. One word among a file's numbers makes them all text. */
function kindIn(files: readonly FileRows[], name: string): string {
  const kinds = new Set(files.map(({ columns }) => kindOf(columns.get(name)?.type)))
  if (kinds.has('DOUBLE')) kinds.delete('text')
  return kinds.size === 1 ? String([...kinds]) : ''
}

const isMeasure = (files: readonly FileRows[], name: string): boolean =>
  kindIn(files, name) === 'DOUBLE' && !PERIOD.test(name)

/** It tells when the export was made, which is no part of what its rows say. */
const isStamp = (files: readonly FileRows[], name: string): boolean =>
  STAMP.test(name) &&
  kindIn(files, name) !== 'DOUBLE' &&
  files.every(({ columns }) => new Set(columns.get(name)?.bounds).size < 2)

function numbersRows({ columns, rows }: FileRows, name: string): boolean {
  const [least, greatest] = columns.get(name)?.bounds ?? []
  return (least === 0 || least === 1) && greatest === least + rows - 1
}

const sharedNames = (files: readonly [FileRows, ...FileRows[]]): string[] =>
  [...files[0].columns.keys()].filter((name) => kindIn(files, name) && !isStamp(files, name))

/** Types widen as files arrive. */
function sqlOf(files: readonly FileRows[], name: string): string {
  const [column, types] = [quoteIdentifier(name), new Set(files.map(({ columns }) => columns.get(name)?.type))]
  if (types.size === 1) return column
  if (!types.has('text')) return `${column}::${kindIn(files, name)}`
  const text = `${column}::VARCHAR`
  return `TRY_CAST(if(contains(${text}, ','), translate(${text}, ',.', '.'), ${text}) AS DOUBLE)`
}

export function comparedIn(files: readonly [FileRows, ...FileRows[]]): Compared {
  const shared = sharedNames(files)
  const isDay = (name: string): boolean => kindIn(files, name) === 'TIMESTAMP'
  const dated = [...shared.filter((name) => PERIOD.test(name) && !isDay(name)), ...shared.filter(isDay).slice(0, 1)]
  const [leading = ''] = shared
  // An export that puts its newest rows first numbers them all anew.
  const names = dated.length > 0 && files.every((file) => numbersRows(file, leading)) ? shared.slice(1) : shared
  const period = dated.length === 0 && files[0].columns.get(leading)?.type.startsWith('int') ? [leading] : dated
  const facts = names.filter((name) => !period.includes(name))
  const all = (some: readonly string[]): string[] => some.map((name) => sqlOf(files, name))
  return {
    ...{ all: all(names), facts: all(facts), isDated: dated.length > 0 },
    period: period.map((name) => (isDay(name) ? `${quoteIdentifier(name)}::DATE` : sqlOf(files, name))),
    measures: all(facts.filter((name) => isMeasure(files, name))),
  }
}

/** By the footers alone. A revision may have other amounts. */
export function mayShareRows(a: FileRows, b: FileRows, isRevision = false): boolean {
  for (const [name, { type, bounds }] of a.columns) {
    const other = b.columns.get(name)
    if (other?.type !== type || !bounds || !other.bounds || (isRevision && isMeasure([a, b], name))) continue
    if ((bounds[0] > other.bounds[1] || bounds[1] < other.bounds[0]) && !isStamp([a, b], name)) return false
  }
  // Two tables of the same places are not one table.
  const shared = sharedNames([a, b])
  const own = [a, b].map((file) => [...file.columns.keys()].filter((name) => isMeasure([file], name)).length)
  const sharedMeasures = shared.filter((name) => isMeasure([a, b], name)).length
  const hasSameMeasures = Math.max(...own) === 0 || 2 * sharedMeasures > Math.min(...own)
  return a.rows * b.rows > 0 && hasSameMeasures && 2 * shared.length > Math.min(a.columns.size, b.columns.size)
}
