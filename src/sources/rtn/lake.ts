import type { RawFile } from '../../archive/raw/raw-file.js'
import { someOf } from '../../platform/collections.js'
import { distUrl } from '../../platform/package.js'
import type { Field } from '../../tables/schema/contract.js'
import type { IgnoreReason, Inventory, LakeConverter } from '../converter.js'
import { slugOf } from '../slug.js'
import { type DatasetShape, type Label, otherKeys, Sorter } from '../sorter.js'
import { placeSheets, type Router } from '../table-router.js'
import { columnsOf, FAMILY, type Frequency, isSeries, SHEETS, SKIPPED_SHEETS } from './sheets.js'

interface Edition extends Label {
  /** Sorts as text, the newest last. */
  readonly age: string
}

const MONTH_FOLDER = /(?:^|\/)(\d{4})-(\d\d)\//

function shapeOf(datasetId: string, frequency: Frequency): DatasetShape {
  const fieldOf = (name: string): Field => ({
    name,
    type: name === 'value' ? 'double' : /^account(_name)?$/.test(name) ? 'text' : 'int32',
  })
  return {
    sourceId: 'rtn',
    datasetId,
    partitionTypes: {},
    contract: { id: datasetId, version: 1, fields: columnsOf(frequency).map(fieldOf) },
    reader: { name: 'rtn-accounts', version: 1, moduleUrl: distUrl('sources/rtn/reader.js') },
    snapshot: true,
  }
}

function labelOf({ key, name, relativePath, version }: RawFile): Edition | IgnoreReason | undefined {
  const slug = slugOf(key)
  const [, year, month] = MONTH_FOLDER.exec(relativePath) ?? []
  if (slug !== 'rtn' && !isSeries(slug))
    return year || /^rtn-(anexos|publicacoes)\//.test(relativePath) ? 'auxiliar' : undefined
  // Editions in older formats are archived only.
  if (!/\.xlsx$/i.test(name)) return slug === 'rtn' ? undefined : 'superado'
  // A month's edition comes out during the next, and a latest edition without a date is taken at its word.
  const age = year
    ? new Date(Date.UTC(Number(year), Number(month))).toISOString().replace(/\D/g, '')
    : version || (slug === 'rtn' ? '9' : '')
  return { identity: relativePath, anyFormat: true, age }
}

async function inventory(files: readonly RawFile[]): Promise<Inventory> {
  const sorter = new Sorter()
  // Each edition holds the whole history, revised.
  const [newest, ...older] = sorter.identify(files, labelOf).sort((a, b) => (a.label.age < b.label.age ? 1 : -1))
  for (const { file } of older) sorter.ignore(file, 'superado')
  if (!newest) return sorter.finish()

  const { file } = newest
  const router: Router = (names) => {
    const slugs = names.map(slugOf)
    const absent = [...SHEETS.keys()].filter((slug) => !slugs.includes(slug))
    const unknown = names.filter((name) => !SHEETS.has(slugOf(name)) && !SKIPPED_SHEETS.includes(slugOf(name)))
    if (absent.length > 0)
      sorter.warn(`${file.name} has no sheet for ${someOf(absent.map((slug) => `${FAMILY}-${slug}`))}.`)
    if (unknown.length > 0) sorter.warn(`${file.name} has sheets that are not converted: ${someOf(unknown)}.`)
    return names.flatMap((name) => {
      const frequency = SHEETS.get(slugOf(name))
      return frequency
        ? [[name, { shape: shapeOf(`${FAMILY}-${slugOf(name)}`, frequency), partition: {} }] as const]
        : []
    })
  }
  const whole = {
    file,
    partition: {},
    replaces: otherKeys(
      file,
      older.map((each) => each.file.key),
    ),
  }
  const shape = shapeOf(FAMILY, 'month')
  if (!(await placeSheets(sorter, { ...whole, shape }, router)))
    sorter.place(shape, {
      ...whole,
      refusal: { code: 'unsupported-format', message: `${file.name} is not a workbook` },
    })
  return sorter.finish()
}

export const converter: LakeConverter = {
  sourceId: 'rtn',
  description: "The central government's fiscal result (Tesouro Nacional)",
  datasetIds: [FAMILY],
  inventory,
}
