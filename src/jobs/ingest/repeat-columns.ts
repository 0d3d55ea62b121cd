// The columns by which the rows of several files are compared, and the part that each plays.

import { quoteIdentifier } from '../../tables/index.js'
import type { FileRows } from './file-rows.js'

/** SQL for each. */
export interface Compared {
  readonly all: readonly string[]
  /** Together they tell a row's day or month, or else its number. */
  readonly period: readonly string[]
  readonly measures: readonly string[]
}

const PERIOD =
  /^(ano|mes|dia|data|dt|competencia|referencia|periodo|exercicio|safra|semana|trimestre|year|month|day|date)(_|$)/
/** When the export was made, which is no part of what it says. */
const STAMP = /(^|_)(extra(cao|ido)|gera(cao|do)|exporta(do|ted)|consultado|baixado|extracted|generated)(_em|_at)?$/

const kindOf = (type = ''): string =>
  /^(date|timestamp)/.test(type) ? 'TIMESTAMP' : /^(int|dec|float|double)/.test(type) ? 'DOUBLE' : type

const kindIn = ({ columns }: FileRows, name: string): string => kindOf(columns.get(name)?.type)
const isMeasure = (file: FileRows, name: string): boolean => kindIn(file, name) === 'DOUBLE' && !PERIOD.test(name)

function numbersRows({ columns, rows }: FileRows, name: string): boolean {
  const [least, greatest] = columns.get(name)?.bounds ?? []
  return (least === 0 || least === 1) && greatest === least + rows - 1
}

/** Those that have values of one kind in all the files. */
function sharedNames([first, ...others]: readonly FileRows[]): string[] {
  return [...(first?.columns.keys() ?? [])].filter(
    (name) => !STAMP.test(name) && others.every((file) => kindIn(file, name) === kindIn(first as FileRows, name)),
  )
}

export function comparedIn(files: readonly [FileRows, ...FileRows[]]): Compared {
  const [first] = files
  const shared = sharedNames(files)
  const isDay = (name: string): boolean => kindIn(first, name) === 'TIMESTAMP'
  const dated = [...shared.filter((name) => PERIOD.test(name) && !isDay(name)), ...shared.filter(isDay).slice(0, 1)]
  const [leading = ''] = shared
  // An export that puts its newest rows first numbers them all anew.
  const names = dated.length > 0 && files.every((file) => numbersRows(file, leading)) ? shared.slice(1) : shared
  const period = dated.length === 0 && first.columns.get(leading)?.type.startsWith('int') ? [leading] : dated
  // Types widen as files arrive.
  const sqlOf = (name: string): string =>
    files.every(({ columns }) => columns.get(name)?.type === first.columns.get(name)?.type)
      ? quoteIdentifier(name)
      : `${quoteIdentifier(name)}::${kindIn(first, name)}`
  return {
    all: names.map(sqlOf),
    period: period.map((name) => (isDay(name) ? `${quoteIdentifier(name)}::DATE` : sqlOf(name))),
    measures: names.filter((name) => isMeasure(first, name) && !period.includes(name)).map(sqlOf),
  }
}

/** By the footers alone. */
export function mayShareRows(a: FileRows, b: FileRows): boolean {
  for (const [name, { type, bounds }] of a.columns) {
    const other = b.columns.get(name)
    if (other?.type !== type || !bounds || !other.bounds) continue
    if ((bounds[0] > other.bounds[1] || bounds[1] < other.bounds[0]) && !STAMP.test(name)) return false
  }
  // Two tables of the same places are not one table.
  const shared = sharedNames([a, b])
  const measuresIn = (file: FileRows, names: Iterable<string>): number =>
    [...names].filter((name) => isMeasure(file, name)).length
  const own = [a, b].map((file) => measuresIn(file, file.columns.keys()))
  const hasSameMeasures = Math.max(...own) === 0 || 2 * measuresIn(a, shared) > Math.min(...own)
  return a.rows * b.rows > 0 && hasSameMeasures && 2 * shared.length > Math.min(a.columns.size, b.columns.size)
}
