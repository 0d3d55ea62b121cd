// References for whatever a dataset, a view, an indicator or a query reads, from the footers of its Parquets.

import { basename, dirname, posix } from 'node:path'
import { lakeRoot, partitionIn, provenanceOf, StandardKey } from '../../lake/index.js'
import { errorOf, groupBy, inRun, localPath, render } from '../../platform/index.js'
import { BUILT_IN, declaredDataset, listSources } from '../../sources/index.js'
import { readFooter } from '../../tables/index.js'
import { indicatorSql } from '../indicators/indicator.js'
import type { IndicatorOptions } from '../indicators/plan.js'
import { reachOf } from '../query/query-reach.js'
import { type QueryOptions, QuerySession } from '../query/query-session.js'
import type { OpenedView } from '../query/view-catalog.js'
import { accepted } from '../tables/filters.js'
import { requestOf } from '../tables/request.js'
import { shelfOf, subjectOf, viewNameIn } from '../tables/subject.js'
import { tableSql } from '../tables/table-sql.js'
import { periodOf } from '../views/stored.js'
import { abnt, bibtex, type Cited, type CitedFile, isGenerated } from './references.js'

export interface CiteOptions extends Pick<QueryOptions, 'lakeDir' | 'signal'>, Pick<IndicatorOptions, 'by' | 'where'> {}

export interface Citation {
  readonly references: readonly (Cited & { readonly abnt: string; readonly bibtex: string })[]
  /** The raw files, from which `lake select --from-pin` makes the same view again. */
  readonly pin: readonly { readonly path: string; readonly sha256: string }[]
}

/** Where `sync` keeps it. A pin finds a file that lies elsewhere by its digest. */
function archivePath(sourceId: string, publishedId: string, parquet: string, file: string): string {
  const { year, month } = periodOf(parquet)
  const period = `${year || ''}${month ? String(month).padStart(2, '0') : ''}`
  const folder = publishedId.replace(/^(.+)-auxiliar$/, '_auxiliar/$1')
  // These sources have a folder for each period, or need the month from one.
  const isDated = ['datasus', 'inmet'].includes(sourceId) || (sourceId === 'rfb-cnpj' && !/\d{4}-\d\d/.test(file))
  return [sourceId, folder, isDated ? period : sourceId === 'pdet' ? year : '', file].filter(Boolean).join('/')
}

async function citedIn(dir: string, views: readonly OpenedView[]): Promise<Cited> {
  const [sourceId, datasetId] = [basename(dirname(dir)), basename(dir)]
  const declared = await declaredDataset(sourceId, datasetId)
  const parquets = new Map(views.flatMap((view) => [...(view.parquets ?? [])]))
  const files = new Map<string, CitedFile>()
  for (const [parquet, location] of parquets) {
    const footer = readFooter(location)
    const { kind, origins } = provenanceOf(footer)
    for (const { file, key, sha256, url, fetchedAt, member } of origins) {
      const path =
        kind === 'raw' && file ? archivePath(sourceId, declared?.publishedId ?? datasetId, parquet, file) : undefined
      const accessedAt = fetchedAt ?? member?.converted_at ?? footer.keyValues.get(StandardKey.convertedAt)
      files.set(`${file ?? key} ${sha256}`, { file: file ?? key, sha256, url, accessedAt, path })
    }
  }
  const { publisher, site } = BUILT_IN.get(sourceId) ?? {}
  const isDemo = [...files.values()].some(isGenerated)
  const title = declared ? render(declared.description, { language: 'pt', option: String }) : datasetId
  const plugin = listSources().find(({ id }) => id === sourceId)
  return {
    dataset: `${sourceId}/${datasetId}`,
    publisher: isDemo ? undefined : (publisher ?? plugin?.description),
    title: isDemo ? `${title} (dados gerados pelo Lagoa, para demonstração)` : title,
    url: isDemo ? undefined : site,
    years: [...new Set(Array.from(parquets.keys(), (path) => periodOf(path).year))].filter(Boolean).sort(),
    files: [...files.values()].sort((a, b) => (a.file < b.file ? -1 : 1)),
  }
}

/** The query, and which files of a dataset its filters let through. */
async function readingOf(
  target: string,
  options: CiteOptions & { readonly lakeDir: string },
): Promise<{ sql: string; isRead?: (view: OpenedView, parquet: string) => boolean }> {
  if (/\s/.test(target.trim())) return { sql: target }
  const { indicators } = (await shelfOf(options.lakeDir, viewNameIn(target))).declared
  if (indicators.has(target)) return { sql: await indicatorSql(target, options) }
  const request = await requestOf(await subjectOf(target, options), { ...options, rows: options.by })
  const { subject, filters, bundles } = request
  // A view by itself is cited with all that its columns come from.
  const whole = `SELECT * FROM ${subject.sql} WHERE ${['true', ...filters.map((each) => each.sql)].join(' AND ')}`
  const sql = subject.view && request.rows.length === 0 ? whole : tableSql(request, true)
  return {
    sql: bundles ? `SELECT 1 FROM (${sql}), ${bundles}` : sql,
    isRead: ({ dir }, parquet) =>
      dir !== subject.table?.dir ||
      Object.entries(partitionIn(posix.dirname(parquet))).every(([key, value]) => accepted(filters, key, value ?? '')),
  }
}

async function citation(target: string, options: CiteOptions): Promise<Citation> {
  const lakeDir = localPath(options.lakeDir ?? lakeRoot())
  const { sql, isRead = () => true } = await readingOf(target, { ...options, lakeDir })
  const { tables } = await reachOf(sql)
  // Only one query that reads: nothing of a script is run.
  const query = await QuerySession.open(sql, { lakeDir, readOnly: true, isExact: sql !== target })
  try {
    await query.run(() => query.connection.prepare(query.lastStatement))
    const read = groupBy(
      query.views
        .filter(({ name, isIdle }) => !isIdle && (tables?.includes(name) ?? true))
        .map((view) => ({
          ...view,
          parquets: new Map([...(view.parquets ?? [])].filter(([parquet]) => isRead(view, parquet))),
        })),
      ({ dir }) => dir,
    )
    if (read.size === 0) throw errorOf('usage', 'cite.nothing-read')
    const cited = await Promise.all(Array.from(read, ([dir, views]) => citedIn(dir, views)))
    query.checkSteady()
    const pinned = new Map(
      cited.flatMap(({ files }) =>
        files.flatMap(({ path, sha256 }) => (path && sha256 ? [[path, sha256] as const] : [])),
      ),
    )
    return {
      references: cited.map((each) => ({ ...each, abnt: abnt(each), bibtex: bibtex(each) })),
      pin: [...pinned].sort(([a], [b]) => (a < b ? -1 : 1)).map(([path, sha256]) => ({ path, sha256 })),
    }
  } finally {
    query.close()
  }
}

/** `target` is the name of a dataset, a view or an indicator, or else a query. */
export const cite = (target: string, options: CiteOptions = {}): Promise<Citation> =>
  inRun(options, () => citation(target, options))
