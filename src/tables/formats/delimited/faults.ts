import { DAMAGED_FILE_HINT, LagoaError } from '../../../platform/errors.js'

/** Why a record stops its whole file, and how many lines it has. */
export interface RecordFault {
  readonly kind: 'ambiguous' | 'cut-off' | 'surplus'
  readonly lines: number
  /** With `surplus`, the places that could hold it. */
  readonly holders?: readonly string[]
}

export function recordError(label: string, line: number, { kind, lines, holders }: RecordFault): LagoaError {
  if (kind === 'surplus') {
    const message = `${label}: line ${line} has too many fields, and its separators could belong to ${holders?.join(' or to ')}`
    return new LagoaError(message, {
      code: 'ambiguous-source',
      hint: 'Put that value in quotes, in a copy of the file with a later stamp, or exclude the file.',
    })
  }
  if (kind === 'cut-off') {
    return new LagoaError(`${label} ends in the middle of the record at line ${line}`, {
      code: 'truncated-source',
      hint: `${DAMAGED_FILE_HINT} If that line is only a footnote, delete it or end it with a line break; if it only leaves a quote open, read with quoting "line" or "none".`,
    })
  }
  const message = `${label}: a quote opens at line ${line} and closes at line ${line + lines - 1}, but those lines also read as separate rows`
  return new LagoaError(message, {
    code: 'ambiguous-source',
    hint: 'If they are separate rows, mend the quote or read with quoting "line", or "none" where all quotes are text. If they are one, read with trustQuotes.',
  })
}
