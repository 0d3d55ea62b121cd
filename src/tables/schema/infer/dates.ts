// What shapes say of a column as dates or timestamps.
import { groupBy } from '../../../platform/index.js'
import { countOf, type Shape } from './profile.js'

export type DateOrder = 'dmy' | 'mdy'

export interface DateReading {
  readonly fitting: readonly Shape[]
  /** Undefined when only the file's own date cells fit. */
  readonly format: string | undefined
  readonly hasTime: boolean
  /** Its values are eight digits, which could as well be a number. */
  readonly packed: boolean
  /** A value whose day and month could be either way round, when none showed which. */
  readonly doubtful: string | undefined
}

const MONTH =
  '(?:jan(?:eiro|uary)?|fev(?:ereiro)?|feb(?:ruary)?|mar(?:[çc]o|ch)?|a[bp]r(?:il)?|maio?|may|jun(?:ho|e)?|jul(?:ho|y)?|ago(?:sto)?|aug(?:ust)?|set(?:embro)?|sep(?:t|tember)?|out(?:ubro)?|oct(?:ober)?|nov(?:embro|ember)?|dez(?:embro)?|dec(?:ember)?)'
const TIME =
  /^(.+?)(?:(, |[ T]| - | [àa]s )9{1,2}(?:(h)99|:99(?::99(?:[.,]9+)?)?)(?:( ??)(Z| ?UTC|[-+]99(?::?99)?)|[ \u00a0\u202f]?[AaPp]\.?[Mm]\.?)?)?$/
const DATE = /^([09]{1,2}|9999)([-/.])9{1,2}\2(9{1,2}|9999)$/
const DAY_FIRST = new RegExp(`^[09]{1,2}([-/ ]| de |)${MONTH}\\.?([-/ ]| de |)(99|9999)$`, 'i')
const MONTH_FIRST = new RegExp(`^${MONTH}\\.? [09]{1,2}(,?) 9999$`, 'i')
const PACKED = /^[09]9{7}$/

/** With `a` and `b` for the two parts that could be day or month. */
function dateFormatOf(date: string, { least, most }: Shape): string | undefined {
  const within = (run: number, limit: number): boolean => (least[run] as number) >= 1 && (most[run] as number) <= limit
  const [named, comma] = [DAY_FIRST.exec(date), MONTH_FIRST.exec(date)?.[1]]
  if (named && within(0, 31)) return `DD${named[1]}MMM${named[2]}${named[3]?.replaceAll('9', 'Y')}`
  if (comma !== undefined && within(0, 31)) return `MMM DD${comma} YYYY`
  const [, first = '', mark, last = ''] = DATE.exec(date) ?? []
  if (first.length === 4)
    return last.length <= 2 && within(1, 12) && within(2, 31) ? `YYYY${mark}MM${mark}DD` : undefined
  // `1.2.24` is as likely a version or an account.
  const year = last.length === 4 ? 'YYYY' : last.length === 2 && mark === '/' ? 'YY' : undefined
  return year && within(0, 31) && within(1, 31) ? `a${mark}b${mark}${year}` : undefined
}

/** `time` starts with what parts it from the date. */
function patternOf(shape: Shape): { date: string; time: string } | undefined {
  const [, day = '', between, hours = ':', space, zone] = TIME.exec(shape.text.trim()) ?? []
  const date = shape.native ? undefined : dateFormatOf(day, shape)
  const time = between ? `${between === 'T' ? ' ' : between}HH${hours}mm:ss${zone ? `${space}XXX` : ''}` : ''
  return date ? { date, time } : undefined
}

