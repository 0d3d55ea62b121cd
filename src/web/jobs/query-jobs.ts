import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import {
  columnsOf,
  EXPORT_FORMATS,
  isNumeric,
  type QueryBatch,
  type QueryColumn,
  queryLake,
  ResultExport,
  tablesOf,
} from '../../answers/index.js'
import { moveOwn, removeOwn, stagingName } from '../../platform/files/index.js'
import { ANY_TEXT, choice, inVoice, type Message, mapping } from '../../platform/index.js'
import { job } from '../protocol.js'

/** What a browser holds with ease. An export has no such limits. */
const [MOST_ROWS, MOST_CHARACTERS] = [10_000, 20e6]

export interface ShownResult {
  readonly columns: readonly (QueryColumn & { readonly isNumeric: boolean })[]
  readonly rows: QueryBatch['rows']
  readonly hasMore: boolean
  readonly seconds: number
  /** Such as that the lake has only part of a month. */
  readonly notices: readonly Message[]
}

export const QUERY_JOBS = {
  /** For completion, so a table that cannot be read just has no columns. */
  views: job({
    args: mapping({}),
    async run(_, { lakeDir }) {
      const views: { view: string; columns: string[] }[] = []
      for (const table of tablesOf(lakeDir))
        views.push({ view: table.view, columns: (await columnsOf(table).catch(() => [])).map(({ name }) => name) })
      return views
    },
  }),
  query: job({
    args: mapping({ sql: ANY_TEXT }),
    async run({ sql }, { lakeDir }): Promise<ShownResult> {
      const start = performance.now()
      const rows: QueryBatch['rows'][number][] = []
      let columns: ShownResult['columns'] = []
      let characters = 0
      const notices: Message[] = []
      const shown = (hasMore: boolean): ShownResult => ({
        columns,
        rows,
        hasMore,
        notices,
        seconds: (performance.now() - start) / 1000,
      })
      for await (const batch of queryLake(sql, {
        lakeDir,
        readOnly: true,
        onNotice: (notice) => notices.push(notice),
      })) {
        columns = batch.columns.map((column) => ({ ...column, isNumeric: isNumeric(column) }))
        for (const row of batch.rows) {
          characters += JSON.stringify(row).length
          if (rows.length === MOST_ROWS || characters > MOST_CHARACTERS) return shown(true)
          rows.push(row)
        }
      }
      return shown(false)
    },
    told: (data, voice) => ({ ...data, notices: inVoice(data.notices, voice) }),
  }),
  export: job({
    args: mapping({ sql: ANY_TEXT, format: choice(EXPORT_FORMATS) }),
    isHeavy: true,
    async run({ sql, format }, { lakeDir, exportDir }) {
      const [staged, file] = [join(exportDir, stagingName('')), `${randomUUID()}.${format.replace('-br', '')}`]
      const result = new ResultExport(sql, { lakeDir, readOnly: true, formulaGuard: true })
      try {
        await result.write(format, staged)
        moveOwn(staged, join(exportDir, file))
      } finally {
        removeOwn(staged)
      }
      return { file, ...result.counts }
    },
  }),
}
