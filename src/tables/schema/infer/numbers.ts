// What shapes say of a column as numbers. The grammar here follows kernel/units.ts and kernel/numbers.ts.
import { groupBy } from '../../../platform/index.js'
import { countOf, type Shape } from './profile.js'

export type Mark = ',' | '.'

interface Digits {
  readonly whole: number
  readonly scale: number
  /** The scale that values with an exponent need. Undefined without any, and infinite where no decimal holds them. */
  readonly exponentScale?: number
}

interface NumberShape {
  readonly shape: Shape
  readonly unit: string
  /** It has a unit, brackets, spaces or an exponent. */
  readonly decorated: boolean
  readonly leadingZero: boolean
  readonly by: Readonly<Partial<Record<Mark, Digits>>>
}

export interface NumberReading extends Digits {
  readonly fitting: readonly Shape[]
  readonly mark: Mark
  /** Some value fits this mark alone. */
  readonly proved: boolean
  /** A value that the other mark would read differently, when nothing proved this one. */
  readonly doubtful: string | undefined
  /** What to take off the values, if any is decorated. */
  readonly unit: string | undefined
  readonly leadingZeros: readonly Shape[]
}

const UNIT = /^([-+]? ?)(R\$|US\$|\$|€|£)|(R\$|€|%)$/
const GRAMMAR: Readonly<Record<Mark, RegExp>> = {
  ',': /^[-+]?([09]*|9{1,3}(?:[. ]999)+)(?:,([09]+))?([eE][-+]?9{1,3})?$/,
  '.': /^[-+]?([09]*|9{1,3}(?:[, ]999)+)(?:\.([09]+))?([eE][-+]?9{1,3})?$/,
}

const LARGEST_EXACT_EXPONENT = 18

function digitsBy(mark: Mark, core: string, { least, most }: Shape): Digits | undefined {
  const [, whole = '', fraction = '', exponent] = GRAMMAR[mark].exec(core) ?? []
  if (whole + fraction === '') return undefined
  const digits = whole.replace(/[^09]/g, '').length
  const last = (core.match(/[09]+/g)?.length ?? 0) - 1
  const lastRun = most[last]
  // pandas and many JSON writers spell a whole number `1.0`.
  if (!exponent) return { whole: digits, scale: fraction.length === 1 && lastRun === 0 ? 0 : fraction.length }
  if (!(Number(lastRun) <= LARGEST_EXACT_EXPONENT)) return { whole: 0, scale: 0, exponentScale: Infinity }
  if (exponent.includes('-')) return { whole: digits, scale: 0, exponentScale: fraction.length + Number(lastRun) }
  const exponentScale = Math.max(0, fraction.length - Number(least[last]))
  return { whole: digits + Number(lastRun), scale: 0, exponentScale }
}

function asNumber(shape: Shape): NumberShape[] {
  if (shape.native && shape.native !== 'number') return []
  const spaced = shape.text
    .replace(/[\u00a0\u202f\u2009]/g, ' ')
    .replace(/^(R\$|US\$|\$|€|£) *-$/, (_, unit) => `${unit} 0`)
    .replace(/^([^09]*)\((.+)\)$/, '-$1$2')
    .replace(/^(.+)-$/, '-$1')
    .replace(/^([^09]*)[−–]/, '-$1')
  const [, , prefix, suffix] = UNIT.exec(spaced) ?? []
  const core = spaced
    .replace(UNIT, '$1')
    .trim()
    .replace(/^([-+]) +/, '$1')
  // A code such as 12E345 is not a number: an exponent needs a fraction or a sign.
  if (!shape.native && /^[-+]?[09]+[eE]9/.test(core)) return []
  // Such an exponent is past what a double holds.
  if (/[eE][-+]?999/.test(core) && Math.max(...shape.most.slice(1)) > 300 && !shape.native) return []
  const byPoint = digitsBy('.', core, shape)
  const by = { '.': byPoint, ',': shape.native ? byPoint : digitsBy(',', core, shape) }
  if (!by['.'] && !by[',']) return []
  const decorated = core !== shape.text || /[ eE]/.test(core)
  // A plus sign before a long integer is a telephone's. Banks pad amounts with zeros, and no code has such cents.
  const leadingZero = /^([-+]?0[09]|\+9{10,}$)/.test(core) && !/^[-+]?[09]{6,}[.,]99$/.test(core)
  return [{ shape, unit: prefix ?? suffix ?? '', decorated, leadingZero, by }]
}

