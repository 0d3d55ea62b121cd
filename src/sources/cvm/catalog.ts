import type { Catalog, ListingContext, RemoteFile } from '../../archive/fetch/catalog.js'
import { dueAfter, monthsFrom, monthToken, twoDigits, yearsFrom } from '../calendar.js'
import { catalogOf } from '../offers.js'
import { DAILY_REPORTS, DATASETS, type Dataset, type Series } from './datasets.js'

const ROOT = 'https://dados.cvm.gov.br/dados'
const [FIRST_HISTORIC_YEAR, LAST_HISTORIC_YEAR] = [2000, 2020]

function filesOf(id: string, series: Series, context: ListingContext): RemoteFile[] {
  const { folder, slug, extension, period, from = '', to } = series
  const fileOf = (remote: string, local: string, within = ''): RemoteFile => ({
    url: `${ROOT}/${folder}/DADOS/${within}${slug}${remote}.${extension}`,
    ...{ folder: id, base: slug + local, extension },
  })
  // The filings about a year are made during the next.
  const yearly = (year: number, within = ''): RemoteFile => ({
    ...fileOf(`_${year}`, `_${year}`, within),
    slice: { year },
    dueBy: dueAfter({ year }, 6),
  })
  if (!period) return [fileOf('', '')]
  if (period === 'year') return yearsFrom(Number(from), context, to).map((year) => yearly(year))
  const historic =
    id === DAILY_REPORTS
      ? (context.years ?? []).filter((year) => year >= FIRST_HISTORIC_YEAR && year <= LAST_HISTORIC_YEAR)
      : []
  return [
    ...historic.map((year) => yearly(year, 'HIST/')),
    ...monthsFrom(from, context).map((slice) => ({
      ...fileOf(`_${slice.year}${twoDigits(slice.month)}`, `_${monthToken(slice)}`),
      ...{ slice, dueBy: dueAfter(slice, 3) },
    })),
  ]
}

const coverageOf = ({ series: [first] }: Dataset): string =>
  first?.period ? `${first.from} on, ${first.period}ly` : 'snapshot'

export const catalog: Catalog = {
  access: { asBrowser: true, pauseMs: 100 },
  ...catalogOf(
    DATASETS.map((dataset) => ({
      id: dataset.id,
      description: dataset.description,
      coverage: coverageOf(dataset),
      list: (context) => dataset.series.flatMap((series) => filesOf(dataset.id, series, context)),
    })),
  ),
}
