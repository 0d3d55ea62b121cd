// Turns a column for each year or month into rows.
import { groupBy } from '../../../platform/index.js'
import type { Cell } from '../cells.js'
import { isTotalLabel } from './total-labels.js'

const PARTS = ['Data', 'Safra', 'Ano', 'Trimestre', 'Meses', 'Mês'] as const
type Period = Readonly<Partial<Record<(typeof PARTS)[number], string>>>

export interface Lengthening {
  readonly names: readonly string[]
  /** The columns that every new row repeats. */
  readonly labels: readonly number[]
  /** For each new row: its period, and the column of each of its values. */
  readonly rows: readonly {
    readonly period: readonly (string | undefined)[]
    readonly values: readonly (number | undefined)[]
  }[]
  /** The headers of columns that add periods up, which every new row would count again. */
  readonly leftOut: readonly string[]
}

const MONTHS = [
  'jan(?:eiro|uary)?',
  'fev(?:ereiro)?|feb(?:ruary)?',
  'mar(?:[çc]o|ch)?',
  'a[bp]r(?:il)?',
  'maio?|may',
  'jun(?:ho|e)?',
  'jul(?:ho|y)?',
  'ago(?:sto)?|aug(?:ust)?',
  'set(?:embro)?|sep(?:tember)?',
  'out(?:ubro)?|oct(?:ober)?',
  'nov(?:embro|ember)?',
  'dez(?:embro)?|dec(?:ember)?',
]
const [YEAR, NUMBER, NAME] = [
  '(?<year>(?:19|20)\\d\\d)',
  '(?<month>0?[1-9]|1[0-2])',
  `(?<name>${MONTHS.join('|')})\\.?`,
]
const BETWEEN = '(?:[-/_. ]| de )'
const SPELLINGS = [
  `${YEAR}-${NUMBER}-(?<day>\\d\\d)`,
  `(?<day>\\d\\d)/${NUMBER}/${YEAR}`,
  `(?<quarter>[1-4])[ºo°]? ?(?:trimestre|trim?\\.?|t)${BETWEEN}?${YEAR}`,
  `(?<months>(?:${MONTHS.join('|')})(?:[-/](?:${MONTHS.join('|')})){1,2})${BETWEEN}?${YEAR}`,
  `${YEAR}${BETWEEN}${NAME}`,
  `${NAME}${BETWEEN}?${YEAR}`,
  `${NAME}[-/](?<short>\\d\\d)`,
  `${YEAR}[-/_.]?(?<month>0[1-9]|1[0-2])`,
  `${NUMBER}[-/]${YEAR}`,
  YEAR,
  NAME,
].map((spelling) => new RegExp(`(?<![\\p{L}\\d])(?:${spelling})(?![\\p{L}\\d])`, 'iu'))
const UNKNOWN_PERIOD = /^(ano |m[eê]s )?(ign\b|ignorad|em branco|n[aã]o informad)/i
const OPEN_SPAN = /^([<>≤≥]=?|antes de|até) ?\d{4}$/i
const SPAN_OF_MONTHS = /^(acumulad|[1-6][ºo°]? ?(bim|trim|quadr|sem))/i
const CROP_YEAR = /(?<![\d/])(?:safra )?((?:19|20)?(\d\d)[/-](?:19|20)?(\d\d))(?![\d/])/i

interface Dated {
  readonly period: Period
  readonly rest: string
}

const restOf = (header: string, period: string): string =>
  header
    .replace(period, ' ')
    .replace(/\(?%\)?/, ' percentual ')
    .replace(/^[^\p{L}\d]+|(?<![\s\-_])[\s\-_]+$/gu, '')
    .replace(/[\s_]{2,}/g, ' ')

/** `2009/10` is a month, unless its neighbours too end a year after they start. */
function cropYearsIn(names: readonly string[]): (Dated | undefined)[] | undefined {
  const found = names.map((name) => CROP_YEAR.exec(name))
  const spans = found.filter((each) => each !== null)
  const isCrop = spans.every(([, , first, last]) => (Number(first) + 1) % 100 === Number(last))
  if (!isCrop || (spans.length < 2 && !spans.some(([, , , last]) => Number(last) > 12))) return undefined
  return found.map((each) => (each ? { period: { Safra: each[1] }, rest: restOf(each.input, each[0]) } : undefined))
}

/** The period that a name has, and the rest of the name. */
export function periodIn(header: string): Dated | undefined {
  const found = SPELLINGS.map((spelling) => spelling.exec(header)).find(Boolean)
  if (!found || OPEN_SPAN.test(header.trim())) return undefined
  const rest = restOf(header, found[0])
  // A span of years is no single period.
  if (/(?<!\d)(19|20)\d\d(?!\d)/.test(rest)) return undefined
  const {
    short,
    year = short && String(Number(short) + (Number(short) < 70 ? 2000 : 1900)),
    quarter,
    months,
    name,
    month,
    day,
  } = found.groups ?? {}
  const number = name ? MONTHS.findIndex((each) => new RegExp(`^(${each})$`, 'i').test(name)) + 1 : Number(month)
  if (day) return { period: { Data: `${year}-${String(number).padStart(2, '0')}-${day}` }, rest }
  return {
    period: {
      ...(year && { Ano: year }),
      ...(quarter && { Trimestre: quarter }),
      ...(months && { Meses: months }),
      ...(number > 0 && { Mês: String(number) }),
    },
    rest,
  }
}

