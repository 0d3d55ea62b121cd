import { randomUUID } from 'node:crypto'
import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import {
  allRows,
  columnsOf,
  EXPORT_FORMATS,
  type ExportCounts,
  type ExportFormat,
  type FirstRows,
  firstRows,
  indicatorSql,
  isNumeric,
  keptSql,
  type QueryColumn,
  ResultExport,
  subjectOf,
  subjectsOf,
  tablesOf,
} from '../../answers/index.js'
import { moveOwn, removeOwn, stagingName } from '../../platform/files/index.js'
import {
  ANY_TEXT,
  choice,
  errorOf,
  inVoice,
  type Message,
  mapping,
  matching,
  msg,
  secondsSince,
  succeeds,
  TEXT,
} from '../../platform/index.js'
import { job, type Place } from '../protocol.js'

const KEPT = '.kept'
const MOST_KEPT = 8
const ID = matching(/^[\da-f-]{36}$/, msg('web.an-id'))

export interface ShownResult extends Omit<FirstRows, 'isKept'> {
  readonly columns: readonly (QueryColumn & { readonly isNumeric: boolean })[]
  /** Names the server's copy of the whole result. */
  readonly kept?: string
  readonly seconds: number
  /** Such as that the lake has only part of a month. */
  readonly notices: readonly Message[]
}

export interface Completable {
  readonly name: string
  readonly columns: readonly string[]
}

function dropOldCopies(exportDir: string): void {
  const paths = readdirSync(exportDir).flatMap((name) => (name.endsWith(KEPT) ? join(exportDir, name) : []))
  const timeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0
  // On Windows, one that is being exported stays.
  for (const path of paths.sort((a, b) => timeOf(b) - timeOf(a)).slice(MOST_KEPT)) succeeds(() => removeOwn(path))
}

/** Writes a query's rows where the browser can fetch them. */
export async function exported(
  sql: string,
  format: ExportFormat,
  { lakeDir, exportDir }: Place,
  isOurs: boolean,
): Promise<ExportCounts & { file: string }> {
  const [staged, file] = [join(exportDir, stagingName('')), `${randomUUID()}.${format.replace('-br', '')}`]
  const result = new ResultExport(sql, { lakeDir, readOnly: !isOurs, formulaGuard: true })
  try {
    await result.write(format, staged)
    moveOwn(staged, join(exportDir, file))
  } finally {
    removeOwn(staged)
  }
  return { file, ...result.counts }
}

export const QUERY_JOBS = {
  /** For completion, so a table that cannot be read just has no columns. */
  views: job({
    args: mapping({}),
    async run(_, { lakeDir }) {
      const { subjects, indicators } = await subjectsOf(lakeDir)
      const views: Completable[] = []
      for (const { name } of subjects.filter(({ kind }) => kind !== 'dataset')) {
        const subject = await subjectOf(name, { lakeDir }).catch(() => undefined)
        views.push({ name, columns: [...(subject?.columns.keys() ?? [])] })
      }
      for (const table of tablesOf(lakeDir))
        views.push({ name: table.view, columns: (await columnsOf(table).catch(() => [])).map(({ name }) => name) })
      const reserved = await allRows(
        "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'",
        {},
      )
      return { views, indicators, reserved: reserved.map(String) }
    },
  }),

  'indicator-sql': job({
    args: mapping({ name: TEXT }),
    run: ({ name }, { lakeDir }) => indicatorSql(name, { lakeDir, by: ['uf', 'ano'] }),
  }),

  query: job({
    args: mapping({ sql: ANY_TEXT }),
    async run({ sql }, { lakeDir, exportDir }): Promise<ShownResult> {
      const [start, id, notices] = [performance.now(), randomUUID(), [] as Message[]]
      dropOldCopies(exportDir)
      const { isKept, columns, ...rows } = await firstRows(sql, join(exportDir, id + KEPT), {
        ...{ lakeDir, readOnly: true },
        onNotice: (notice) => notices.push(notice),
      })
      return {
        ...{ ...rows, notices, kept: isKept ? id : undefined, seconds: secondsSince(start) },
        columns: columns.map((column) => ({ ...column, isNumeric: isNumeric(column) })),
      }
    },
    told: (data, voice) => ({ ...data, ...inVoice({ notices: data.notices, source: data.source }, voice) }),
  }),

  /** A result that was not kept is one that the query gives whole. */
  export: job({
    args: mapping({
      ...{ sql: ANY_TEXT, format: choice(EXPORT_FORMATS) },
      kept: v.optional(mapping({ id: ID, names: v.array(ANY_TEXT) })),
    }),
    isHeavy: true,
    run({ sql, format, kept }, place) {
      if (!kept) return exported(sql, format, place, false)
      const path = join(place.exportDir, kept.id + KEPT)
      if (!existsSync(path)) throw errorOf('not-found', 'web.result-gone')
      return exported(keptSql(path, kept.names), format, place, true)
    },
  }),
}
