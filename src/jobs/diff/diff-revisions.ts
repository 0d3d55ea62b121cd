// Each revision takes the usual road into a scratch lake, with its values as they are written.

import { basename, dirname, join, resolve } from 'node:path'
import { rawFileAt, walkRaw } from '../../archive/index.js'
import { type DeltaOptions, Work } from '../../lake/delta/index.js'
import { datasetDir, datasetSelectSql, openDataset } from '../../lake/index.js'
import { compareText } from '../../platform/files/index.js'
import { errorOf, fromFailure, type Message, msg, sumOf, warned } from '../../platform/index.js'
import { storedTypeOf } from '../../tables/index.js'
import { existingFile, type IngestOptions, ingest, loadSettings, TABLE_COLUMN } from '../ingest/index.js'
import { compareTables, type Side } from './compare-tables.js'
import { compareTitles } from './compare-titles.js'
import type { DiffReport, TableDiff } from './report.js'

export interface DiffOptions extends DeltaOptions, Pick<IngestOptions, 'read'> {
  /** The earlier revision. Default: the one before in the same folder. */
  readonly against?: string
  /** The columns that tell rows apart. With them, changed values are found. */
  readonly key?: readonly string[]
  /** Examples of each kind. Default 10. */
  readonly limit?: number
}

const NO_TABLE: Side = { sql: '', columns: new Map(), rows: 0, titles: [] }

function previousOf(path: string): string {
  const { key, version } = rawFileAt(path)
  const [folder] = walkRaw(dirname(path))
  const earlier = folder?.files.filter((file) => file.key === key && file.version < version) ?? []
  const previous = earlier.sort((a, b) => compareText(a.version, b.version)).at(-1)
  if (previous) return previous.path
  throw errorOf('not-found', 'diff.no-earlier-revision', { folder: dirname(path), file: basename(path) })
}

async function tablesOf(
  path: string,
  lakeDir: string,
  options: DiffOptions,
  warnings: Message[],
): Promise<Map<string, Side>> {
  const { datasets } = await ingest([path], {
    // Otherwise a change in a total or a note would not show.
    read: options.read?.long ? options.read : { ...options.read, asWritten: true },
    lakeDir,
    to: 'diff/t',
    convert: [],
    keepsRepeats: true,
  })
  return new Map(
    datasets.map(({ datasetId, schema, titles, outcomes }) => {
      const converted = outcomes.flatMap((outcome) => {
        if (outcome.kind === 'failed') throw fromFailure(outcome.error)
        return outcome.kind === 'converted' ? outcome : []
      })
      const failed = sumOf(
        converted.flatMap(({ failedValues }) => Object.values(failedValues)),
        Number,
      )
      warnings.push(...converted.flatMap((outcome) => outcome.warnings))
      if (failed > 0) warnings.push(msg('diff.failed-values', { file: basename(path), count: failed }))
      const dir = datasetDir(lakeDir, 'diff', datasetId)
      const side = {
        sql: datasetSelectSql(openDataset(dir), ['_title']),
        titles,
        hasTables: loadSettings(dir)?.table_column,
        columns: new Map(schema.columns.map((column) => [column.name, storedTypeOf(column)])),
        rows: sumOf(converted, ({ rows }) => rows.written),
      }
      return [datasetId.slice('t-'.length), side]
    }),
  )
}

/** A figure that moves to another sheet has changed, unless every sheet or member has a new name. */
async function withTableColumn(work: Work, before: Side, after: Side): Promise<{ before: Side; after: Side }> {
  const [earlier, later] = [before, after].map(({ sql }) => `SELECT ${TABLE_COLUMN} FROM (${sql})`)
  if (!before.hasTables || !after.hasTables || (await work.count(`${earlier} INTERSECT ${later}`)) === 0)
    return { before, after }
  const extended = (side: Side): Side => ({ ...side, columns: new Map([[TABLE_COLUMN, 'text'], ...side.columns]) })
  return { before: extended(before), after: extended(after) }
}

const hasChanges = (table: TableDiff): boolean =>
  table.added + table.removed + table.changed > 0 ||
  [table.titlesChanged, table.columnsAdded, table.columnsRemoved, table.columnsRetyped].some(({ length }) => length > 0)

/** What changed from an earlier revision of a file to this one. The order of rows and columns does not count. */
export async function diffRevisions(path: string, options: DiffOptions = {}): Promise<DiffReport> {
  if (options.limit !== undefined && !(Number.isSafeInteger(options.limit) && options.limit >= 0))
    throw errorOf('usage', 'diff.bad-limit')
  const after = resolve(existingFile(path))
  const before = resolve(existingFile(options.against ?? previousOf(after)))
  return Work.during(options, async (work) => {
    const [warnings, tables]: [Message[], TableDiff[]] = [[], []]
    const earlier = await tablesOf(before, join(work.scratchDir, 'before'), options, warnings)
    const later = await tablesOf(after, join(work.scratchDir, 'after'), options, warnings)
    for (const name of new Set([...earlier.keys(), ...later.keys()])) {
      const sides = await withTableColumn(work, earlier.get(name) ?? NO_TABLE, later.get(name) ?? NO_TABLE)
      const titlesChanged = await compareTitles(work, sides.before, sides.after)
      tables.push({ ...(await compareTables(work, { name, ...sides }, options)), titlesChanged })
    }
    return { before, after, differs: tables.some(hasChanges), tables, ...warned(warnings) }
  })
}
