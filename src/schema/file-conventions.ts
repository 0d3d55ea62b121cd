// A column has one decimal mark and one date format in each file. Its first rows choose; no value is guessed alone.
import { Kernel } from '../columnar/kernel.js'
import type { ValueRule } from '../columnar/kernel-rule.js'
import type { Table } from '../formats/table.js'
import type { Cast } from './column-mapper.js'

const SEMICOLON = 0x3b
// Three digits after a mark could be a group of thousands, so they prove nothing.
const FRACTION = { ',': /^\s*[-+]?[\d.]*,(\d{1,2}|\d{4,})\s*$/, '.': /^\s*[-+]?[\d,]*\.(\d{1,2}|\d{4,})\s*$/ }

const isNumber = (cast: Cast): boolean => !cast.verbatim && /^(u?int|decimal|float|double)/.test(cast.type)

function decimalMarkOf(table: Table, columns: readonly number[]): ',' | '.' {
  const { layout } = table
  const usual = layout.kind === 'delimited' && layout.dialect.separator === SEMICOLON ? ',' : '.'
  const other = usual === ',' ? '.' : ','
  const shows = (mark: ',' | '.'): boolean =>
    columns.some((column) => table.sample(column).some((value) => FRACTION[mark].test(value)))
  return shows(other) && !shows(usual) ? other : usual
}

function bestFormat(values: readonly string[], rule: ValueRule, formats: readonly string[]): string | undefined {
  // Where the first rows are blank, the width of a fixed field still rules some formats out.
  const width = Math.max(0, ...values.map((value) => value.length))
  const fitting = formats.filter((format) => format.length <= width)
  const candidates = fitting.length > 0 && !values.some((value) => value.trim()) ? fitting : formats
  const distinct = [...new Set(values)]
  const failures = candidates.map((format) => Kernel.shared().countFailures(distinct, { ...rule, format }))
  return candidates[failures.indexOf(Math.min(...failures))]
}

/** Settles the casts of a table's columns. Equal rules come out as one object, which the kernel then places once. */
export function settleCasts(table: Table, casts: readonly Cast[]): ValueRule[] {
  const undecided = casts.flatMap((cast, column) => (isNumber(cast) && !cast.decimalMark ? [column] : []))
  const fileMark = decimalMarkOf(table, undecided)
  const rules = new Map<string, ValueRule>()
  return casts.map(({ formats, ...cast }, column) => {
    const format = formats && formats.length > 1 ? bestFormat(table.sample(column), cast, formats) : formats?.[0]
    const rule = { ...cast, format, decimalMark: isNumber(cast) ? (cast.decimalMark ?? fileMark) : undefined }
    const signature = JSON.stringify(rule)
    if (!rules.has(signature)) rules.set(signature, rule)
    return rules.get(signature) as ValueRule
  })
}
