// Finds files that repeat each other's rows: a year beside its months, an export that grows, or periods that overlap.

import { currentRun, groupBy, LagoaError, type Message, msg, sentences, sumOf } from '../../platform/index.js'
import { SqlSession } from '../../tables/index.js'
import type { FileRows } from './file-rows.js'
import { comparedIn, mayShareRows } from './repeat-columns.js'
import { revisionIn, withoutVersion } from './revised-records.js'

export interface Repeat {
  readonly file: FileRows
  readonly other: FileRows
  /** Those that both have, and those that only the other has. They are estimates, unless `isExact`. */
  readonly rows: number
  readonly lacking: number
  readonly isExact: boolean
  /** The file has every period of the other, and most of its rows, and so could take its place. */
  readonly covers: boolean
  /** It has the other's records with other values, so no rows were counted. */
  readonly isRevision?: boolean
}

type Pair = readonly [other: FileRows, file: FileRows]

/** Unless they are all that one file has of a period. */
const FEWEST_REPEATED = 3
/**
 * A row weighs about the bits that chance would have to match: the square of its facts' length, and up to 3 for one digit.
 * So it takes 25 counts such as `2018;1`, or one `2018;5,123`. Half will do if no row differs.
 */
const LEAST_WEIGHT = 25
/** For a longer series in which no row differs, between two files. Each doubling of the files gives chance one more bit. */
const LEAST_SERIES_WEIGHT = 8
const MOST_WEIGHED = 8
/** Rows are sampled by their hash, so every file keeps the same ones. */
const SAMPLE_ROWS = 500_000
/** The likeliest pairs come first. */
const MOST_MISSES = 8
const MOST_NAMESAKES = 24
/** Each of DuckDB's threads holds up to half a megabyte for each column that it reads. */
const MOST_NARROW_COLUMNS = 150

/** Fills the table `sampled`, and returns of how many rows it has one. */
async function sample(session: SqlSession, files: readonly [FileRows, ...FileRows[]]): Promise<number> {
  const { all, period, facts, measures } = comparedIn(files)
  const every = Math.ceil(sumOf(files, ({ rows }) => rows) / SAMPLE_ROWS)
  const hashOf = (columns: readonly string[]): string => `hash(${columns.join() || 'NULL'})`
  // Dry days and towns with no cases are alike in any two files.
  const tells =
    measures.length > 0 ? `coalesce(true IN (${measures.map((measure) => `${measure} <> 0`)}), false)` : true
  const told = `concat(${["''", ...facts.slice(0, MOST_WEIGHED)]})`
  const weight = `CASE WHEN ${told} IN ('2', '3') THEN 2 WHEN ${told} SIMILAR TO '[4-9]' THEN 3 ELSE length(${told}) ** 2 END`
  for (const [at, file] of files.entries()) {
    await session.connection.run(`${at === 0 ? 'CREATE OR REPLACE TABLE sampled AS' : 'INSERT INTO sampled'}
      SELECT *, count(*) AS times FROM (
        SELECT ${at} AS file, _content AS content, ${hashOf(period)} AS period, ${tells} AS tells, ${weight} AS weight
        FROM (SELECT *, ${hashOf(all)} AS _content FROM (${file.sql()})) WHERE _content % ${every} = 0)
      GROUP BY ALL`)
  }
  return every
}

async function numbers(session: SqlSession, sql: string): Promise<number[][]> {
  return (await session.connection.runAndReadAll(sql)).getRows().map((row) => row.map(Number))
}

/** One reading of each file, where there are too many pairs to compare them all. */
async function likeliest(session: SqlSession, files: readonly FileRows[]): Promise<Pair[]> {
  await sample(session, files as [FileRows])
  const counts = await numbers(
    session,
    `SELECT other, file, count(*) FROM (
       SELECT file, lag(file) OVER (PARTITION BY content, times ORDER BY file) AS other FROM sampled WHERE tells)
     WHERE other IS NOT NULL AND file >= ${files.findIndex(({ isNew }) => isNew)} GROUP BY ALL ORDER BY ALL`,
  )
  return counts
    .map(([first, second, shared]) => {
      const pair = [files[first as number], files[second as number]] as Pair
      return { pair, share: (shared as number) / Math.min(pair[0].rows, pair[1].rows) }
    })
    .sort((a, b) => b.share - a.share)
    .map(({ pair }) => pair)
}

/**
 * Only the periods that both files have count. So does only a row that both have equally often, since any two files
 * of a few coded columns have the same rows, in other numbers.
 */
async function compare(session: SqlSession, pair: Pair, files: number): Promise<Repeat | undefined> {
  const [[other, file], every] = [pair, await sample(session, pair)]
  const [[weight = 0, distinct = 0, same = 0, ofOther = 0, ofFile = 0, shared = 0, lacking = 0, outside = 0] = []] =
    await numbers(
      session,
      `SELECT sum(weight) FILTER (counts AND a = b), count(*) FILTER (counts AND a = b),
       sum(a) FILTER (counts AND a = b), sum(a) FILTER (counts), sum(b) FILTER (counts),
       sum(least(a, b)), sum(greatest(a - b, 0)), sum(a) FILTER (NOT is_common)
     FROM (SELECT *, is_common AND tells AS counts FROM (
       SELECT *, max(a) OVER alike > 0 AND max(b) OVER alike > 0 AS is_common FROM (
         SELECT period, tells, min(weight) AS weight, sum(times * (1 - file)) AS a, sum(times * file) AS b
         FROM sampled GROUP BY content, period, tells)
       WINDOW alike AS (PARTITION BY period)))`,
    )
  const fewer = Math.min(ofOther, ofFile)
  const ofSeries = distinct > FEWEST_REPEATED ? LEAST_SERIES_WEIGHT + Math.log2(files - 1) : Infinity
  const least = same === Math.max(ofOther, ofFile) ? Math.min(LEAST_WEIGHT / 2, ofSeries) : LEAST_WEIGHT
  const isWholePeriod = same === fewer && comparedIn(pair).period.length > 0
  if (2 * same <= fewer || weight < least || (distinct < FEWEST_REPEATED && !isWholePeriod)) return undefined
  const covers = outside === 0 && 2 * same > ofOther
  const rows = Math.min(shared * every, other.rows, file.rows)
  return { file, other, rows, lacking: lacking * every, isExact: every === 1, covers }
}

