// A workbook stores dates, times and padded codes as numbers. Only their format tells them apart.

export type NumberFormat =
  /** `unit` is `%` or a currency. */
  | { readonly kind: 'number'; readonly unit?: string }
  | { readonly kind: 'date' | 'timestamp' | 'time' | 'duration' }
  /** Zeros, and the punctuation between them: `00000-000`. */
  | { readonly kind: 'code'; readonly mask: string }

export const PLAIN_NUMBER: NumberFormat = { kind: 'number' }
export const PERCENT: NumberFormat = { kind: 'number', unit: '%' }

const BUILT_IN: readonly (readonly [first: number, last: number, NumberFormat])[] = [
  [9, 10, PERCENT],
  [14, 17, { kind: 'date' }],
  [18, 21, { kind: 'time' }],
  [22, 22, { kind: 'timestamp' }],
  [27, 31, { kind: 'date' }],
  [32, 35, { kind: 'time' }],
  [36, 36, { kind: 'date' }],
  [45, 45, { kind: 'time' }],
  [46, 46, { kind: 'duration' }],
  [47, 47, { kind: 'time' }],
  [50, 58, { kind: 'date' }],
]

const LITERAL = /"[^"]*"|[\\_*]./g
const BRACKETS = /\[[^\]]{0,255}\]/g

/** `[$R$-416]` shows `R$`. */
const LOCALE = /\[\$([^\]-]{0,20})[^\]]{0,255}\]/g
const CURRENCY = /\p{L}{0,3}\p{Sc}|\b(?:BRL|USD|EUR|GBP|ARS|JPY|CNY|CHF|CAD)\b/u
const SAME_CURRENCY: Readonly<Record<string, string>> = {
  BRL: 'R$',
  r$: 'R$',
  USD: 'US$',
  U$: 'US$',
  EUR: '€',
  GBP: '£',
}

/** The format of a number that is shown with this text. */
export function amountIn(shown: string): NumberFormat {
  const [sign] = CURRENCY.exec(shown) ?? []
  return sign ? { kind: 'number', unit: SAME_CURRENCY[sign] ?? sign } : PLAIN_NUMBER
}

function codeMask(code: string): string | undefined {
  // With a condition, the sections are masks for different lengths, and the first is not the one for every value.
  if (/\[[<>=]/.test(code)) return undefined
  const [section = ''] = code.replace(BRACKETS, '').replace(/[_*]./g, '').split(';')
  if (!/^(?:[0 ()-]|\\[-./ ()]|"[-./ ()]+")+$/.test(section)) return undefined
  const mask = section.replace(/["\\]/g, '').trim()
  return /0.*0/.test(mask) ? mask : undefined
}

export function parseNumberFormat(code: string): NumberFormat {
  const bare = code.replace(LITERAL, '')
  if (/\[(h+|m+|s+)\]/i.test(bare)) return { kind: 'duration' }
  const [symbols = ''] = bare
    .replace(BRACKETS, '')
    .replace(/general|standard|am\/pm|a\/p/gi, '')
    .split(';')
  // Beside digit placeholders, letters are a unit that its writer did not quote: `0.0 ha`.
  if (!/[0#?]/.test(symbols.replace(/s[.,]0+/i, 's'))) {
    const hasTime = /[hs]/i.test(symbols)
    if (/[dy]|mmm/i.test(symbols) || (!hasTime && /m/i.test(symbols))) return { kind: hasTime ? 'timestamp' : 'date' }
    if (hasTime) return { kind: 'time' }
  }
  if (symbols.includes('%')) return PERCENT
  const mask = codeMask(code)
  return mask
    ? { kind: 'code', mask }
    : amountIn(
        code
          .replace('[$$-409]', 'USD ')
          .replace(LOCALE, '$1')
          .replace(/[_*].|["\\]/g, ''),
      )
}

/** `codes` holds the formats that the workbook spells out. */
export function numberFormatOf(id: number, codes: ReadonlyMap<number, string>): NumberFormat {
  const code = codes.get(id)
  if (code !== undefined) return parseNumberFormat(code)
  return BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] ?? PLAIN_NUMBER
}
