// Finds the rows such as `Média` and `Máximo` that follow a table's rows. As rows, they would swell every sum.
import { sumOf } from '../../../platform/index.js'
import { amountsOf, filledIn, isValue, type Row, textOf } from './cells.js'
import { placesOf, type Sums } from './sums.js'
import { isPlainTotalLabel } from './total-labels.js'

const STATISTIC =
  /^\W*((valor )?(m[eé]di[ao]|m[aá]xim[ao]|m[ií]nim[ao])|mediana|moda|(maior|menor)( valor)?|desvio.padr[aã]o|contagem|average|mean|median|max|min|%|percentual|participa[cç][aã]o|varia[cç][aã]o|diferen[cç]a|meta)( (geral|mensal|anual|di[aá]ria|simples|ponderada|(d[aeo]s?|por|sobre|n[ao]) .{1,20}))?[\s:(%)]*$/iu
const MEAN = /^\W*(valor )?(m[eé]di[ao]|average|mean)(?!\p{L})/iu

const medianOf = (sorted: readonly number[]): number[] => [
  sumOf([sorted[(sorted.length - 1) >> 1] ?? 0, sorted[sorted.length >> 1] ?? 0]) / 2,
]

/** Of a sample, and of a population. */
function deviationsOf(values: readonly number[]): number[] {
  const mean = sumOf(values) / values.length
  return [1, 0].map((less) => Math.sqrt(sumOf(values, (value) => (value - mean) ** 2) / (values.length - less)))
}

/** The statistics that take all of a column's numbers, in order. */
const OF_VALUES: readonly [RegExp, (sorted: readonly number[]) => number[]][] = [
  [/^\W*mediana?\b/i, medianOf],
  [/^\W*desvio/i, deviationsOf],
  [/^\W*contagem/i, ({ length }) => [length]],
]

/** Without the rows, which a long table does not keep, its name must do. */
function isTrueOfValues(row: Row, word: string, rows: readonly Row[] | undefined): boolean {
  const [, statistic] = OF_VALUES.find(([name]) => name.test(word)) ?? []
  if (!statistic || !rows) return statistic !== undefined
  return row.cells.some((cell, column) =>
    amountsOf(cell)?.some((value, mark) => {
      const sorted = rows
        .flatMap(({ cells }) => amountsOf(cells[column])?.[mark] ?? [])
        .sort((one, other) => one - other)
      const isNear = (each: number): boolean => Math.abs(each - value) <= 10 ** -placesOf(textOf(cell)) / 2
      return sorted[0] !== sorted.at(-1) && statistic(sorted).some(isNear)
    }),
  )
}

export const isStatisticLabel = (text: string): boolean => STATISTIC.test(text)

const wordsOf = (row: Row): string[] => filledIn(row).filter((text) => !isValue(text))
const isTotal = (row: Row): boolean => wordsOf(row).some(isPlainTotalLabel)

/** Where the totals and statistics at the end of these rows start. `Média` is none if an earlier row has it, as a size or a grade. */
export function footerStart(rows: readonly Row[]): number {
  const isStatistic = (row: Row): boolean => wordsOf(row).length === 1 && wordsOf(row).every(isStatisticLabel)
  const start = rows.findLastIndex((row) => !isStatistic(row) && !isTotal(row)) + 1
  const names = new Set(rows.slice(start).filter(isStatistic).flatMap(wordsOf))
  const isCategory = (row: Row, at: number): boolean => at < start && row.cells.some((cell) => names.has(textOf(cell)))
  return names.size === 0 || start === 0 || rows.some(isCategory) ? rows.length : start
}

export interface Footer {
  readonly totals: readonly Row[]
  readonly statistics: readonly Row[]
  /** One is true of the table's rows. */
  readonly isShown: boolean
}

/** Its statistics are those under a total, or all of them if one fits the rows and no total counts it as one of them. */
export function footerOf(
  footer: readonly Row[],
  sums: Sums,
  isKey: (column: number) => boolean,
  above: readonly Row[] | undefined,
): Footer {
  const at = footer.findIndex(isTotal)
  const isSkipped =
    ({ cells }: Row) =>
    (column: number) =>
      isKey(column) || !isValue(cells[column])
  const isTrue = (row: Row, [word = ''] = wordsOf(row)): boolean =>
    (MEAN.test(word) && sums.haveMean(row, isKey)) ||
    (/^(valor )?m[aá]x|^maior/i.test(word) && sums.haveExtreme(row, 'most')) ||
    (/^(valor )?m[ií]n|^menor/i.test(word) && sums.haveExtreme(row, 'least')) ||
    isTrueOfValues(row, word, above)
  const isShown = footer.some((row) => isTrue(row))
  const total = footer[at]
  for (const row of footer.slice(0, Math.max(0, at))) sums.add(row)
  const isCounted = total !== undefined && at > 0 && sums.areTotalledBy(total, isSkipped(total))
  const start = isShown && !isCounted ? 0 : total ? at : footer.length
  return { totals: footer.filter(isTotal), statistics: footer.slice(start).filter((row) => !isTotal(row)), isShown }
}
