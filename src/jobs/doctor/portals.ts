// Whether the publishers still answer as their catalogues expect.

import type { NetworkOptions } from '../../archive/index.js'
import { inParallel, msg } from '../../platform/index.js'
import { BUILT_IN, catalogOfSource } from '../../sources/index.js'
import { type Check, check } from './check.js'

/** Every dataset of the named sources. With none named, the first of each. */
export async function checkPortals(
  named: readonly string[],
  network: NetworkOptions,
  onCheck: (name: string) => void,
): Promise<Check[]> {
  const { tryDataset } = await import('../../archive/fetch/sync/look.js')
  const ids = named.length > 0 ? named : [...BUILT_IN.keys()]
  const sources = await Promise.all(
    ids.map(async (id) => ({ id, catalog: await catalogOfSource(id), checks: [] as Check[] })),
  )
  const options = { ...network, attempts: network.attempts ?? 2, stallSeconds: network.stallSeconds ?? 30 }
  await inParallel(sources, 4, async ({ id, catalog, checks }) => {
    for (const dataset of catalog.datasets.slice(0, named.length > 0 ? undefined : 1)) {
      onCheck(`${id}/${dataset.id}`)
      checks.push(
        await check(`${id}/${dataset.id}`, async () =>
          msg('doctor.portal', await tryDataset(catalog, dataset.id, options)),
        ),
      )
    }
  })
  return sources.flatMap(({ checks }) => checks)
}
