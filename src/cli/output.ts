// Results go to stdout and progress to stderr. A reader that leaves early (`| head`) is no failure.

import { type Failure, formatNumber, type Message, printable } from '../platform/index.js'
import { COMMAND, say, tell } from './language.js'

export { printable }

const printableLines = (text: string): string => text.split('\n').map(printable).join('\n')

/** Prints lines of a result. */
export function print(text = ''): void {
  process.stdout.write(`${printableLines(text)}\n`)
}

/** Prints progress or a notice, which is no part of the result. */
export function note(text: string): void {
  process.stderr.write(`${printableLines(text)}\n`)
}

export const warn = (text: string | Message): void => note(say('report.warning', { text }))

/** Prints a failure, and its next step. */
export function complain(failure: Message & Pick<Failure, 'hint' | 'hintMessage'>): void {
  const hint = failure.hintMessage ? tell(failure.hintMessage) : failure.hint
  note(`${say('report.error', { text: failure })}${hint ? `\n  ${hint}` : ''}`)
}

/** The escapes that `print` adds are JSON's own, so the value is unchanged. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2))
}

/** Writes a long result as it is, at the reader's pace, and stops making it when the reader leaves. */
export async function printStream(pieces: AsyncIterable<string>): Promise<void> {
  for await (const piece of pieces) {
    if (await new Promise((resolve) => process.stdout.write(piece, resolve))) return
  }
}

export const formatCount = (count: number): string => formatNumber(count, COMMAND.language)

export const formatSize = (bytes: number): string => formatNumber(bytes, COMMAND.language, { name: 'bytes' })

export { shellWord } from '../platform/index.js'
