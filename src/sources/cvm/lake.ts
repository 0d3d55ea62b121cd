import { posix } from 'node:path'
import { fileKey } from '../../archive/raw/names.js'
import type { RawFile } from '../../archive/raw/raw-file.js'
import type { Partition } from '../../lake/plan.js'
import type { Inventory, LakeConverter } from '../converter.js'
import type { Extent } from '../extents.js'
import { BY_MONTH, BY_YEAR, PERIOD, type Period, periodSpellings } from '../period.js'
import { slugOf } from '../slug.js'
import { type DatasetShape, type Label, otherKeys, Sorter } from '../sorter.js'
import { placeMembers, type Route, type Router } from '../table-router.js'
import { contractOf } from './contracts.js'
import { DAILY_REPORTS, DATASETS, type Series } from './datasets.js'
import { signsOf } from './signs.js'

interface FileLabel extends Label, Partial<Period> {
  readonly family: string
  readonly series: Series
  /** The name without its period, in lower case. It is longer than the slug for a member taken out of its zip. */
  readonly stem: string
}

const NAME = new RegExp(`^(?<stem>.+?)(?:_${PERIOD})?$`)
/** The longest slug first, since `cad_fi` also starts `cad_fi_hist`. */
const ALL_SERIES = DATASETS.flatMap(({ id, series }) => series.map((each) => ({ family: id, series: each }))).sort(
  (a, b) => b.series.slug.length - a.series.slug.length,
)

const partsOf = (name: string): Partial<Period> & { stem: string } => ({
  stem: '',
  ...NAME.exec(fileKey(name).toLowerCase())?.groups,
})

function labelOf(file: Pick<RawFile, 'name'>): FileLabel | undefined {
  const { stem, year, month } = partsOf(file.name)
  const found = ALL_SERIES.find(({ series }) => `${stem}_`.startsWith(`${series.slug}_`))
  const period = month ? 'month' : year && 'year'
  const isHistoric = found?.family === DAILY_REPORTS && period === 'year'
  if (!found || (period !== found.series.period && !isHistoric)) return undefined
  return { identity: [stem, year, month].join(' '), ...found, stem, year, month }
}

function shapeOf({ family, series }: FileLabel, stem: string): DatasetShape {
  const isNamedAfterFile = `${stem}_`.startsWith(`${series.slug}_`)
  const table = isNamedAfterFile ? `${series.table ?? ''} ${stem.slice(series.slug.length)}` : stem
  const datasetId = slugOf(`${family} ${table}`)
  return {
    sourceId: 'cvm',
    datasetId,
    partitionTypes: series.period ? { year: BY_YEAR, month: BY_MONTH }[series.period] : {},
    contract: contractOf(family, datasetId),
    // Free text has quotes that mean nothing, and separators without any.
    read: {
      separator: ';',
      quoting: 'none',
      mendRows: true,
      headerRow: 1,
      fallbackEncoding: 'windows-1252',
      dropEmptyRows: true,
    },
    fewestColumns: 2,
    splitMembers: true,
    snapshot: !series.period,
  }
}

function partitionOf({ series, year }: FileLabel, month: string | undefined): Partition {
  if (!series.period) return {}
  return series.period === 'year' ? { ano: Number(year) } : { ano: Number(year), mes: month ?? null }
}

const keysOf = (stem: string, { year, month }: Partial<Period>): string[] =>
  year ? periodSpellings({ year, month }).map((period) => `${stem}_${period}`) : [stem]

/** A year's zip of daily reports has a member for each month, or one for them all. */
function extentOf(key: string, { mes }: Partition): Extent | undefined {
  const label = labelOf({ name: key })
  if (!label) return undefined
  const { series, stem, year, month = mes } = label
  const within = { month: month ? [String(month)] : undefined, table: stem === series.slug ? undefined : [stem] }
  return { scope: `${series.slug} ${year}`, within }
}

const placeOf = ({ shape, partition }: Route): string => JSON.stringify([shape.datasetId, partition])

async function inventory(files: readonly RawFile[]): Promise<Inventory> {
  const sorter = new Sorter()
  const taken = new Set<string>()
  const found = sorter.identify(files, labelOf)
  const isLoose = ({ label }: (typeof found)[number]): boolean => label.stem !== label.series.slug
  for (const each of found.toSorted((a, b) => Number(isLoose(a)) - Number(isLoose(b)))) {
    const { file, label, keys } = each
    const route = { shape: shapeOf(label, label.stem), partition: partitionOf(label, label.month) }
    const replaces = otherKeys(file, [...keys, ...keysOf(label.stem, label)])
    if (isLoose(each)) {
      // A member that was taken out of its zip gives way to the zip.
      if (taken.has(placeOf(route))) sorter.ignore(file, 'gemeo')
      else sorter.place(route.shape, { file, partition: route.partition, replaces })
      continue
    }
    const router: Router = (members) =>
      members.map((member) => {
        const { stem, month } = partsOf(member)
        const own = otherKeys(file, [fileKey(posix.basename(member))])
        return [
          member,
          { shape: shapeOf(label, stem), partition: partitionOf(label, label.month ?? month), replaces: own },
        ]
      })
    for (const placed of await placeMembers(sorter, { ...route, file, replaces }, router)) taken.add(placeOf(placed))
  }
  return sorter.finish(extentOf)
}

export const converter: LakeConverter = {
  sourceId: 'cvm',
  description: 'Companies and investment funds (CVM)',
  datasetIds: DATASETS.map(({ id }) => id).sort(),
  inventory,
  extentOf,
  signsOf,
}
