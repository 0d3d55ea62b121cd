// Questions to a publisher that leave the archive alone.

import { join } from 'node:path'
import { withScratch } from '../../../platform/files/index.js'
import { errorOf, fromFailure } from '../../../platform/index.js'
import type { Slice } from '../../raw/published.js'
import type { Catalog, RemoteFile, Selection } from '../catalog.js'
import type { Transport } from '../transport.js'
import type { NetworkOptions } from './report.js'
import { listDataset, transportFor } from './sync.js'

type Asking = NetworkOptions & Pick<Selection, 'years'> & Partial<Pick<Selection, 'options'>>

/** Enough for a download to have judged its first bytes. */
const TRIED_BYTES = 64 << 10
const ENOUGH = errorOf('interrupted', 'run.interrupted')

const isDue = ({ dueBy }: RemoteFile): boolean => dueBy === undefined || (dueBy !== 'never' && dueBy <= new Date())

async function withListing<Result>(
  catalog: Catalog,
  datasetId: string,
  { years, options = {}, ...network }: Asking,
  use: (files: readonly RemoteFile[], transport: Transport) => Result | Promise<Result>,
): Promise<Result> {
  const transport = transportFor(catalog, network)
  try {
    const context = { years, options, portal: transport.portal, now: new Date(), warn() {} }
    const { files, error } = await listDataset(catalog, datasetId, context)
    if (error && files.length === 0) throw fromFailure(error)
    return await use(files, transport)
  } finally {
    await transport.close()
  }
}

/** The periods and states of the files that a sync would fetch. It asks nothing of each file. */
export const listSlices = (
  catalog: Catalog,
  datasetId: string,
  options: Asking,
): Promise<(Slice & { isDue: boolean })[]> =>
  withListing(catalog, datasetId, options, (files) => files.map((file) => ({ ...file.slice, isDue: isDue(file) })))

/** Lists a dataset, and fetches the start of its latest file. It throws what a sync would report. */
export const tryDataset = (
  catalog: Catalog,
  datasetId: string,
  options: Asking,
): Promise<{ files: number; url: string }> =>
  withListing(catalog, datasetId, options, async (files, transport) => {
    const periodOf = ({ slice }: RemoteFile): number => 12 * (slice?.year ?? 0) + (slice?.month ?? 0)
    const byAge = files.toSorted((a, b) => Number(isDue(a)) - Number(isDue(b)) || periodOf(a) - periodOf(b))
    const file = byAge.at(-1) as RemoteFile
    await withScratch('.doctor', (dir) =>
      transport.download(file, join(dir, 'file'), (bytes) => {
        if (bytes >= TRIED_BYTES) throw ENOUGH
      }),
    ).catch((error: unknown) => (error === ENOUGH ? undefined : Promise.reject(error)))
    return { files: files.length, url: transport.shownAddress(file.url) }
  })
