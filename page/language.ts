// Each text stands in both languages where it is used, so neither can be missing.
// The server names a language where its LAGOA_LANG is set.
const preferred =
  document.documentElement.dataset.language ||
  (navigator.languages.find((language) => /^(pt|en)\b/i.test(language)) ?? 'en')

export const IS_PORTUGUESE = /^pt/i.test(preferred)
export const LOCALE = IS_PORTUGUESE ? 'pt-BR' : 'en'

export const say = (english: string, portuguese: string): string => (IS_PORTUGUESE ? portuguese : english)

const WHOLE = new Intl.NumberFormat(LOCALE)
const TENTHS = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 1 })
const TIME = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium', timeStyle: 'medium' })
const UNITS = ['B', 'kB', 'MB', 'GB', 'TB']

export const count = (value: number): string => WHOLE.format(value)
export const seconds = (value: number): string => `${TENTHS.format(Math.max(0.1, value))} s`

/** Only none is 0%, and only all is 100%. */
export const percent = (share: number): string =>
  `${TENTHS.format(share > 0 && share < 1 ? Math.min(99.9, Math.max(0.1, 100 * share)) : 100 * share)}%`

export const moment = (iso: string | null | undefined): string =>
  iso && Date.parse(iso) ? TIME.format(new Date(iso)) : (iso ?? '')

export function size(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3))
  return `${TENTHS.format(bytes / 1000 ** power)} ${UNITS[power]}`
}

/** `(s)` marks each word's plural ending. */
export const counted = (value: number, english: string, portuguese: string): string =>
  `${count(value)} ${say(english, portuguese).replace(/\((e?s)\)/g, value === 1 ? '' : '$1')}`

export const rowCount = (value: number): string => counted(value, 'row(s)', 'linha(s)')

export const sentences = (messages: readonly { readonly message: string }[]): string =>
  messages.map(({ message }) => message).join('; ')

const HUNDREDTHS = new Intl.NumberFormat(LOCALE, { minimumFractionDigits: 2, maximumFractionDigits: 2 })
const SMALL = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 2 })

/** A count, a sum or a rate. A small one keeps two digits. */
export function amount(value: number, hasFraction = !Number.isInteger(Number(value))): string {
  if (!hasFraction) return WHOLE.format(value)
  return (Number(value) !== 0 && Math.abs(value) < 0.1 ? SMALL : HUNDREDTHS).format(value)
}

const [GROUP, MARK] = IS_PORTUGUESE ? ['.', ','] : [',', '.']

/** A number of the lake, with every digit that it has. */
export const exactly = (digits: string, isGrouped: boolean): string =>
  digits.replace(
    /^(-?\d+)(?:\.(\d+))?/,
    (_, whole: string, fraction?: string) =>
      (isGrouped ? whole.replace(/\B(?=(\d{3})+$)/g, GROUP) : whole) + (fraction ? MARK + fraction : ''),
  )
