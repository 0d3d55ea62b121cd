import type { Catalog } from '../archive/fetch/catalog.js'
import type { SyncOptions, SyncReport } from '../archive/fetch/sync/report.js'
import { LagoaError } from '../platform/errors.js'
import { suggestName } from '../platform/suggest.js'
import { listSources, loadCatalog } from './registry.js'

/** Throws unless the source exists and has one. */
export async function catalogOfSource(sourceId: string): Promise<Catalog> {
  const catalog = await loadCatalog(sourceId)
  if (catalog) return catalog
  const known = listSources().map(({ id }) => id)
  if (known.includes(sourceId))
    throw new LagoaError(`${sourceId} only converts, and has nothing to download.`, { code: 'usage' })
  throw new LagoaError(`There is no source named ${sourceId}.`, { code: 'usage', hint: suggestName(sourceId, known) })
}

/** Brings a source's raw folder up to date with its publisher. A file that fails is part of the report, and stops no other. */
export async function syncSource(sourceId: string, options: SyncOptions): Promise<SyncReport> {
  const [catalog, { syncCatalog }] = await Promise.all([
    catalogOfSource(sourceId),
    import('../archive/fetch/sync/sync.js'),
  ])
  return syncCatalog(sourceId, catalog, options)
}
