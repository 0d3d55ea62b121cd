import { setImmediate } from 'node:timers/promises'
import * as v from 'valibot'
import {
  type Axes,
  columnsOf,
  coverageOf,
  deltaOverviews,
  describeTable,
  type LakeTable,
  originsOf,
  previewSql,
  searchCatalogue,
  snippetsOf,
  tableNamed,
  tablesOf,
} from '../../answers/index.js'
import { deltaHistory } from '../../lake/delta/index.js'
import { type DatasetOverview, firstRejects, lossesOf, overviewOf, rejectsDirOf } from '../../lake/index.js'
import { ANY_TEXT, checkStop, type Message, mapping, numeric, type Schema, TEXT } from '../../platform/index.js'
import { declaredDataset } from '../../sources/index.js'
import { type Job, type JobContext, job } from '../protocol.js'

const ORIGINS_PER_PAGE = 50
const PREVIEW_ROWS = 100
const REJECTS_OF_EACH_KIND = 20

export interface ListedTable extends LakeTable {
  readonly title?: Message
  readonly overview?: DatasetOverview
}

const onTable = <Result, More = unknown>(
  run: (table: LakeTable, args: More, context: JobContext<never>) => Promise<Result> | Result,
  fields: Record<string, Schema> = {},
): Job<More & { readonly name: string }, Result> => ({
  args: mapping({ name: TEXT, ...fields }) as Schema<More & { name: string }>,
  run: (args, context) => run(tableNamed(context.lakeDir, args.name), args, context),
})

export const LAKE_JOBS = {
  /** The names come at once, and the counts as the footers are read. */
  tables: job({
    args: mapping({}),
    async run(_, { lakeDir, report }: JobContext<readonly ListedTable[]>): Promise<readonly ListedTable[]> {
      const tables: ListedTable[] = tablesOf(lakeDir)
      for (const [at, table] of tables.entries()) {
        report(tables)
        await setImmediate()
        checkStop()
        const [delta] = await deltaOverviews(table.delta ? [table] : [])
        tables[at] = {
          ...table,
          title: (await declaredDataset(table.sourceId, table.datasetId))?.description,
          overview: delta ? Object.assign(delta, { sql: null }) : overviewOf(table),
        }
      }
      return tables
    },
  }),
  search: job({ args: mapping({ words: TEXT }), run: ({ words }, { lakeDir }) => searchCatalogue(words, { lakeDir }) }),
  describe: job({ args: mapping({ name: TEXT }), run: ({ name }, { lakeDir }) => describeTable(name, { lakeDir }) }),
  columns: onTable(columnsOf),
  'first-rows': onTable((table) => previewSql(table, PREVIEW_ROWS)),
  coverage: onTable((table, axes: Partial<Axes>, { lakeDir }) => coverageOf(table, axes, { lakeDir, readOnly: true }), {
    period: v.optional(ANY_TEXT),
    state: v.optional(ANY_TEXT),
  }),
  origins: onTable(
    ({ dir }, { filter = '', page = 0 }: { filter?: string; page?: number }) => {
      const wanted = filter.trim().toLowerCase()
      const all = originsOf(dir).filter(({ file, url, sha256 }) =>
        `${file} ${url} ${sha256}`.toLowerCase().includes(wanted),
      )
      const start = page * ORIGINS_PER_PAGE
      return { total: all.length, perPage: ORIGINS_PER_PAGE, origins: all.slice(start, start + ORIGINS_PER_PAGE) }
    },
    { filter: v.optional(ANY_TEXT), page: v.optional(numeric('integer', 0)) },
  ),
  rejects: onTable(async ({ dir, delta }) => ({
    ...(delta ? { files: [], problems: [], problemMessages: [] } : lossesOf(dir)),
    examples: await firstRejects(rejectsDirOf(dir), REJECTS_OF_EACH_KIND),
  })),
  snippets: onTable(snippetsOf),
  history: onTable(({ dir }) => deltaHistory(dir)),
}
