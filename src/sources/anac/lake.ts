import type { RawFile } from '../../archive/raw/raw-file.js'
import { groupBy } from '../../platform/collections.js'
import type { Inventory, LakeConverter } from '../converter.js'
import type { Extent } from '../extents.js'
import { BY_MONTH, PERIOD, type Period, periodSpellings } from '../period.js'
import { type DatasetShape, type Label, otherKeys, Sorter } from '../sorter.js'
import { contractOf } from './contracts.js'
import { ANNEXES, MONTHLY, SNAPSHOTS } from './datasets.js'
import { signsOf } from './signs.js'

interface Table {
  readonly family: string
  readonly datasetId: string
  readonly isMonthly: boolean
  /** Those that can be trusted, the best first. */
  readonly formats: readonly string[]
}

interface FileLabel extends Label, Partial<Period> {
  readonly table: Table
  readonly slug: string
  readonly format: string
}

const FORMATS = ['csv', 'json', 'xls']
const NAME = new RegExp(`^(?<slug>.+?)(?:-(?:csv|json|xlsx?))?(?:_${PERIOD})?$`)

const monthly = (slug: string, family: string, datasetId = family): [string, Table] => [
  slug,
  { family, datasetId, isMonthly: true, formats: FORMATS },
]

/** By slug. */
const TABLES = new Map<string, Table>([
  ...['vra', 'movimentacao-aeroportuaria'].map((id) => monthly(id, id)),
  ...['rab', 'drones'].map((id) => monthly(`${id}-hist`, id)),
  ...ANNEXES.flatMap((annex) => {
    const id = `atrasos-cancelamentos-anexo-${annex}`
    return [id, `anexo-${annex}`].map((slug) => monthly(slug, 'atrasos-cancelamentos', id))
  }),
  ...SNAPSHOTS.flatMap(({ id, files }) =>
    files.map(({ slug, path }): [string, Table] => [
      slug,
      { family: id, datasetId: slug, isMonthly: false, formats: path.endsWith('.json') ? FORMATS.slice(1) : FORMATS },
    ]),
  ),
])

function labelOf({ key, name }: Pick<RawFile, 'key' | 'name'>): FileLabel | undefined {
  const { slug = '', year, month } = NAME.exec(key.toLowerCase())?.groups ?? {}
  const table = TABLES.get(slug) ?? (year ? undefined : TABLES.get(`${slug}-atual`))
  if (!table || (table.isMonthly ? !month : year)) return undefined
  const format = /\.(json|xls)x?(\.|$)/i.exec(name)?.[1]?.toLowerCase() ?? 'csv'
  return {
    identity: [table.datasetId, year, month, format].join(' '),
    anyFormat: true,
    table,
    slug,
    format,
    year,
    month,
  }
}

function shapeOf({ family, datasetId, isMonthly }: Table): DatasetShape {
  const isRegister = family.startsWith('rab')
  return {
    sourceId: 'anac',
    datasetId,
    partitionTypes: isMonthly ? BY_MONTH : {},
    contract: contractOf(family, datasetId),
    read: {
      formats: ['delimited', 'json', 'xls', 'xlsx'],
      fallbackEncoding: 'windows-1252',
      dropEmptyRows: true,
      ...(isRegister && { quoting: 'line', wrappedValues: true }),
    },
    fewestColumns: 2,
    snapshot: !isMonthly,
  }
}

function keysOf({ slug, year, month }: FileLabel): string[] {
  const periods = year ? periodSpellings({ year, month }).map((period) => `_${period}`) : ['']
  return periods.flatMap((period) =>
    ['', ...FORMATS.map((format) => `-${format}`)].map((format) => slug + format + period),
  )
}

/** Each format holds the same rows. */
const tableAndPeriodOf = ({ table, year, month }: FileLabel): string => [table.datasetId, year, month].join(' ')

function extentOf(key: string): Extent | undefined {
  const label = labelOf({ key, name: key })
  return label && { scope: tableAndPeriodOf(label) }
}

async function inventory(files: readonly RawFile[]): Promise<Inventory> {
  const sorter = new Sorter()
  const found = sorter.identify(files, labelOf)
  for (const copies of groupBy(found, ({ label }) => tableAndPeriodOf(label)).values()) {
    const { table, year, month = null } = copies[0].label
    const best = table.formats.map((format) => copies.find(({ label }) => label.format === format)).find(Boolean)
    if (!best) {
      sorter.warn(`${copies[0].file.name} cannot be trusted: this table is read from its JSON, which sync fetches.`)
      for (const { file } of copies) sorter.unknown(file)
      continue
    }
    for (const { file } of copies) if (file !== best.file) sorter.ignore(file, 'gemeo')
    const replaces = otherKeys(
      best.file,
      copies.flatMap(({ keys, label }) => [...keys, ...keysOf(label)]),
    )
    sorter.place(shapeOf(table), {
      file: best.file,
      partition: year ? { ano: Number(year), mes: month } : {},
      replaces,
    })
  }
  return sorter.finish()
}

export const converter: LakeConverter = {
  sourceId: 'anac',
  description: 'Civil aviation (ANAC)',
  datasetIds: [...MONTHLY, ...SNAPSHOTS].map(({ id }) => id).sort(),
  inventory,
  extentOf,
  signsOf,
}