type DatedColumn = Dated & { readonly column: number }

const yearOf = ({ period }: Dated): string | undefined => period.Ano ?? period.Data?.slice(0, 4)
const kindOf = ({ period }: Dated): string => Object.keys(period).join()

/** The columns of the kind that has the most periods, and those of other kinds for years that these lack. */
function datedColumns(names: readonly string[]): DatedColumn[] {
  const cropYears = cropYearsIn(names)
  const all = names.flatMap((name, column) => {
    const found = cropYears?.[column] ?? periodIn(name)
    return found ? [{ ...found, column }] : []
  })
  // Beside bare months, `Total 2023` is that year.
  const hasMonths = all.some((each) => each.rest === '' && kindOf(each) !== 'Ano')
  const dated = all.map((each) =>
    hasMonths && kindOf(each) === 'Ano' && /^total( de)?$/i.test(each.rest) ? { ...each, rest: '' } : each,
  )
  const periodsIn = (some: readonly Dated[]): number => new Set(some.map(({ period }) => JSON.stringify(period))).size
  const rests = (some: readonly Dated[]): string[] => some.map(({ rest }) => rest)
  const years = dated.filter((each) => kindOf(each) === 'Ano')
  // Parts of a year come before whole years of the same thing, however few they are.
  const weightOf = (kind: readonly [Dated, ...Dated[]]): number =>
    periodsIn(kind) +
    (/^(Data|Mês|Ano,)/.test(kindOf(kind[0])) && years.every(({ rest }) => rests(kind).includes(rest))
      ? years.length
      : 0)
  const [usual = [], ...rarer] = [...groupBy(dated, kindOf).values()].sort((a, b) => weightOf(b) - weightOf(a))
  const taken: DatedColumn[] = [...usual]
  const isNewYear = (each: Dated): boolean =>
    yearOf(each) !== undefined &&
    rests(taken).includes(each.rest) &&
    taken.every((other) => ![undefined, yearOf(each)].includes(yearOf(other)))
  for (const kind of rarer) taken.push(...kind.filter(isNewYear))
  return taken.sort((a, b) => a.column - b.column)
}

/** Undefined where no name has a period. */
export function lengthening(names: readonly string[]): Lengthening | undefined {
  const dated = datedColumns(names)
  if (dated.length === 0) return undefined
  const parts = PARTS.filter((part) => dated.some(({ period }) => part in period))
  const rests = [...new Set(dated.map(({ rest }) => rest))]
  const others = [...names.keys()].filter((column) => !dated.some((each) => each.column === column))
  const nameAt = (column: number): string => names[column]?.trim() ?? ''
  const unknown = others.filter(
    (column) => rests.length === 1 && [UNKNOWN_PERIOD, OPEN_SPAN].some((form) => form.test(nameAt(column))),
  )
  const isYearOfMonths = (column: number): boolean =>
    (/^\d{4}$/.test(nameAt(column)) && dated.some((each) => (yearOf(each) ?? nameAt(column)) === nameAt(column))) ||
    (parts.includes('Mês') && SPAN_OF_MONTHS.test(nameAt(column)))
  const sums = others.filter((column) => isTotalLabel(nameAt(column)) || isYearOfMonths(column))
  const labels = others.filter((column) => !unknown.includes(column) && !sums.includes(column))
  const rows = Array.from(groupBy(dated, ({ period }) => JSON.stringify(period)).values()).flatMap((alike) =>
    // Columns of one name each get a row.
    Array.from(
      { length: Math.max(...Array.from(groupBy(alike, ({ rest }) => rest).values(), ({ length }) => length)) },
      (_, turn) => ({
        period: parts.map((part) => (part === 'Ano' ? yearOf(alike[0]) : alike[0].period[part])),
        values: rests.map((rest) => alike.filter((each) => each.rest === rest)[turn]?.column),
      }),
    ),
  )
  return {
    names: [...labels.map(nameAt), ...parts, ...rests.map((rest) => rest || 'Valor')],
    labels,
    rows: [...rows, ...unknown.map((column) => ({ period: parts.map(() => undefined), values: [column] }))],
    leftOut: sums.map(nameAt),
  }
}

/** For each new column, those whose cells it gets. */
export function gatheredBy({ labels, rows }: Lengthening): number[][] {
  const [{ period = [], values = [] } = {}] = rows
  return [
    ...labels.map((column) => [column]),
    ...period.map(() => []),
    ...values.map((_, at) => rows.flatMap((row) => row.values[at] ?? [])),
  ]
}

export function lengthened(cells: readonly Cell[], { labels, rows }: Lengthening): Cell[][] {
  const same = labels.map((column) => cells[column])
  return rows.map(({ period, values }) => [...same, ...period, ...values.map((column) => cells[column ?? -1])])
}
