// `sexo = '2'` would find nothing, and say so with a zero.

import { anyOf, errorOf, type Message, msg, ownText, someOf, suggest } from '../../platform/index.js'
import type { ShownColumn } from './published.js'
import type {} from './shelf.js'

const TEXT = "'(?:[^']|'')*'"
const VALUE = String.raw`(?:${TEXT}|\d+\b)`
const COMPARISON = new RegExp(
  String.raw`${TEXT}|--.*|/\*[^]*?\*/|\b(?<!\|\|\s*(?:\w+\.)?"?)(\w+)"?\s*(?:(?:==?|<>|!=)\s*(${VALUE})(?!\s*\|\||')|(?:not\s+)?in\s*\(((?:\s*${VALUE}\s*,)*\s*${VALUE}\s*,?\s*)\))`,
  'gi',
)
const MOST_LABELS = 30

export const labelsHint = (labels: readonly string[]): Message =>
  msg('view.labels', { labels: labels.length > MOST_LABELS ? someOf(labels, MOST_LABELS) : anyOf(labels) })

/** The script may give a column's name to something else. */
const isRedefined = (sql: string, name: string): boolean =>
  new RegExp(
    String.raw`(\bas|\)|\bend)\s+"?${name}\b|\(\s*(\w+\s*,\s*)*${name}\s*(,|\)\s*(as|on|using|where)\b)`,
    'i',
  ).test(sql)

/** `namesOf` gives all the values of a column that comes from a reference table. */
export async function checkComparisons(
  sql: string,
  columns: ReadonlyMap<string, ShownColumn>,
  namesOf: (column: string) => Promise<readonly string[] | undefined>,
): Promise<void> {
  for (const [, name = '', one, several] of sql.matchAll(COMPARISON)) {
    const column = columns.get(name.toLowerCase())
    if (!column || isRedefined(sql, name)) continue
    const { codes = {}, form } = column
    const labels = column.labels ?? (column.identity ? await namesOf(name.toLowerCase()) : undefined)
    for (const value of (one ?? several ?? '').match(new RegExp(VALUE, 'g')) ?? []) {
      const text = value.replace(/^'|'$/g, '').replaceAll("''", "'")
      const refusal = (hint: Message | undefined): Error =>
        errorOf('query-failed', 'view.no-label', { column: name, value }, hint)
      if (form && !form.pattern.test(text)) throw refusal(ownText(form.advice))
      if (Object.hasOwn(codes, text) && !Object.values(codes).includes(text))
        throw refusal(labelsHint(Object.values(codes)))
      if (labels && !labels.some((label) => label.toLowerCase() === text.toLowerCase()))
        throw refusal(column.labels ? labelsHint(labels) : suggest(text, labels))
    }
  }
}
