// Finds files that repeat each other's rows: a year beside its months, an export that grows, or periods that overlap.

import { currentRun, groupBy, LagoaError, msg, sumOf } from '../../platform/index.js'
import { quoteIdentifier, SqlSession } from '../../tables/index.js'
import { type FileRows, mayShareRows } from './file-rows.js'

export interface Repeat {
  readonly file: FileRows
  readonly other: FileRows
  /** An estimate, unless `isExact`. */
  readonly rows: number
  readonly isExact: boolean
  /** The file spans the other and has most of its rows, and so could take its place. */
  readonly covers: boolean
}

type Pair = readonly [other: FileRows, file: FileRows]

/** Tables of the same places or products share some rows by chance, and an export corrects a few of the last one's. */
const REPEATED_SHARE = 0.8
/** A corrected date may fall outside the next export's period. */
const WHOLE_SHARE = 0.99
/** Unless the rows have a date. */
const FEWEST_REPEATED = 3
/** Rows are sampled by their hash, so every file keeps the same ones. */
const SAMPLE_ROWS = 500_000
/** The likeliest pairs come first. */
const MOST_MISSES = 8
const MEMORY_BYTES = 200e6
const PERIOD_NAME = /^(ano|mes|data|dt|competencia|periodo|exercicio|dia|year|month|day|date)(_|$)/

const kindOf = (type: string): string =>
  /^(date|timestamp)/.test(type) ? 'TIMESTAMP' : /^(int|dec|float|double)/.test(type) ? 'DOUBLE' : type

/** SQL for the columns that have values of one kind in all the files. Types widen as files arrive. */
function sharedColumns(files: readonly FileRows[]): { sql: string; isPeriod: boolean }[] {
  return [...(files[0]?.columns ?? [])].flatMap(([name, { type }]) => {
    const types = files.map(({ columns }) => columns.get(name)?.type ?? '')
    if (types.some((each) => kindOf(each) !== kindOf(type))) return []
    const sql = types.every((each) => each === type)
      ? quoteIdentifier(name)
      : `${quoteIdentifier(name)}::${kindOf(type)}`
    return { sql, isPeriod: kindOf(type) === 'TIMESTAMP' || PERIOD_NAME.test(name) }
  })
}

/** Fills the table `sampled`, with one row in `every`. */
async function sample(session: SqlSession, files: readonly FileRows[]): Promise<{ every: number; periods: string[] }> {
  const columns = sharedColumns(files)
  const periods = columns.filter(({ isPeriod }) => isPeriod).map(({ sql }, at) => [`period_${at}`, sql] as const)
  const every = Math.ceil(sumOf(files, ({ rows }) => rows) / SAMPLE_ROWS)
  const values = [`hash(${columns.map(({ sql }) => sql).join() || 'NULL'}) AS content`]
  values.push(...periods.map(([name, sql]) => `${sql} AS ${name}`))
  for (const [at, file] of files.entries()) {
    await session.connection.run(`${at === 0 ? 'CREATE OR REPLACE TABLE sampled AS' : 'INSERT INTO sampled'}
      SELECT *, count(*) AS times FROM (SELECT ${at} AS file, ${values} FROM (${file.sql()}))
      WHERE content % ${every} = 0 GROUP BY ALL`)
  }
  return { every, periods: periods.map(([name]) => name) }
}

async function numbers(session: SqlSession, sql: string): Promise<number[][]> {
  return (await session.connection.runAndReadAll(sql)).getRows().map((row) => row.map(Number))
}

/** One reading of each file, where there are too many pairs to compare them all. */
async function likeliest(session: SqlSession, files: readonly FileRows[]): Promise<Pair[]> {
  await sample(session, files)
  const counts = await numbers(
    session,
    `SELECT other, file, count(*) FROM (
       SELECT file, lag(file) OVER (PARTITION BY content, times ORDER BY file) AS other FROM sampled)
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
 * Only the period that both files span counts. So does only a row that both have equally often, since any two files
 * of a few coded columns have the same rows, in other numbers.
 */
async function compare(session: SqlSession, [other, file]: Pair): Promise<Repeat | undefined> {
  const { every, periods } = await sample(session, [other, file])
  const bound = (which: string, name: string): string =>
    `FROM (SELECT ${which}(${name}) AS x FROM sampled GROUP BY file)`
  const within = periods.map(
    (name) =>
      `coalesce(${name} BETWEEN (SELECT max(x) ${bound('min', name)}) AND (SELECT min(x) ${bound('max', name)}), true)`,
  )
  const [[allOfOther = 0, distinct = 0, shared = 0, ofOther = 0, ofFile = 0] = []] = await numbers(
    session,
    `SELECT (SELECT sum(times) FROM sampled WHERE file = 0), count(*) FILTER (a = b), sum(a) FILTER (a = b), sum(a), sum(b) FROM (
       SELECT sum(times) FILTER (file = 0) AS a, sum(times) FILTER (file = 1) AS b
       FROM sampled WHERE ${within.join(' AND ') || true} GROUP BY content)`,
  )
  if (distinct < (periods.length > 0 ? 1 : FEWEST_REPEATED) || shared < REPEATED_SHARE * Math.min(ofOther, ofFile))
    return undefined
  const rows = Math.min(shared * every, other.rows, file.rows)
  const covers = ofOther >= WHOLE_SHARE * allOfOther && shared >= REPEATED_SHARE * ofOther
  return { file, other, rows, isExact: every === 1, covers }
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
  if (pairs.length === 0) return
  const session = await SqlSession.open({ memory: MEMORY_BYTES, threads: Math.min(2, currentRun().threads ?? 2) })
  try {
    await session.connection.run("SET GLOBAL enable_external_file_cache = false; SET GLOBAL TimeZone = 'UTC'")
    let misses = 0
    const suspects = files.filter((file) => involved.has(file))
    for (const pair of pairs.length > MOST_MISSES ? await likeliest(session, suspects) : pairs) {
      const repeat = await compare(session, pair)
      if (repeat) yield repeat
      else if (++misses === MOST_MISSES) return
    }
  } finally {
    session.close()
  }
}

export function refusalOfRepeat({ file, other, rows, isExact }: Repeat, mayReplace: boolean): LagoaError {
  const message = msg('ingest.repeated-rows', { file: file.name, other: other.name, rows, isExact })
  const hint = mayReplace ? msg('ingest.repeats-or-replace', { other: other.name }) : msg('ingest.repeats-or-not')
  return new LagoaError(message, { code: mayReplace ? 'same-name' : 'repeated-rows', hint })
}
