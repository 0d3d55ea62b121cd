// Results go to stdout and progress to stderr. A reader that leaves early (`| head`) is no failure.

import { printable } from '../platform/printable.js'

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

/** `1,234,567`. Not by Intl, which takes longer to start than most commands take to run. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',')
}

/** `1 file`, `2,000 files`. */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`
}

/** `48s`, `6m05s`, `15h20m`. */
export function formatDuration(seconds: number): string {
  if (seconds < 9.95) return `${seconds.toFixed(1)}s`
  const whole = Math.round(seconds)
  const pad = (part: number): string => String(Math.floor(part)).padStart(2, '0')
  if (whole < 60) return `${whole}s`
  if (whole < 3600) return `${Math.floor(whole / 60)}m${pad(whole % 60)}s`
  return `${Math.floor(whole / 3600)}h${pad((whole % 3600) / 60)}m`
}

export { shellWord } from '../platform/shell.js'
