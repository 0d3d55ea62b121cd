import type { Catalog, SyncOptions, SyncReport } from '../archive/index.js'
import { errorOf, inRun, suggest } from '../platform/index.js'
import { listSources, loadCatalog } from './registry.js'

/** Throws unless the source exists and has one. */
export async function catalogOfSource(sourceId: string): Promise<Catalog> {
  const catalog = await loadCatalog(sourceId)
  if (catalog) return catalog
  const known = listSources().map(({ id }) => id)
  if (known.includes(sourceId)) throw errorOf('usage', 'source.only-converts', { sourceId })
  throw errorOf('usage', 'source.unknown', { sourceId }, suggest(sourceId, known))
}

/** Brings a source's raw folder up to date with its publisher. A file that fails is part of the report, and stops no other. */
export async function syncSource(sourceId: string, options: SyncOptions): Promise<SyncReport> {
  const [catalog, { syncCatalog }] = await Promise.all([
    catalogOfSource(sourceId),
    import('../archive/fetch/sync/sync.js'),
  ])
  return inRun(options, () => syncCatalog(sourceId, catalog, options))
}
