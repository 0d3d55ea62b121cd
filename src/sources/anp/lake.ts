import { posix } from 'node:path'
import { fileKey } from '../../archive/raw/names.js'
import type { RawFile } from '../../archive/raw/raw-file.js'
import type { Partition } from '../../lake/plan.js'
import type { IgnoreReason, Inventory, LakeConverter } from '../converter.js'
import { byIdentity } from '../extents.js'
import { BY_MONTH } from '../period.js'
import { slugOf } from '../slug.js'
import { type DatasetShape, type Label, otherKeys, Sorter } from '../sorter.js'
import { placeMembers, placeSheets, type Router, type Whole } from '../table-router.js'
import { contractOf } from './contracts.js'
import { BY_MONTH_PRODUCTS, BY_SEMESTER, SNAPSHOTS } from './datasets.js'
import { signsOf } from './signs.js'

interface FileLabel extends Label {
  readonly family: string
  readonly datasetId: string
  readonly partition: Partition
}

const PERIODIC = /^(?<id>.+)_(?<year>\d{4})-?s?(?<part>\d\d?)$/
/** The agency's reports for people: pivot tables, one above another. */
const PANEL = /^(vendas|vdpb|ie|pp|pb|ppg|importacoes|processamento|producao)[^/]*\/.*\.xlsx?$/i

/** By slug. A dataset with a prefix has, or may gain, several tables. */
const TABLES = new Map(
  SNAPSHOTS.flatMap(({ id, prefix, files }) =>
    Object.keys(files).map((slug) => {
      const table = prefix ? slug.slice(prefix.length) : ''
      return [slug, { family: id, datasetId: table === `-${id}` ? id : id + table }] as const
    }),
  ),
)

function labelOf({ key }: Pick<RawFile, 'key'>): FileLabel | undefined {
  const table = TABLES.get(key.toLowerCase())
  if (table) return { identity: key.toLowerCase(), anyFormat: true, ...table, partition: {} }
  const { id = '', year, part = '' } = PERIODIC.exec(key.toLowerCase())?.groups ?? {}
  const most = Object.hasOwn(BY_SEMESTER, id) ? 2 : Object.hasOwn(BY_MONTH_PRODUCTS, id) ? 12 : 0
  if (Number(part) < 1 || Number(part) > most) return undefined
  const digits = part.padStart(2, '0')
  const partition: Partition =
    most === 2 ? { ano: Number(year), semestre: Number(part) } : { ano: Number(year), mes: digits }
  return { identity: `${id}_${year}-${digits}`, anyFormat: true, family: id, datasetId: id, partition }
}

function shapeOf({ family, partition }: FileLabel, datasetId: string): DatasetShape {
  return {
    sourceId: 'anp',
    datasetId,
    partitionTypes: 'semestre' in partition ? { ano: 'int', semestre: 'int' } : 'mes' in partition ? BY_MONTH : {},
    contract: contractOf(family, datasetId),
    read: { formats: ['delimited', 'xlsx', 'xls'], dropEmptyRows: true },
    fewestColumns: 2,
    snapshot: !('ano' in partition),
  }
}

/** Each sheet, and each member of a zip, is a table of its own. */
async function placeTables(sorter: Sorter, whole: Whole, label: FileLabel): Promise<void> {
  const router =
    (nameOf: (name: string) => string, isAlwaysNamed: boolean): Router =>
    (names) =>
      names.map((name) => {
        const table = names.length > 1 || (isAlwaysNamed && name !== whole.file.name) ? `-${slugOf(nameOf(name))}` : ''
        return [name, { shape: shapeOf(label, label.datasetId + table), partition: {} }]
      })
  if (await placeSheets(sorter, whole, router(String, false))) return
  await placeMembers(
    sorter,
    whole,
    router((path) => fileKey(posix.basename(path)), label.family === 'movimentacao-derivados'),
  )
}

async function inventory(files: readonly RawFile[]): Promise<Inventory> {
  const sorter = new Sorter()
  const found = sorter.identify(files, (file): FileLabel | IgnoreReason | undefined => {
    const label = labelOf(file)
    if (label || !PANEL.test(file.relativePath)) return label
    sorter.warn(
      `${file.name} is left out: it is a report of pivot tables, whose figures the *-abertos datasets hold as tables.`,
    )
    return 'nao_tabular'
  })
  for (const { file, label, keys } of found) {
    const [shape, replaces] = [shapeOf(label, label.datasetId), otherKeys(file, [...keys, label.identity])]
    // The members of a zip of prices are one table, whatever their names.
    if (label.family.startsWith('shpc')) sorter.place(shape, { file, partition: label.partition, replaces })
    else await placeTables(sorter, { file, shape, partition: {}, replaces }, label)
  }
  return sorter.finish()
}

export const converter: LakeConverter = {
  sourceId: 'anp',
  description: 'Oil, gas and fuel prices (ANP)',
  datasetIds: [...Object.keys(BY_SEMESTER), ...Object.keys(BY_MONTH_PRODUCTS), ...SNAPSHOTS.map(({ id }) => id)].sort(),
  inventory,
  extentOf: byIdentity(labelOf),
  signsOf,
}
