import type { Catalog, CatalogDataset, ListingContext, RemoteFile } from '../archive/fetch/catalog.js'
import { LagoaError } from '../platform/errors.js'

/** A dataset, and how to find its files. */
export interface Offer extends CatalogDataset {
  list(context: ListingContext): AsyncIterable<RemoteFile> | Iterable<RemoteFile> | Promise<Iterable<RemoteFile>>
}

export function catalogOf(offers: readonly Offer[]): Pick<Catalog, 'datasets' | 'list'> {
  return {
    datasets: offers.map(({ list, ...dataset }) => dataset),
    async *list(datasetId, context) {
      const offer = offers.find(({ id }) => id === datasetId)
      if (!offer) throw new LagoaError(`There is no dataset named ${datasetId}.`, { code: 'usage' })
      yield* await offer.list(context)
    },
  }
}