/** How strongly a column speaks for a mark. A number with both marks is better proof than one with a single mark. */
export function votesFor(mark: Mark, shapes: readonly Shape[]): number {
  const only = shapes.flatMap(asNumber).filter(({ by }) => by[mark] && !by[mark === ',' ? '.' : ','])
  return only.reduce((sum, { shape }) => sum + shape.count * (/\..*,|,.*\./.test(shape.text) ? 2 : 1), 0)
}

const COUNT_WORDS =
  /^((total|n|num|numero|qtde?)_(de_)?)?(populacao|habitantes|votos|eleitores|casos|obitos|nascidos|matriculas|alunos|pessoas)(_(total|residente|estimada|validos|vivos|\d{4}))?$/

/** Whether `12.345` is likelier whole: it counts people, or lies beside the likes of `837` and no other fraction. */
export function looksGrouped(name: string, shapes: readonly Shape[]): boolean {
  const has = (pattern: RegExp): boolean => shapes.some(({ text }) => pattern.test(text))
  // A measure that has no fraction is mostly round, as 100 litres are.
  const hasHundreds = shapes.some(
    ({ text, least, most }) => text === '999' && [least, most].some(([value = 0]) => value % 10 > 0),
  )
  return has(/\./) && !has(/^(?!(0|9{1,3}(\.999)?)$)/) && (hasHundreds || COUNT_WORDS.test(name))
}

/** By the mark that most values fit, unless it is `fixed`. Where they cannot tell, by the `usual` one. */
export function readNumbers(shapes: readonly Shape[], usual: Mark, fixed?: Mark, inPercent = false): NumberReading {
  const lead = votesFor(',', shapes) - votesFor('.', shapes)
  const mark = fixed ?? (lead === 0 ? usual : lead > 0 ? ',' : '.')
  const readable = shapes.flatMap(asNumber).filter(({ by }) => by[mark])
  const units = [...groupBy(readable, ({ unit }) => unit)].filter(([unit]) => unit !== '')
  const [unit = ''] =
    units.sort(([, a], [, b]) => countOf(b.map(({ shape }) => shape)) - countOf(a.map(({ shape }) => shape)))[0] ?? []
  // `0,12` beside `12%` is on another scale, while `12,00` beside `R$ 12,00` is not.
  const fitting = readable.filter(
    (each) => each.unit === unit || (each.unit === '' && (unit !== '%' || (inPercent && each.shape.native))),
  )
  const digits = fitting.map(({ by }) => by[mark] as Digits)
  const exponents = digits.flatMap(({ exponentScale }) => exponentScale ?? [])
  const proved = fitting.some(({ by }) => !by[','] || !by['.'])
  const cells = fitting.filter(({ shape }) => shape.native)
  // Among number cells that are all whole, the text `548.952` is whole too.
  const areWhole = cells.length > 0 && digits.every(({ scale }) => scale === 0)
  const twofold = fitting.find(({ by }) => by[',']?.scale !== by['.']?.scale)
  return {
    fitting: fitting.map(({ shape }) => shape),
    mark,
    proved,
    doubtful: proved || fixed || areWhole ? undefined : twofold?.shape.example,
    unit: inPercent ? '%' : fitting.some(({ decorated }) => decorated) ? unit : undefined,
    leadingZeros: fitting.filter(({ leadingZero }) => leadingZero).map(({ shape }) => shape),
    whole: Math.max(0, ...digits.map(({ whole }) => whole)),
    scale: Math.max(0, ...digits.map(({ scale }) => scale)),
    exponentScale: exponents.length > 0 ? Math.max(...exponents) : undefined,
  }
}
