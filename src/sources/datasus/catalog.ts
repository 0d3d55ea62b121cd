import type { Catalog } from '../../archive/fetch/catalog.js'
import { catalogOf, type Offer } from '../offers.js'
import { CONVERSIONS, MAPS, SERIES, type Series, TERRITORY } from './datasets.js'
import { COLLECTIONS, type Collection, listCollection } from './documents.js'
import { listSeries } from './remote-series.js'
import { listConversions, listMaps, listTerritory } from './remote-territory.js'

/** `sih` stands for all of `sih-*`. */
const SYSTEM = /^(base-populacional-ibge|[a-z]+)-/

function offerOfSeries(series: Series): Offer {
  const system = SYSTEM.exec(series.id)?.[1]
  return {
    id: series.id,
    description: series.description,
    coverage: `${series.span}, ${series.period}ly${series.scope === 'state' ? ' by state' : ''}`,
    aliases: system ? [system] : [],
    list: (context) => listSeries(series, context),
  }
}

function offerOfCollection(collection: Collection): Offer {
  const { system, kind } = collection
  return {
    id: `${system}-${kind}`,
    description: `${kind === 'auxiliar' ? 'Auxiliary tables' : 'Documentation'} of ${system}, archived only`,
    coverage: 'snapshot',
    aliases: [kind],
    onRequest: true,
    list: (context) => listCollection(collection, context),
  }
}

export const catalog: Catalog = {
  access: { connections: 2, stallSeconds: 90 },
  ...catalogOf([
    ...SERIES.map(offerOfSeries),
    { id: TERRITORY, description: 'Municipalities and health regions', coverage: '2023 on', list: listTerritory },
    { id: MAPS, description: 'Maps for TabWin, archived only', coverage: 'some years, by state', list: listMaps },
    {
      id: CONVERSIONS,
      description: 'Conversion files for TabWin, archived only',
      coverage: 'snapshot, by state',
      list: listConversions,
    },
    ...COLLECTIONS.map(offerOfCollection),
  ]),
}
