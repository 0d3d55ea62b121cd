// Numbers, dates and lists as they are typed in the page's language, and as a pipeline's file spells them.
import { IS_PORTUGUESE, LOCALE } from './language.js'

const [MARK, GROUP] = IS_PORTUGUESE ? [',', '.'] : ['.', ',']
const GROUPED = new RegExp(`^-?[1-9]\\d{0,2}([${GROUP} ]\\d{3})+([${MARK}]\\d+)?$`)
const DAY = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'long', timeZone: 'UTC' })

/** With a point and no groups, or as an ISO date. Anything else stays as it was typed. */
export function plainValue(typed: string): string {
  const text = typed.trim().replace(/^R\$\s*/, '')
  const [, a = '', b = '', year, time = ''] = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})( .*)?$/.exec(text) ?? []
  const [day, month] = IS_PORTUGUESE ? [a, b] : [b, a]
  if (year) return `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}${time}`
  const number = (GROUPED.test(text) ? text.replaceAll(GROUP, '').replaceAll(' ', '') : text).replace(',', '.')
  return /^-?\d*\.?\d+$/.test(number) ? number.replace(/\.0+$/, '') : typed
}

export function localValue(value: unknown): string {
  const text = String(value ?? '')
  const date = text.replace(/^(\d{4})-(\d\d)-(\d\d)/, IS_PORTUGUESE ? '$3/$2/$1' : '$2/$3/$1')
  return /^-?\d*\.\d+$/.test(text) ? text.replace('.', MARK) : date
}

/** In a spelling that has one reading: `5 000`, `1 de janeiro de 2024`. */
export function echoOf(value: unknown): string {
  const text = String(value ?? '')
  const [day = '', time = ''] = text.split(' ')
  if (/^\d{4}-\d\d-\d\d$/.test(day) && Date.parse(day)) return `${DAY.format(new Date(day))} ${time}`.trim()
  return /^-?[\d.]+$/.test(text) ? localValue(text).replace(/(?<=^-?\d+)(?=(\d{3})+(?!\d))/g, ' ') : text
}

/** Split at `;` if there is one, and otherwise at the commas that are not decimal marks. */
export const itemsOf = (typed: string): string[] =>
  typed
    .split(typed.includes(';') ? ';' : /(?<!\d),|,(?!\d)/)
    .map((item) => item.trim())
    .filter(Boolean)

export const listText = (items: readonly string[]): string =>
  items.join('; ') + (items.length === 1 && items[0]?.includes(',') ? ';' : '')
