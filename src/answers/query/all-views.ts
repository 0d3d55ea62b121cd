// Every view of a lake as SQL that stands alone, for other programs.

import { basename } from 'node:path'
import { type DatasetLocation, datasetsOfLake, duckdbViewSql, hasOpenCommit, soleDataset } from '../../lake/index.js'
import { removeOwn, writeOutputFile } from '../../platform/files/index.js'
import { describeError, errorOf, LagoaError, type Message, msg } from '../../platform/index.js'
import { quoteLiteral, SqlSession } from '../../tables/index.js'
import { shelfOf } from '../tables/subject.js'
import { CREATE_SCHEMA, createViewSql } from '../views/ready-views.js'
import { deltaOverviews } from './delta-overview.js'
import { viewCatalog } from './view-catalog.js'

export interface StandingView {
  readonly name: string
  readonly sql: string
  /** What a reader of its SQL should know. */
  readonly remark?: Message
}

export interface AllViews {
  readonly views: readonly (StandingView & Omit<DatasetLocation, 'dir'>)[]
  readonly readyViews: readonly StandingView[]
  readonly problems: readonly Message[]
}

const leftOut = (name: string, error: unknown): Message =>
  msg('report.view-left-out', { name, cause: describeError(error) })

/** Their eras and their latest month are those of today's lake. */
async function readyViewsOf(lakeDir: string, problems: Message[]): Promise<StandingView[]> {
  const shelf = await shelfOf(lakeDir)
  const views = [...shelf.declared.views.values()].flatMap((view) => {
    const name = `br.${view.name}`
    try {
      if (shelf.partsOf(view).length === 0) return []
      const sql = `${CREATE_SCHEMA} ${createViewSql(view, shelf.assemble(view)).replaceAll('\n', ' ')}`
      return [{ name, sql, isOwn: !view.parts[0]?.dataset }]
    } catch (error) {
      problems.push(leftOut(name, error))
      return []
    }
  })
  return views.every(({ isOwn }) => isOwn) ? [] : views.map(({ name, sql }) => ({ name, sql }))
}

/** With `dirs`, only the views of those tables. */
export async function allViews(lakeDir: string, dirs?: ReadonlySet<string>): Promise<AllViews> {
  const [views, problems]: [AllViews['views'][number][], Message[]] = [[], []]
  const catalog = [...viewCatalog(lakeDir, datasetsOfLake(lakeDir))].filter(([, some]) =>
    some.some(({ dir }) => dirs?.has(dir) ?? true),
  )
  const tables = await deltaOverviews(catalog.flatMap(([, some]) => some.filter(({ delta }) => delta)))
  for (const [name, targets] of catalog) {
    try {
      const { sourceId, datasetId, dir } = soleDataset(name, targets)
      const table = tables.find((each) => each.dir === dir)
      if (table?.sql === null) throw new LagoaError(table.problemMessages[0] as Message, { code: 'invalid-lake' })
      const unfinished = hasOpenCommit(dir) ? msg('report.view-unfinished') : undefined
      const remark = table ? msg('report.view-of-delta', { version: String(table.version) }) : unfinished
      views.push({ name, sourceId, datasetId, remark, sql: table?.sql ?? duckdbViewSql(dir, { name }) })
    } catch (error) {
      problems.push(leftOut(name, error))
    }
  }
  return { views, readyViews: dirs ? [] : await readyViewsOf(lakeDir, problems), problems }
}

/** The database holds no rows. One that has been changed since Lagoa wrote it is not written over. */
export async function writeViewsDatabase(
  lakeDir: string,
  path: string,
  { dirs, force }: { readonly dirs?: ReadonlySet<string>; readonly force?: boolean } = {},
): Promise<{ views: number; problems: Message[] }> {
  // DuckDB names a database after its file.
  if (/^br(\.|$)/i.test(basename(path))) throw errorOf('usage', 'query.database-called-br')
  const found = await allViews(lakeDir, dirs)
  const [views, problems] = [[...found.views, ...found.readyViews], [...found.problems]]
  const write = async (staged: string): Promise<void> => {
    // DuckDB takes an empty file for a damaged database.
    removeOwn(staged)
    const session = await SqlSession.open()
    try {
      await session.connection.run(`ATTACH ${quoteLiteral(staged)} AS lagoa (TYPE duckdb); USE lagoa`)
      for (const { name, sql } of views)
        await session.connection.run(sql).catch((error) => problems.push(leftOut(name, error)))
      await session.connection.run('USE memory; DETACH lagoa')
    } finally {
      session.close()
    }
  }
  await writeOutputFile(path, write, { force })
  return { views: views.length - (problems.length - found.problems.length), problems }
}
