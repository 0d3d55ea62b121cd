// TabWin's CNV: codes, and ranges of them, under labelled categories. Its columns count bytes.
import { errorOf, type Message, msg } from '../../../platform/index.js'
import { decodeText, decodingOf } from '../encoding.js'

export interface Category {
  readonly number: number
  readonly label: string
  /** It is also added to this one. */
  readonly parent?: number
  /** It is kept out of the total. */
  readonly isApart?: boolean
}

export interface CodeRange {
  /** Both ends count, and are as wide as the codes. */
  readonly low: string
  readonly high: string
  readonly category: number
  /** Why a record with such a code cannot be classified. */
  readonly flaw?: Message
}

export interface CodeList {
  readonly width: number
  /** Short codes compare as numbers, and literal ones as text. A band takes a number up to its `high`. */
  readonly mode: 'short' | 'literal' | 'bands'
  /** In the order of a table's rows. */
  readonly categories: readonly Category[]
  /** Where they overlap, the last wins. Of bands, the first. */
  readonly ranges: readonly CodeRange[]
}

const HEADER = /^\s*(?!\s)(N?)\s*\d+[\s,]+(\d+)[\s,]*([LF]?)/i
const CLASSIC = { parent: 3, number: 9, label: 59, codes: 60 }
const WIDE = { parent: 4, number: 11, label: 111, codes: 112 }
const WIDEST_SHORT = 4

/** A first letter is its place in the alphabet, and any other character that is no digit is a zero. */
export function shortCode(code: string): number {
  const letter = /^[a-z]/i.test(code) ? code.toUpperCase().charCodeAt(0) - 64 : 0
  return letter * 10 ** (code.length - 1) + Number(code.replace(/\D/g, '0'))
}

/** Each code or range of a line, as its two ends. */
function* endsIn(codes: string): Generator<readonly [string, string]> {
  const pieces = codes.split(',')
  for (const [at, piece] of pieces.entries()) {
    const isBlank = piece.trim() === ''
    if (/^\s*-{2,}/.test(piece) || (isBlank && at === pieces.length - 1)) continue
    if (at > 0 && !isBlank && /^\s+[^-\s]/.test(piece)) return
    const [low = '', high = low] = piece.split('-')
    yield [low.trimEnd(), high.trimEnd()]
  }
}

/** An age of 15 years is the code 415. */
function hasOtherAges(label: string, low: string, high: string): boolean {
  const [, first, last] = /^(\d+) *(?:-|a) *(\d+) *a(nos)?$/.exec(label) ?? []
  return /^4\d\d4\d\d$/.test(low + high) && (Number(low) - 400 > Number(last) || Number(high) - 400 < Number(first))
}

export function parseCnv(bytes: Buffer, file: string): CodeList {
  const encoding = decodingOf(bytes)
  const lines = bytes
    .toString('latin1')
    .replace(/^\xef\xbb\xbf|\cZ.*/gs, '')
    .split(/\r?\n/)
    .map((text, at) => ({ text, line: at + 1 }))
    .filter(({ text }) => !/^\s*(;|$)/.test(text))
  const [, wide, digits, letter = ''] = HEADER.exec(lines.shift()?.text ?? '') ?? []
  const width = Number(digits)
  if (!(width > 0 && width < 256)) throw errorOf('corrupt-source', 'tabwin.no-header', { file })
  const columns = wide ? WIDE : CLASSIC
  const mode = /f/i.test(letter) ? 'bands' : letter || width > WIDEST_SHORT ? 'literal' : 'short'

  const entries = lines.map(({ text, line }) => ({
    line,
    parent: text.slice(0, columns.parent).trim(),
    number: Number(text.slice(columns.parent, columns.number).trim() || Number.NaN),
    label: decodeText(Buffer.from(text.slice(columns.number, columns.label), 'latin1'), encoding).trimEnd(),
    codes: text.slice(columns.codes).split(';')[0] as string,
  }))
  const categories = new Map<number, Category>()
  for (const { number, label, parent } of entries) {
    if (!Number.isInteger(number)) continue
    const named = label || (categories.get(number)?.label ?? '')
    categories.set(number, { number, label: named, parent: Number(parent) || undefined, isApart: parent.includes('#') })
  }
  const shownFor = (number: number): string | undefined => categories.get(number)?.label.trim()
  const renamed = new Set(
    entries.filter(({ number, label }) => label && !label.trim().startsWith(shownFor(number) ?? '')),
  )
  // Some files name each code in the place of its category's label.
  if (2 * renamed.size > entries.length) renamed.clear()
  const ranges = entries.flatMap((entry) =>
    Array.from(endsIn(entry.codes), ([low, high]): CodeRange => {
      const [{ line, number: category }, shown, label] = [entry, shownFor(entry.number), entry.label.trim()]
      const flaw =
        shown === undefined || (mode !== 'bands' && Math.max(low.length, high.length) > width)
          ? msg('tabwin.misfit-line', { file, line })
          : renamed.has(entry)
            ? msg('tabwin.reused-number', { file, line, label, shown })
            : hasOtherAges(label, low, high)
              ? msg('tabwin.other-ages', { file, line, label, codes: `${low}-${high}` })
              : undefined
      const fitted = (code: string): string => (mode === 'bands' ? code : code.padEnd(width).slice(0, width))
      return { low: fitted(low), high: fitted(high), category, flaw }
    }),
  )
  return { width, mode, categories: [...categories.values()].sort((a, b) => a.number - b.number), ranges }
}
