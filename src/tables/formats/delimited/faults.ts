import { anyOf, DAMAGED_FILE_HINT, errorOf, LagoaError, type Message, msg, sentences } from '../../../platform/index.js'

/** Why a record stops its whole file, and how many lines it has. */
export interface RecordFault {
  readonly kind: 'ambiguous' | 'cut-off' | 'surplus' | 'reordered'
  readonly lines: number
  /** With `surplus`, the places that could hold it. */
  readonly holders?: readonly (string | Message)[]
}

export function recordError(label: string, line: number, { kind, lines, holders = [] }: RecordFault): LagoaError {
  if (kind === 'surplus') {
    return errorOf('ambiguous-source', 'delimited.surplus', { label, line, holders: anyOf(holders) })
  }
  if (kind === 'reordered') return errorOf('ambiguous-source', 'read.reordered-header', { label, line })
  if (kind === 'cut-off') {
    return new LagoaError(msg('delimited.cut-record', { label, line }), {
      code: 'truncated-source',
      hint: sentences(DAMAGED_FILE_HINT, msg('delimited.cut-record-hint')),
    })
  }
  return errorOf('ambiguous-source', 'delimited.open-quote', { label, line, last: line + lines - 1 })
}
