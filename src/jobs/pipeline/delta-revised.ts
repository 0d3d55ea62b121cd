// Whether a file under a new name has the records of one that is gone, with other values, or those of another period.

import type { DataFile, Work } from '../../lake/delta/index.js'
import { loadSchema } from '../../lake/write/index.js'
import { comparedIn, type FileRows, fileRows } from '../ingest/index.js'

type Pair = readonly [gone: FileRows, file: FileRows]

const WHOLE_PERIOD = /^(data|date|competencia|referencia|ano_mes|(data|dt)_(ref|referencia|competencia|base))$/
const [YEAR, PART_OF_YEAR] = [/^(ano|year|exercicio)(_|$)/, /^(mes|month|semana|trimestre)(_|$)/]
const QUARTER_MS = 92 * 86_400_000
/** One record in common may be chance. */
const FEWEST_RECORDS = 2
const A_FEW = 1 / 10

/** A table's partitions take the types that the cast in `castDir` gave their columns. */
export function dataRows(name: FileRows['name'], files: readonly DataFile[], castDir: string): FileRows {
  const parts = files.map(({ path, add }) => ({ location: path, values: add.partitionValues ?? {} }))
  const isSplit = parts.some(({ values }) => Object.keys(values).length > 0)
  const types = new Map((isSplit ? loadSchema(castDir) : [])?.map(({ name, type }) => [name, type]))
  return fileRows({ name, isNew: false }, parts, (key) => types.get(key) ?? 'text')
}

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

async function overlapOf(work: Work, [gone, file]: Pair, columns: readonly string[]): Promise<Overlap> {
  const side = (rows: FileRows, at: number): string =>
    `SELECT hash(${columns}) AS id, ${at} AS side FROM (${rows.sql()})`
  const [counts = []] = await work.run(`
    SELECT sum(least(a, b)), sum(a) FILTER (a = b), count(*) FILTER (a = b), count(*), sum(a) FILTER (b = 0)
    FROM (SELECT sum(1 - side) AS a, sum(side) AS b FROM (${side(gone, 0)} UNION ALL ${side(file, 1)}) GROUP BY id)`)
  const [shared = 0, matched = 0, records = 0, values = 0, lacking = 0] = counts.map(Number)
  const rows = Math.min(gone.rows, file.rows)
  return { shared: shared / rows, matched: matched / rows, records, values, lacking: lacking / gone.rows }
}

/** A record is known by its period, in `dates`, and by the columns that have kept their values. */
async function hasSameRecords(work: Work, pair: Pair, dates: readonly string[]): Promise<boolean> {
  const { all, measures } = comparedIn(pair)
  const kept: string[] = []
  let isOtherSubject = false
  for (const column of all.filter((each) => !dates.includes(each))) {
    const { shared, values } = await overlapOf(work, pair, [column])
    if (shared > 1 / 2) kept.push(column)
    // Each file has one value of its own, such as its state or its shop.
    isOtherSubject ||= shared === 0 && values === 2
  }
  if (dates.length + kept.length === 0 || (isOtherSubject && !kept.some((each) => measures.includes(each))))
    return false
  return exceeds(await overlapOf(work, pair, [...dates, ...kept]), 1 / 2)
}

/** How much of the earlier file it revises, if any. `isSeries` says that their names differ only as two months' do. */
export async function revisionIn(work: Work, pair: Pair, isSeries: boolean): Promise<'whole' | 'part' | undefined> {
  const [[gone, file], { all, period, isDated }] = [pair, comparedIn(pair)]
  if (all.length === 0 || file.rows === 0 || (isSeries && !(isDated && tellsPeriod(gone)))) return undefined
  const { shared, lacking } = isDated ? await overlapOf(work, pair, period) : { shared: 1, lacking: 0 }
  if (shared === 0) return undefined
  const unchanged = await overlapOf(work, pair, all)
  const isWhole = lacking <= A_FEW && 2 * file.rows >= gone.rows
  // A part that is mostly the same is a repeat, which has its own check.
  if (!isWhole && 2 * unchanged.matched > shared) return undefined
  if (!exceeds(unchanged, A_FEW) && !(await hasSameRecords(work, pair, isDated ? period : []))) return undefined
  return isWhole ? 'whole' : 'part'
}
