import type { Catalog, ListingContext, RemoteFile } from '../../archive/fetch/catalog.js'

const FIRST_YEAR = 2000
/** A year's archive appears only when its first month has been released. */
const DAYS_OF_GRACE = 90

function* list(_: string, { now }: ListingContext): Generator<RemoteFile> {
  for (let year = FIRST_YEAR; year <= now.getUTCFullYear(); year++) {
    yield {
      url: `https://portal.inmet.gov.br/uploads/dadoshistoricos/${year}.zip`,
      folder: `bdmep/${year}`,
      base: `inmet-bdmep_${year}`,
      extension: 'zip',
      slice: { year },
      dueBy: new Date(Date.UTC(year, 0, 1 + DAYS_OF_GRACE)),
    }
  }
}

export const catalog: Catalog = {
  datasets: [
    { id: 'bdmep', description: 'Hourly readings of every automatic weather station', coverage: '2000 on, yearly' },
  ],
  // The host has long outages, during which a patient probe would take hours.
  access: { connections: 2, probeSeconds: 30 },
  list,
}
