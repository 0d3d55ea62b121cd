import { posix } from 'node:path'
import { fileKey, type RawFile } from '../../archive/index.js'
import type { Partition } from '../../lake/index.js'
import { defineSource, type FileLabel, type Files, type Filing, type Planner } from '../declared/form.js'
import { CODES } from '../declared/layers.js'
import type { Extent } from '../extents.js'
import { PERIOD, type Period, periodSpellings } from '../period.js'
import { slugOf } from '../slug.js'
import { type Found, otherKeys } from '../sorter.js'
import { placeMembers, type Route, type Router } from '../table-router.js'
import { DAILY_FIELDS, DAILY_REPORTS, DATASETS, SIGNS } from './datasets.js'

interface Named extends FileLabel {
  readonly files: Files
  /** What the names of those files start with. */
  readonly slug: string
  /** The name without its period, in lower case. It is longer than the slug for a member taken out of its zip. */
  readonly stem: string
}

const NAME = new RegExp(`^(?<stem>.+?)(?:_${PERIOD})?$`)
/** The longest slug first, since `cad_fi` also starts `cad_fi_hist`. */
const ALL_FILES = DATASETS.flatMap(
  (dataset) => dataset.files?.map((files) => ({ dataset, files, slug: files.name ?? dataset.id })) ?? [],
).sort((a, b) => b.slug.length - a.slug.length)

const partsOf = (name: string): Partial<Period> & { stem: string } => ({
  stem: '',
  ...NAME.exec(fileKey(name).toLowerCase())?.groups,
})

function labelOf(file: Pick<RawFile, 'name'>): Named | undefined {
  const { stem, year, month } = partsOf(file.name)
  const found = ALL_FILES.find(({ slug }) => `${stem}_`.startsWith(`${slug}_`))
  const period = month ? 'month' : year && 'year'
  const isHistoric = found?.dataset === DAILY_REPORTS && period === 'year'
  if (!found || (period !== found.files.every && !isHistoric)) return undefined
  const spellings = year ? periodSpellings({ year, month }).map((each) => `${stem}_${each}`) : [stem]
  return { identity: [stem, year, month].join(' '), ...found, stem, year, month, spellings }
}

/** Where a file or a member goes, by its name. */
function routeOf(label: Named, { stem, month }: Pick<Named, 'stem' | 'month'>, { shapeOf }: Planner): Route {
  const { dataset, files, slug, year } = label
  const words = `${stem}_`.startsWith(`${slug}_`) ? `${files.table ?? ''} ${stem.slice(slug.length)}` : stem
  const table = slugOf(`${dataset.id} ${words}`).slice(dataset.id.length + 1)
  const fields = dataset === DAILY_REPORTS && !table ? { contract: { fields: DAILY_FIELDS } } : undefined
  const partition = {
    ...(year && { ano: Number(year) }),
    ...(files.every === 'month' && { mes: label.month ?? month ?? null }),
  }
  return { shape: shapeOf(label, table, fields), partition }
}

/** A year's zip of daily reports has a member for each month, or one for them all. */
function extentOf(key: string, { mes }: Partition): Extent | undefined {
  const label = labelOf({ name: key })
  if (!label) return undefined
  const { slug, stem, year, month = mes } = label
  const within = { month: month ? [String(month)] : undefined, table: stem === slug ? undefined : [stem] }
  return { scope: `${slug} ${year}`, within }
}

const placeOf = ({ shape, partition }: Route): string => JSON.stringify([shape.datasetId, partition])

async function plan(found: readonly Found<Named>[], planner: Planner): Promise<void> {
  const taken = new Set<string>()
  const isLoose = ({ label }: Found<Named>): boolean => label.stem !== label.slug
  for (const each of found.toSorted((a, b) => Number(isLoose(a)) - Number(isLoose(b)))) {
    const { file, label } = each
    const whole = { ...planner.wholeOf(each), ...routeOf(label, label, planner) }
    const router: Router = (members) =>
      members.map((member) => {
        const replaces = otherKeys(file, [fileKey(posix.basename(member))])
        return [member, { ...routeOf(label, partsOf(member), planner), replaces }]
      })
    if (!isLoose(each)) for (const route of await placeMembers(planner.sorter, whole, router)) taken.add(placeOf(route))
    // A member that was taken out of its zip gives way to the zip.
    else if (taken.has(placeOf(whole))) planner.sorter.ignore(file, 'gemeo')
    else planner.place(whole)
  }
}

/** A member that somebody took out of its zip. */
function filed(name: string): Filing[] {
  const { dataset } = (name.endsWith('.csv') && labelOf({ name })) || {}
  return dataset ? [{ datasetId: dataset.id, folder: dataset.id, base: posix.parse(name).name, extension: 'csv' }] : []
}

export default defineSource({
  access: { asBrowser: true, pauseMs: 100 },
  contract: { decimalMark: '.', patterns: [CODES] },
  infersTypes: true,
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
  signs: SIGNS,
  datasets: DATASETS,
  labelOf,
  filed,
  plan,
  extentOf,
})
