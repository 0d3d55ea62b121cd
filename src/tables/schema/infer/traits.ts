// What one table's values allow a column to be. Each Parquet keeps its own, so a type follows from the files that a
// dataset holds and not from the order in which they came.
import { type Message, msg } from '../../../platform/index.js'
import type { ColumnType } from '../../columnar/types.js'
import { codeReason, isNumbering } from './codes.js'
import { orderOf } from './dates.js'
import { countOf } from './profile.js'
import { ambiguityOf, type Evidence, type Readings, readingsOf } from './readings.js'

export interface NumberTraits {
  readonly whole: number
  readonly scale: number
  /** The most digits of a value that was written, and not a double to begin with. */
  readonly longest: number
  /** The scale that values with an exponent need. */
  readonly exponentScale?: number
  readonly unit?: string
  /** All lie between 0 and 1, with no unit, as shares that a `%` elsewhere would be a hundred times. */
  readonly areShares?: boolean
  /** How many sampled values look like codes; negative where they do not. */
  readonly codes?: number
}

/** Stored in footers. Where it has values and fits no kind, the column is text. */
export interface Traits {
  /** 0, 1, or 2 for any more. */
  readonly values: number
  /** What the file itself declares. */
  readonly type?: ColumnType
  readonly number?: NumberTraits
  /** With `zeros`, it has only those, which suit the dates of any other file. */
  readonly date?: Readonly<Partial<Record<'time' | 'zone' | 'packed' | 'zeros', boolean>>>
  /** Its words for yes and no. */
  readonly words?: readonly string[]
  /** The decimal mark or the order of day and month: one that it showed against the usual, or one that was assumed. */
  readonly proved?: string
  readonly guessed?: string
  /** Why it is text. Not stored. */
  readonly reason?: Message
}

const BOOLEAN_WORDS = /^(sim|não|nao|true|false|verdadeiro|falso|yes|no)$/i
/** JSON has no infinity. */
const NO_DECIMAL = 99

const flag = (isSet: boolean): true | undefined => isSet || undefined

/** The traits of a column of numbers, or why they are text all the same. */
function asNumbers(name: string, evidence: Evidence, { numbers, values }: Readings): Pick<Traits, 'number' | 'reason'> {
  const { source, conventions } = evidence
  const { whole, scale, exponentScale, unit, fitting, leadingZeros } = numbers
  const sample = [...evidence.sample, ...values.map(({ example }) => example)]
  if (isNumbering(name, values, evidence.sample, conventions.usualMark)) return { reason: msg('infer.numbering') }
  const isNative = values.some(({ native }) => native)
  const isMeasure = unit || (isNative && (conventions.hasLayout || values.some(({ text }) => text.includes('.'))))
  const [named, checked] = isMeasure ? [] : [codeReason(name, []), codeReason(name, sample)]
  if (named) return { reason: named }
  if (leadingZeros[0]) return { reason: checked ?? msg('infer.leading-zero', { example: leadingZeros[0].example }) }
  if (scale === 0 && source.type === 'text') return { reason: checked ?? msg('infer.declared-text') }
  const written = fitting.filter(({ native }) => !(native && conventions.hasDoubles))
  const number = {
    ...{ whole, scale, unit: unit || undefined },
    longest: Math.max(0, ...written.map(({ text }) => text.replace(/^\D*0|\D/g, '').length)),
    exponentScale: exponentScale && Math.min(NO_DECIMAL, exponentScale),
    areShares: flag(!unit && scale > 0 && fitting.every(({ most }) => (most[0] as number) <= 1)),
    codes: Math.min(100, countOf(values)) * (checked ? 1 : -1),
  }
  return { number, reason: checked }
}

/** Says which value keeps a column of mostly numbers or dates from being one. */
function whyText(name: string, { sample, profile }: Evidence, readings: Readings): Message {
  const code = codeReason(name, sample)
  if (code) return code
  for (const kind of ['numbers', 'dates'] as const) {
    const { fitting } = readings[kind]
    const odd = readings.values.find((shape) => !fitting.includes(shape))?.example ?? profile.prose
    if (odd && countOf(fitting) * 2 >= Math.max(1, countOf(readings.values)))
      return msg('infer.mostly', { kind, example: odd.slice(0, 40) })
  }
  return msg('infer.text')
}

function conventionOf(
  { conventions }: Evidence,
  readings: Readings,
  isDate: boolean,
): Pick<Traits, 'proved' | 'guessed'> {
  const { numbers, dates } = readings
  const isShown = numbers.fitting.some(({ native, text }) => !native && /[.,]/.test(text))
  const taken = isDate ? orderOf(dates.format) : isShown ? numbers.mark : undefined
  // A guess against the usual mark must not lie beside another file's guess for it.
  if (ambiguityOf(isDate ? 'DATE' : 'DOUBLE', readings, conventions))
    return { guessed: taken, proved: isDate || taken === conventions.usualMark ? undefined : taken }
  // 01/01/2024 is in no doubt, and proves nothing.
  const isNeutral =
    isDate && dates.fitting.every(({ native, least, varies }) => native || (!varies && least[0] === least[1]))
  return isNeutral || taken === (isDate ? 'dmy' : conventions.usualMark) ? {} : { proved: taken }
}

export function traitsOf(name: string, evidence: Evidence): Traits {
  const { source, profile } = evidence
  const type = source.type === 'nothing' || (source.type === 'text' && !source.typed) ? undefined : source.type
  if (type || source.isText) return { values: 2, type: type ?? 'text' }
  const readings = readingsOf(evidence)
  const { numbers, dates, zeroDates } = readings
  const values = Math.min(2, countOf(readings.values))
  if (profile.prose !== undefined) return { values: 2, reason: whyText(name, evidence, readings) }
  if (values === 0) return { values }
  if (readings.values.every(({ example }) => BOOLEAN_WORDS.test(example)))
    return { values, words: readings.values.map(({ example }) => example) }
  const areDates = dates.fitting.length + zeroDates.length === readings.values.length
  const areNumbers = numbers.fitting.length === readings.values.length
  if (!areDates && !areNumbers) return { values, reason: whyText(name, evidence, readings) }
  const date = {
    time: flag(dates.hasTime),
    zone: flag(Boolean(dates.format?.endsWith('XXX'))),
    packed: flag(dates.packed),
  }
  return {
    ...{
      values,
      ...(areNumbers && asNumbers(name, evidence, readings)),
      ...conventionOf(evidence, readings, !areNumbers),
    },
    date: !areDates ? undefined : dates.fitting.length > 0 ? date : { zeros: true },
  }
}
