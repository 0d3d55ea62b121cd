import type { RawFile } from '../../archive/raw/raw-file.js'
import type { CastRule, Field } from '../../tables/schema/contract.js'
import type { Inventory, LakeConverter } from '../converter.js'
import type { Extent } from '../extents.js'
import { slugOf } from '../slug.js'
import { type DatasetShape, type Label, otherKeys, Sorter } from '../sorter.js'
import { DATASETS, type Dataset, type Resource, resourceOf } from './datasets.js'
import { signsOf } from './signs.js'

const FIRST_YEAR = 2002

const CASTS: Readonly<Record<string, CastRule>> = {
  d: { type: 'date', format: 'DD/MM/YYYY' },
  m: { type: 'date', format: 'MM/YYYY' },
  n: { type: 'decimal' },
}
const ALIASES: Readonly<Record<string, string[]>> = {
  data_de_liquidacao_da_venda: ['Data Venda'],
  idade_do_investidor: ['Idade'],
}

function fieldOf(column: string, at: number): Field {
  const [name = '', mark = ''] = column.split(':')
  return { name, type: 'text', ...CASTS[mark], aliases: ALIASES[name], required: at === 0 }
}

function shapeOf({ id, alias, byPeriod, columns }: Dataset): DatasetShape {
  return {
    sourceId: 'tesouro-direto',
    datasetId: id,
    alias: `tesouro_direto_${alias}`,
    partitionTypes: byPeriod ? { periodo: 'varchar' } : {},
    contract: { id, version: 1, fields: columns.split(/\s+/).map(fieldOf), trim: true, decimalMark: ',' },
    read: { separator: ';', dropEmptyRows: true },
    // A download that was cut short and ends in an error page has a sound header, and shows only in its last rows.
    refuseRaggedRows: true,
    snapshot: !byPeriod,
  }
}

function labelOf({ key }: RawFile): (Label & Resource) | undefined {
  const resource = resourceOf(slugOf(key))
  return resource && { ...resource, identity: slugOf(key) }
}

/** `ate-2017` holds every year up to that one. */
function extentOf(key: string): Extent | undefined {
  const resource = resourceOf(slugOf(key))
  if (!resource) return undefined
  const { dataset, period } = resource
  const last = Number(period?.slice(-4))
  const count = period?.startsWith('ate-') ? last - FIRST_YEAR + 1 : 1
  const years = Array.from({ length: count }, (_, back) => String(last - back))
  return { scope: dataset.id, within: { year: period ? years : undefined } }
}

async function inventory(files: readonly RawFile[]): Promise<Inventory> {
  const sorter = new Sorter()
  for (const { file, label, keys } of sorter.identify(files, labelOf)) {
    const partition = label.period ? { periodo: label.period } : undefined
    sorter.place(shapeOf(label.dataset), {
      file,
      partition: partition ?? {},
      replaces: otherKeys(file, [...keys, label.identity]),
    })
  }
  return sorter.finish(extentOf)
}

export const converter: LakeConverter = {
  sourceId: 'tesouro-direto',
  description: 'Retail treasury bonds (Tesouro Nacional)',
  datasetIds: DATASETS.map(({ id }) => id).sort(),
  inventory,
  extentOf,
  signsOf,
}
