// Whether a file has the records of an earlier one, with other values, or those of another period.

import { basename } from 'node:path'
import type { FileRows } from './file-rows.js'
import { comparedIn } from './repeat-columns.js'

type Query = (sql: string) => Promise<readonly (readonly unknown[])[]>
type Pair = readonly [earlier: FileRows, file: FileRows]

const WHOLE_PERIOD = /^(data|date|competencia|referencia|ano_mes|(data|dt)_(ref|referencia|competencia|base))$/
const [YEAR, PART_OF_YEAR] = [/^(ano|year|exercicio)(_|$)/, /^(mes|month|semana|trimestre)(_|$)/]
const QUARTER_MS = 92 * 86_400_000
const VERSION_MARKS =
  /(?:[\s_.-]*\(\d{1,3}\)|[\s_.-]+\(?(?:v(?:ers[aã]o)?[ _]?\d{1,2}|c[oó]pia|copy|final|nov[oa]|rev\d?|(?:corrigid|revisad|retificad|atualizad)[oa]s?)\)?){1,4}$/
/** One record in common may be chance. */
const FEWEST_RECORDS = 2
const A_FEW = 1 / 10

/** A year, a month or a day alone does not tell one file of a series from the next, and nor do dates of birth. */
function tellsPeriod({ columns }: FileRows): boolean {
  const has = (pattern: RegExp): boolean => [...columns.keys()].some((name) => pattern.test(name))
  const hasCloseDates = [...columns.values()].some(
    ({ type, bounds = [] }) =>
      /^(date|timestamp)/.test(type) && Date.parse(`${bounds[1]}`) - Date.parse(`${bounds[0]}`) <= QUARTER_MS,
  )
  return hasCloseDates || has(WHOLE_PERIOD) || (has(YEAR) && has(PART_OF_YEAR))
}

interface Overlap {
  /** Of the smaller file's rows: those that the other has too, and those that it has equally often. */
  readonly shared: number
  readonly matched: number
  /** How many values the matched rows have, and how many both files have in all. */
  readonly records: number
  readonly values: number
  /** Of the earlier file's rows, those whose values the other has nowhere. */
  readonly lacking: number
}

const exceeds = ({ matched, records }: Overlap, share: number): boolean => matched > share && records >= FEWEST_RECORDS

async function overlapOf(query: Query, [earlier, file]: Pair, columns: readonly string[]): Promise<Overlap> {
  const side = (rows: FileRows, at: number): string =>
    `SELECT hash(${columns}) AS id, ${at} AS side FROM (${rows.sql()})`
  const [counts = []] = await query(`
    SELECT sum(least(a, b)), sum(a) FILTER (a = b), count(*) FILTER (a = b), count(*), sum(a) FILTER (b = 0)
    FROM (SELECT sum(1 - side) AS a, sum(side) AS b FROM (${side(earlier, 0)} UNION ALL ${side(file, 1)}) GROUP BY id)`)
  const [shared = 0, matched = 0, records = 0, values = 0, lacking = 0] = counts.map(Number)
  const rows = Math.min(earlier.rows, file.rows)
  return { shared: shared / rows, matched: matched / rows, records, values, lacking: lacking / earlier.rows }
}

/** A record is known by its period, in `dates`, and by the columns that have kept their values. */
async function hasSameRecords(query: Query, pair: Pair, dates: readonly string[]): Promise<boolean> {
  const { all, measures } = comparedIn(pair)
  const kept: string[] = []
  let isOtherSubject = false
  for (const column of all.filter((each) => !dates.includes(each))) {
    const { shared, values } = await overlapOf(query, pair, [column])
    if (shared > 1 / 2) kept.push(column)
    // Each file has labels of its own, such as its towns, or one code, such as its shop's.
    isOtherSubject ||= shared === 0 && (values === 2 || !measures.includes(column))
  }
  if (dates.length + kept.length === 0 || (isOtherSubject && !kept.some((each) => measures.includes(each))))
    return false
  return exceeds(await overlapOf(query, pair, [...dates, ...kept]), 1 / 2)
}

/** Where they do not, as in microdata of a few coded columns, any two files have some rows in common. */
async function labelsTellRows(query: Query, pair: Pair): Promise<boolean> {
  const { all, measures } = comparedIn(pair)
  const labels = all.filter((each) => !measures.includes(each))
  return labels.length > 0 && 2 * (await overlapOf(query, pair, labels)).values >= pair[0].rows
}

/** How much of the earlier file it revises, if any. `isSeries` says that their names differ only as two months' do. */
export async function revisionIn(query: Query, pair: Pair, isSeries: boolean): Promise<'whole' | 'part' | undefined> {
  const [[earlier, file], { all, period, isDated }] = [pair, comparedIn(pair)]
  if (all.length === 0 || file.rows === 0 || (isSeries && !(isDated && tellsPeriod(earlier)))) return undefined
  const { shared, lacking } = isDated ? await overlapOf(query, pair, period) : { shared: 1, lacking: 0 }
  if (shared === 0) return undefined
  const unchanged = await overlapOf(query, pair, all)
  const isWhole = lacking <= A_FEW && 2 * file.rows >= earlier.rows
  // A part that is mostly the same is a repeat, which has its own check.
  if (!isWhole && 2 * unchanged.matched > shared) return undefined
  const isProof = exceeds(unchanged, A_FEW) && (await labelsTellRows(query, pair))
  if (!isProof && !(await hasSameRecords(query, pair, isDated ? period : []))) return undefined
  return isWhole ? 'whole' : 'part'
}

/** What `pib.csv`, `pib (1).csv` and `pib_corrigido.xlsx` have in common. */
export const withoutVersion = (name: string): string =>
  basename(name)
    .normalize()
    .toLowerCase()
    .replace(/\.\w{2,8}(\.gz)?$/, '')
    .replace(VERSION_MARKS, '')
