// A column has one decimal mark and one date format in each file. Its first rows choose; no value is guessed alone.

import { remembered } from '../../platform/index.js'
import { Kernel } from '../columnar/kernel.js'
import type { ValueRule } from '../columnar/kernel-rule.js'
import { type SourceColumn, separatorOf, type Table } from '../formats/table.js'
import type { Cast } from './column-mapper.js'

type Mark = ',' | '.'

// `1.234` could have a fraction or a group of thousands, so it proves nothing. `0.125` and `1.234.567` do.
const EITHER = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/
const SPELT_WITH: Readonly<Record<Mark, RegExp>> = {
  ',': /^[-+]?(\d*,\d+([eE][-+]?\d+)?|0*[1-9]\d{0,2}(\.\d{3})+(,\d+)?)$/,
  '.': /^[-+]?(\d*\.\d+([eE][-+]?\d+)?|0*[1-9]\d{0,2}(,\d{3})+(\.\d+)?)$/,
}

/** A value that was read by the usual mark only because nothing in the first rows showed which the file has. */
export interface AssumedMark {
  readonly column: number
  readonly value: string
  readonly mark: Mark
}

const isNumber = (cast: Cast): boolean => !cast.verbatim && /^(u?int|decimal|float|double)/.test(cast.type)

/** The other mark is nowhere in the sample, and the usual one is either absent too or proved at once. */
function isPlainlyUsual(table: Table, casts: readonly Cast[], usual: Mark, other: Mark): boolean {
  const { text, rows = [] } = table.glance?.() ?? {}
  if (!text || text.includes(other)) return false
  const proves = (value: string, column: number): boolean => {
    const cast = casts[column]
    return (
      cast !== undefined && !cast.decimalMark && isNumber(cast) && SPELT_WITH[usual].test(value) && !EITHER.test(value)
    )
  }
  return !text.includes(usual) || rows.some((cells) => cells.length === casts.length && cells.some(proves))
}

function decimalMarkOf(table: Table, casts: readonly Cast[]): { mark: Mark; assumed?: AssumedMark } {
  const separator = separatorOf(table)
  const usual = separator === ';' ? ',' : '.'
  const other = usual === ',' ? '.' : ','
  if (isPlainlyUsual(table, casts, usual, other)) return { mark: usual }
  const votes = { ',': 0, '.': 0 }
  let assumed: AssumedMark | undefined
  const count = (cast: Cast, column: number, sample: readonly string[]): void => {
    for (const value of sample.map((cell) => cell.trim())) {
      if (EITHER.test(value)) {
        if (cast.thousands || value.includes(usual)) assumed ??= { column, value, mark: usual }
        continue
      }
      // Both marks in one number are better proof than one.
      const weight = value.includes(',') && value.includes('.') ? 2 : 1
      for (const mark of [usual, other] as const) if (SPELT_WITH[mark].test(value)) votes[mark] += weight
    }
  }
  const unread: number[] = []
  casts.forEach((cast, column) => {
    if (!isNumber(cast) || cast.decimalMark) return
    const sample = table.sample(column)
    // Once the usual mark is proved, a column that never shows the other could only add to its lead.
    const all = sample.join(';')
    if (all.includes(other) || (votes[usual] === 0 && all.includes(usual))) count(cast, column, sample)
    else unread.push(column)
  })
  if (votes[other] > 0) for (const column of unread) count(casts[column] as Cast, column, table.sample(column))
  if (votes[other] > votes[usual]) return { mark: other }
  return { mark: usual, assumed: votes[usual] === 0 && separator ? assumed : undefined }
}

function bestFormat(values: readonly string[], rule: ValueRule, formats: readonly string[]): string | undefined {
  // Where the first rows are blank, the width of a fixed field still rules some formats out.
  const width = Math.max(0, ...values.map((value) => value.length))
  const fitting = formats.filter((format) => format.length <= width)
  const candidates = fitting.length > 0 && !values.some((value) => value.trim()) ? fitting : formats
  const distinct = [...new Set(values)]
  const failures = candidates.map((format) =>
    Kernel.shared().countFailures(distinct, { ...rule, format, partial: false }),
  )
  return candidates[failures.indexOf(Math.min(...failures))]
}

/** A source's own decimals are exact, however they look. */
function roundingOf(cast: Cast, source: SourceColumn | undefined, isSheet: boolean): ValueRule['rounding'] {
  const { typed, type } = source ?? {}
  if (!/int|decimal/.test(cast.type) || (typed && type !== 'text')) return undefined
  return isSheet ? 'cells' : 'noise'
}

type SignedRule = { readonly rule: ValueRule; readonly signature: string }

/** The files of a dataset share their casts, and mostly their choices. */
const rulesOf = remembered((_: Cast) => new Map<string, SignedRule>())

/** Settles the casts of a table's columns. Equal rules come out as one object, which the kernel then places once. */
export function settleCasts(table: Table, casts: readonly Cast[]): { rules: ValueRule[]; assumed?: AssumedMark } {
  const { mark: fileMark, assumed } = decimalMarkOf(table, casts)
  const rules = new Map<string, ValueRule>()
  const isSheet = table.layout.kind === 'values' && table.detected?.sheet !== undefined
  const settled = casts.map((cast, column) => {
    const { formats } = cast
    const format = formats && formats.length > 1 ? bestFormat(table.sample(column), cast, formats) : formats?.[0]
    const decimalMark = isNumber(cast) ? (cast.decimalMark ?? fileMark) : undefined
    const rounding = decimalMark && roundingOf(cast, table.columns[column], isSheet)
    const [known, choice] = [rulesOf(cast), `${decimalMark} ${format} ${rounding}`]
    if (!known.has(choice)) {
      const { formats: _, ...rule } = { ...cast, format, decimalMark, rounding }
      known.set(choice, { rule, signature: JSON.stringify(rule) })
    }
    const { rule, signature } = known.get(choice) as SignedRule
    if (!rules.has(signature)) rules.set(signature, rule)
    return rules.get(signature) as ValueRule
  })
  return { rules: settled, assumed }
}
