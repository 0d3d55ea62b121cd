// Pieces of SQL that views of any source share.
import type { Entry } from '../../platform/index.js'
import { quoteLiteral } from '../../tables/index.js'
import type { ColumnNotes, ViewColumn } from './form.js'

export const column = (sql: string, en: string, pt: string, more: Partial<ViewColumn> = {}): ViewColumn => ({
  sql,
  description: { en, pt },
  ...more,
})

/** `codes` is written `1 Sim|2 Não`. */
export function note(en: string, pt: string, more: string | Partial<ColumnNotes> = {}): ColumnNotes {
  const description: Entry = { en, pt }
  return typeof more === 'string' ? { description, codes: codesOf(more) } : { description, ...more }
}

export const codesOf = (text: string): Record<string, string> =>
  Object.fromEntries(text.split('|').map((pair) => [pair.split(' ', 1)[0], pair.slice(pair.indexOf(' ') + 1)]))

export function labelled(code: string, labels: Readonly<Record<string, string>>, otherwise: string = code): string {
  const cases = Object.entries(labels).map(([each, label]) => `WHEN ${quoteLiteral(each)} THEN ${quoteLiteral(label)}`)
  return `CASE ${code} ${cases.join(' ')} ELSE ${otherwise} END`
}

export const listOf = (items: readonly (string | undefined)[]): string =>
  `[${Array.from(items, (item) => (item === undefined ? 'NULL' : quoteLiteral(item))).join(', ')}]`

/** The label of the last step that starts at or before the code. It halves the steps, since each row walks this. */
export function stepped(code: string, steps: readonly (readonly [start: string, label: string | undefined])[]): string {
  const half = steps.length >> 1
  const [start = '', label] = steps[half] ?? []
  if (steps.length === 1) return label === undefined ? 'NULL' : quoteLiteral(label)
  return `CASE WHEN ${code} >= ${quoteLiteral(start)} THEN ${stepped(code, steps.slice(half))} ELSE ${stepped(code, steps.slice(0, half))} END`
}

/** `ranges` is written `X85-Y09 Y35`. An end stands for every code that starts with it. */
export function inRanges(code: string, ranges: string): string {
  const tests = ranges.split(/\s+/).map((range) => {
    const [low = '', high = low] = range.split('-')
    return `${code} BETWEEN ${quoteLiteral(low)} AND ${quoteLiteral(`${high}~`)}`
  })
  return `(${tests.join(' OR ')})`
}

/** A column of labels, and the code beside it. `codes` is written `1 Sim|2 Não`. */
export function coded(name: string, field: string, en: string, pt: string, codes: string): Record<string, ViewColumn> {
  const pairs = codes.split(/\|\s*/).flatMap((pair) => Object.entries(codesOf(pair)))
  return {
    [name]: column(labelled(field, Object.fromEntries(pairs)), en, pt, { labels: pairs.map(([, label]) => label) }),
    [`${name}_codigo`]: column(field, `${en}, as a code`, `${pt}, como código`, {
      labels: pairs.map(([code]) => code),
    }),
  }
}
