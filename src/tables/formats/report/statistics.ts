// Finds the rows such as `Média` and `Máximo` that follow a table's rows. As rows, they would swell every sum.
import { filledIn, isValue, type Row, textOf } from './cells.js'
import type { Sums } from './sums.js'
import { isPlainTotalLabel } from './total-labels.js'

const STATISTIC =
  /^\W*((valor )?(m[eé]di[ao]|m[aá]xim[ao]|m[ií]nim[ao])|mediana|moda|(maior|menor)( valor)?|desvio.padr[aã]o|contagem|average|mean|median|max|min|%|percentual|participa[cç][aã]o|varia[cç][aã]o|diferen[cç]a|meta)( (geral|mensal|anual|di[aá]ria|simples|ponderada|(d[aeo]s?|por|sobre|n[ao]) .{1,20}))?[\s:(%)]*$/iu
const MEAN = /^\W*(valor )?(m[eé]di[ao]|average|mean)(?!\p{L})/iu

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
  /** One is the mean, the greatest or the least of the table's rows. */
  readonly isShown: boolean
}

/** Its statistics are those under a total, or all of them if one fits the rows and no total counts it as one of them. */
export function footerOf(footer: readonly Row[], sums: Sums, isKey: (column: number) => boolean): Footer {
  const at = footer.findIndex(isTotal)
  const isSkipped =
    ({ cells }: Row) =>
    (column: number) =>
      isKey(column) || !isValue(cells[column])
  const isTrue = (row: Row, [word = ''] = wordsOf(row)): boolean =>
    (MEAN.test(word) && sums.haveMean(row, isKey)) ||
    (/^m[aá]x/i.test(word) && sums.haveExtreme(row, 'most')) ||
    (/^m[ií]n/i.test(word) && sums.haveExtreme(row, 'least'))
  const isShown = footer.some((row) => isTrue(row))
  const total = footer[at]
  for (const row of footer.slice(0, Math.max(0, at))) sums.add(row)
  const isCounted = total !== undefined && at > 0 && sums.areTotalledBy(total, isSkipped(total))
  const start = isShown && !isCounted ? 0 : total ? at : footer.length
  return { totals: footer.filter(isTotal), statistics: footer.slice(start).filter((row) => !isTotal(row)), isShown }
}