function readPacked(shapes: readonly Shape[], natives: readonly Shape[]): DateReading {
  const yearFirst = shapes.reduce((sum, shape) => sum + shape.yearFirstDates, 0)
  const dayFirst = shapes.reduce((sum, shape) => sum + shape.dayFirstDates, 0)
  const whole = shapes.filter(
    (shape) => shape.count === (yearFirst >= dayFirst ? shape.yearFirstDates : shape.dayFirstDates),
  )
  return {
    fitting: [...natives, ...whole],
    format: yearFirst >= dayFirst ? 'YYYYMMDD' : 'DDMMYYYY',
    hasTime: false,
    packed: true,
    doubtful: undefined,
  }
}

/** A two-digit year that the casts put decades ahead, where 1965 may be meant. */
export function farShortYear({ format, fitting }: DateReading): number | undefined {
  if (!format || /YYYY/.test(format)) return undefined
  const run = format.includes('MMM') ? 1 : 2
  const years = fitting
    .filter(({ native }) => !native)
    .map(({ least, most }) => [least[run] ?? 0, most[run] ?? 0] as const)
  const range = years.find(([least, most]) => most >= 40 && least < 70)
  return range && Math.min(range[1], 69)
}

/**
 * A spreadsheet set to the other order turns what it can into date cells, with day and month swapped, and leaves the rest
 * as text. So no date cell has a day past 12, and every text has.
 */
export function looksSwapped({ format, fitting }: DateReading): boolean {
  const [cells, typed] = [fitting.filter(({ native }) => native), fitting.filter(({ native }) => !native)]
  const day = format?.startsWith('MM') ? 1 : 0
  return (
    orderOf(format) !== undefined &&
    countOf(cells) >= 2 &&
    cells.every(({ most }) => (most[2] as number) <= 12) &&
    typed.every(({ least }) => (least[day] as number) > 12)
  )
}

/** By the format that most values have. Where they cannot tell day from month, by the `usual` order, unless one is `fixed`. */
export function readDates(shapes: readonly Shape[], usual: DateOrder, fixed?: DateOrder): DateReading {
  const natives = shapes.filter(({ native, text }) => native === 'moment' && /^[09]{4}-/.test(text))
  const nativeTime = natives.some(({ text }) => text.includes(':'))
  const patterned = shapes.flatMap((shape) => {
    const pattern = patternOf(shape)
    return pattern ? [{ shape, ...pattern }] : []
  })
  const groups = [...groupBy(patterned, ({ date, time }) => date + time.replace(/^ HH:mm:ss/, '')).values()]
  const weight = (group: readonly { shape: Shape }[]): number => countOf(group.map(({ shape }) => shape))
  const [best] = groups.sort((a, b) => weight(b) - weight(a))
  const packed = shapes.filter(({ text }) => PACKED.test(text))
  if (countOf(packed) > weight(best ?? [])) return readPacked(packed, natives)
  if (!best) return { fitting: natives, format: undefined, hasTime: nativeTime, packed: false, doubtful: undefined }

  const all = best.map(({ shape }) => shape)
  const withMonthAt = (run: number): Shape[] => all.filter(({ most }) => (most[run] as number) <= 12)
  const isOrdered = !best[0].date.startsWith('a')
  const lead = countOf(withMonthAt(1)) - countOf(withMonthAt(0))
  const order = fixed ?? (lead === 0 ? usual : lead > 0 ? 'dmy' : 'mdy')
  const time = best.find((each) => each.time)?.time ?? ''
  const isTwofold = !isOrdered && !fixed && lead === 0 && withMonthAt(0).length === all.length
  return {
    fitting: [...natives, ...(isOrdered ? all : withMonthAt(order === 'dmy' ? 1 : 0))],
    format: best[0].date.replace(/^a(.)b/, order === 'dmy' ? 'DD$1MM' : 'MM$1DD') + time,
    hasTime: nativeTime || time !== '',
    packed: false,
    doubtful: isTwofold ? all.find(({ varies, least }) => varies || least[0] !== least[1])?.example : undefined,
  }
}

export const orderOf = (format = ''): DateOrder | undefined =>
  /^DD\WMM\W/.test(format) ? 'dmy' : /^MM\WDD/.test(format) ? 'mdy' : undefined
