// Tells a table by its header.
import { type Message, msg, remembered, someOf } from '../../platform/index.js'
import { normalizeHeader } from '../../tables/index.js'
import type { Header } from '../state/stored-files.js'
import type { Layout, Signs } from './signs.js'

function judge({ layouts = [], own = [], isKnown }: Signs, headers: readonly string[]): Message | undefined {
  const names = new Set(headers.map(normalizeHeader))
  const bestOf = (some: readonly Layout[]): Layout | undefined =>
    some
      .filter(({ columns }) => columns.every((column) => names.has(column)))
      .sort((a, b) => b.columns.length - a.columns.length)[0]
  const best = bestOf(layouts)
  if (best && best.columns.length > (bestOf(own)?.columns.length ?? 0))
    return msg('content.other-table', { table: best.name, columns: best.columns })
  const telling = [...new Set(own.flatMap(({ columns }) => columns))]
  if (!isKnown || telling.some((column) => names.has(column))) return undefined
  const start = someOf(headers.map((header) => JSON.stringify(header.slice(0, 40))))
  return msg('content.unknown-table', { telling, start })
}

/** A dataset has few distinct headers, and stored ones are even the same object. */
const judgeOf = remembered((signs: Signs) => {
  const verdicts = new Map<string, Message | undefined>()
  return remembered((header: Header) => {
    const headers = header.map((column) => column.header)
    const signature = headers.join('\n')
    if (!verdicts.has(signature)) verdicts.set(signature, judge(signs, headers))
    return verdicts.get(signature)
  })
})

/** What the header shows, if it is not that of the dataset. */
export const otherTableIn = (signs: Signs, header: Header): Message | undefined =>
  signs.layouts && judgeOf(signs)(header)