/** Each new file with those that are named as its versions, which it may revise without leaving one row as it was. */
function namesakesAmong(files: readonly FileRows[]): Pair[] {
  const named = files.filter(({ name, isTable }) => typeof name === 'string' && !isTable)
  const pairs: Pair[] = []
  for (const alike of groupBy(named, ({ name }) => withoutVersion(String(name))).values()) {
    // `pib.csv` came before `pib (1).csv`.
    alike.sort((a, b) => Number(a.isNew) - Number(b.isNew) || String(a.name).length - String(b.name).length)
    for (const [at, file] of alike.entries())
      for (const other of file.isNew ? alike.slice(0, at) : [])
        if (pairs.length < MOST_NAMESAKES && other.name !== file.name && mayShareRows(other, file, true))
          pairs.push([other, file])
  }
  return pairs
}

async function revision(session: SqlSession, pair: Pair): Promise<Repeat | undefined> {
  const [[other, file], extent] = [pair, await revisionIn((sql) => numbers(session, sql), pair, false)]
  return extent && { file, other, rows: 0, lacking: 0, isExact: true, covers: extent === 'whole', isRevision: true }
}

/** The rows that new files repeat. Files whose statistics rule that out, as those of different months do, are not read. */
export async function* repeatsAmong(all: readonly FileRows[]): AsyncGenerator<Repeat> {
  const byAge = groupBy(all, ({ isNew }) => isNew)
  const files = [...(byAge.get(false) ?? []), ...(byAge.get(true) ?? []).sort((a, b) => a.rows - b.rows)]
  const [pairs, involved] = [[] as Pair[], new Set<FileRows>()]
  for (const [at, file] of files.entries()) {
    for (const other of file.isNew ? files.slice(0, at) : []) {
      const isKnown = pairs.length > MOST_MISSES && involved.has(other) && involved.has(file)
      if (isKnown || !mayShareRows(other, file)) continue
      involved.add(other).add(file)
      pairs.push([other, file])
    }
  }
  let namesakes = namesakesAmong(files)
  if (pairs.length + namesakes.length === 0) return
  const isWide = files.some(({ columns }) => columns.size > MOST_NARROW_COLUMNS)
  // A limit on memory would only refuse wide tables.
  const session = await SqlSession.open({ threads: isWide ? 1 : Math.min(2, currentRun().threads ?? 2) })
  try {
    await session.connection.run("SET GLOBAL enable_external_file_cache = false; SET GLOBAL TimeZone = 'UTC'")
    // Statements take turns on Node's threads, and each would keep that memory. Giving it back slows small files.
    if (isWide) await session.connection.run("SET GLOBAL allocator_bulk_deallocation_flush_threshold = '1MB'")
    let misses = 0
    const suspects = files.filter((file) => involved.has(file))
    for (const pair of pairs.length > MOST_MISSES ? await likeliest(session, suspects) : pairs) {
      const repeat = await compare(session, pair, files.length)
      if (repeat) {
        namesakes = namesakes.filter((each) => !each.every((file) => pair.includes(file)))
        yield repeat
      } else if (++misses === MOST_MISSES) break
    }
    for (const pair of namesakes) {
      const repeat = await revision(session, pair)
      if (repeat) yield repeat
    }
  } finally {
    session.close()
  }
}

const lackingIn = ({ file, other, lacking: rows, isExact, isRevision }: Repeat): Message =>
  isRevision
    ? msg('ingest.revises', { file: file.name, other: other.name })
    : msg('ingest.lacks-rows', { file: file.name, other: other.name, rows, isExact })

export const replacementOf = (repeat: Repeat): Message =>
  msg('ingest.replaced-repeat', { other: repeat.other.name, rows: repeat.other.rows, lacking: lackingIn(repeat) })

/** `isInRun` says that the other file would come back if it were replaced. */
export function refusalOfRepeat(repeat: Repeat, isInRun: boolean): LagoaError {
  const { file, other, rows, isExact, covers } = repeat
  const names = { other: other.name, isHeld: !other.isNew }
  const advice = other.isTable
    ? msg('ingest.repeats-choose')
    : !covers
      ? msg('ingest.repeats-period')
      : isInRun
        ? msg('ingest.repeats-leave-out', names)
        : msg('ingest.repeats-replace', { other: other.name })
  const lacking = lackingIn(repeat)
  const message = repeat.isRevision
    ? msg('ingest.revised-rows', { lacking })
    : msg('ingest.repeated-rows', { file: file.name, other: other.name, rows, isExact, lacking })
  return new LagoaError(message, {
    code: covers && !isInRun ? 'same-name' : 'repeated-rows',
    hint: sentences(advice, msg('ingest.repeats-count')),
  })
}
