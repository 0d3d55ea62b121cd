// A list of codes as steps: each key belongs to the last step that starts at or before it.
import type { Message } from '../../platform/index.js'
import { type CodeList, quoteLiteral, shortCode } from '../../tables/index.js'

type Key = string | number

export interface Steps {
  readonly starts: readonly Key[]
  /** Null between ranges. A flawed range has its place among `flaws`, counted down from -1. */
  readonly categories: readonly (number | null)[]
  readonly flaws: readonly Message[]
}

/** Keys are all of one width, so one more character comes between a key and the next. */
const BEYOND = '~'
/** Finer than any field's decimals. */
const LEAST_STEP = 1e-7

export function stepsOf({ mode, ranges }: CodeList): Steps {
  const flaws: Message[] = []
  const spans = (mode === 'bands' ? ranges.toReversed() : ranges)
    .map(({ low, high, category, flaw }) => ({
      from: mode === 'bands' ? -Number.MAX_VALUE : mode === 'short' ? shortCode(low) : low,
      until:
        mode === 'bands'
          ? Number(high.replace(',', '.')) + LEAST_STEP
          : mode === 'short'
            ? shortCode(high) + 1
            : high + BEYOND,
      category: flaw ? -flaws.push(flaw) : category,
    }))
    .filter(({ from, until }) => from < until)
  const starts = [...new Set<Key>(spans.flatMap(({ from, until }) => [from, until]))].sort((a, b) => (a < b ? -1 : 1))
  const places = new Map(starts.map((start, at) => [start, at]))
  const categories = starts.map((): number | null => null)
  for (const { from, until, category } of spans) categories.fill(category, places.get(from), places.get(until))
  const isNew = (_: unknown, at: number): boolean => at === 0 || categories[at] !== categories[at - 1]
  return { starts: starts.filter(isNew), categories: categories.filter(isNew), flaws }
}

/** The category of a code as a user types it. */
export function categoryOf({ starts, categories }: Steps, { mode, width }: CodeList, code: string): number | null {
  const key = mode === 'bands' ? Number(code) : mode === 'short' ? shortCode(code.padEnd(width)) : code.padEnd(width)
  return categories[starts.findLastIndex((start) => start <= key)] ?? null
}

/** What `shortCode` does, for a code of this width. */
export function keySql(code: string, { mode, width }: CodeList): string {
  if (mode !== 'short') return code
  const letter = `CASE WHEN ascii(upper(${code})) BETWEEN 65 AND 90 THEN (ascii(upper(${code})) - 64) * ${10 ** (width - 1)} ELSE 0 END`
  return `${letter} + CAST(regexp_replace(${code}, '\\D', '0', 'g') AS INTEGER)`
}

export function stepsSql({ starts, categories, flaws }: Steps, list: CodeList): string {
  const labels = new Map(list.categories.map(({ number, label }) => [number, label.trim()]))
  const labelOf = (category: number | null): string =>
    category === null ? 'NULL' : quoteLiteral(labels.get(category) ?? flaws[-category - 1]?.message ?? '')
  const keys = starts.map((start) => (typeof start === 'number' ? String(start) : quoteLiteral(start)))
  const lists = {
    start: `[${keys.join(', ')}]::${list.mode === 'literal' ? 'VARCHAR' : 'DOUBLE'}[]`,
    category: `[${categories.map((category) => category ?? 'NULL').join(', ')}]::INTEGER[]`,
    label: `[${categories.map(labelOf).join(', ')}]::VARCHAR[]`,
  }
  return `SELECT ${Object.entries(lists).map(([name, values]) => `\n    unnest(${values}) AS ${name}`)}`
}
