// A wrong header loses rows that no later count can see, so a doubtful one is refused or reported.

import { errorOf, type Message, msg } from '../../../platform/index.js'
import type { Doubt } from '../table.js'
import { recordError } from './faults.js'
import type { FoundHeader, HeadRecord } from './header.js'
import { filledCells, verdictAt } from './header-shape.js'
import { type Dialect, RecordParser } from './record-parser.js'

const [QUOTE, COMMA] = [0x22, 0x2c]
const shown = (text: string): string => JSON.stringify(text.trim().slice(0, 40))

/** `Atualizado em: 2023-01-01`, which cannot be a header or a row. */
const isDateLine = (record: HeadRecord): boolean =>
  filledCells(record) === 1 && /^(atualizado|criado|gerado) em:? [\d/: -]+$/i.test(record.cells[0]?.trim() ?? '')

/** Throws if the header may have swallowed rows. */
export function refuseMergedHeader(head: Buffer, header: HeadRecord, dialect: Dialect, label: string): void {
  const range = { start: header.start, end: head.length, last: true }
  if (header.lines > 1 && new RecordParser(dialect).parse(head, range, header.cells.length) === 'ambiguous')
    throw recordError(label, header.line + 1, { kind: 'ambiguous', lines: header.lines })
  const unquoted = head.toString('latin1', header.start, header.end).replace(/"[^"]*"/g, '""')
  if (/\r[^\r\n]/.test(unquoted)) throw errorOf('ambiguous-source', 'delimited.mixed-endings', { label })
}

/** R writes a name or a number before each row, and nothing for it in the header. */
export function hasRowNames(head: Buffer, { header, records, dialect }: FoundHeader): boolean {
  if (!header || records.length === 0 || records.some(({ cells }) => cells.length !== header.cells.length + 1))
    return false
  const names = records.map(({ cells }) => cells[0])
  if (new Set(names).size < names.length || records.every(({ cells }) => cells.at(-1) === '')) return false
  const areQuoted = [header, ...records].every(({ start }) => head[start] === QUOTE)
  const countUp = names.every((name, at) => name === String(at + 1))
  // A decimal comma without quotes also gives each row a field too many.
  const mayBeFractions =
    dialect.separator === COMMA && records.every(({ cells }) => /^-?\d+,\d+$/.test(cells.slice(-2).join()))
  if (areQuoted) return countUp || !mayBeFractions
  return (
    countUp &&
    records.length > 1 &&
    !mayBeFractions &&
    !/^(id|c[oó]d|n[uúº°]|n$|ordem|item)/i.test(header.cells[0] ?? '')
  )
}

export function headerDoubts(found: FoundHeader, isKnown: (header: string) => boolean, label: string): Doubt[] {
  const { header, titles, records, dialect } = found
  const textOf = ({ cells }: HeadRecord): string => shown(cells.join(String.fromCharCode(dialect.separator)))
  const doubts = (...messages: Message[]): Doubt[] =>
    messages.map((message) => ({ kind: 'doubtful-header', ...message }))
  const [next] = records
  if (!header) {
    if (!found.isGuess || !next) return []
    const above = { hasTitle: titles.length > 0, title: titles[0] ? textOf(titles[0]) : '' }
    return doubts(msg('delimited.looks-like-data', { label, line: next.line + 1, text: textOf(next), ...above }))
  }
  const isExpected = header.cells.some(isKnown)
  const messages: Message[] = []
  const line = header.line + 1
  const title = isExpected
    ? titles.find((record) => filledCells(record) > 1)
    : titles.find((record) => !isDateLine(record))
  if (title) messages.push(msg('delimited.title-left-out', { label, line, title: textOf(title) }))
  if (found.isGuess) messages.push(msg('delimited.could-be-data', { label, line, text: textOf(header) }))
  const namesTheGaps = next?.cells.some((cell, at) => at > 0 && cell.trim() !== '' && header.cells[at]?.trim() === '')
  if (next && namesTheGaps && !isExpected && verdictAt(records, 0).isHeader) {
    messages.push(msg('delimited.second-header', { label, line: next.line + 1 }))
  }
  const splits = (separator: string): boolean =>
    records.length > 1 && records.every((record) => record.cells[0]?.split(separator, 3).length === 3)
  const separator = header.cells.length === 1 && !isExpected ? [',', '\t', '|'].find(splits) : undefined
  if (separator) messages.push(msg('delimited.one-column', { label, separator: JSON.stringify(separator) }))
  return doubts(...messages)
}
