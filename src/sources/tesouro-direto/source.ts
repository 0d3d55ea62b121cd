import type { ListingContext, RemoteFile } from '../../archive/index.js'
import { type Clue, layout } from '../../lake/index.js'
import { msg } from '../../platform/index.js'
import type { CastRule } from '../../tables/index.js'
import { defineSource, type Filing } from '../declared/form.js'
import { fieldsOf } from '../declared/layers.js'
import type { Extent } from '../extents.js'
import { nothingListed } from '../remote-folders.js'
import { slugOf } from '../slug.js'
import { noSum } from '../views/apart.js'
import { TABLES, type Table } from './datasets.js'

const PACKAGE_SHOW = 'https://www.tesourotransparente.gov.br/ckan/api/3/action/package_show?id='
const FIRST_YEAR = 2002

const ALIASES: Readonly<Record<string, string[]>> = {
  data_de_liquidacao_da_venda: ['Data Venda'],
  idade_do_investidor: ['Idade'],
}

function castOf(name: string): CastRule | undefined {
  if (/^(data|vencimento|mes)_/.test(name))
    return { type: 'date', format: name === 'mes_estoque' ? 'MM/YYYY' : 'DD/MM/YYYY' }
  return /^(taxa|pu|quantidade|valor)(_|$)/.test(name) ? { type: 'decimal' } : undefined
}

const layouts = TABLES.map(({ id, telling }) => layout(id, telling))
const clues: readonly Clue[] = ['data_de_adesao', 'data_da_operacao'].map((column) => ({ column, forms: 'YYYY-*' }))

const DATASETS: readonly Table[] = TABLES.map((table, at) => ({
  ...table,
  aliases: [table.nickname, ...(table.package ? [table.package, 'resgates'] : [])],
  alias: `tesouro_direto_${table.nickname}`,
  partitionTypes: table.byPeriod ? { periodo: 'varchar' } : undefined,
  contract: {
    fields: fieldsOf(table.header, (name, at) => ({ ...castOf(name), aliases: ALIASES[name], required: at === 0 })),
  },
  signs: { layouts, own: layouts.slice(at, at + 1), clues },
  list: (context) => listDataset(table, context),
}))

/** Three datasets share a package, so only the slug tells them apart. `ate-2017` is all the years up to that one. */
function resourceOf(slug: string): { dataset: Table; period?: string } | undefined {
  const [, id = slug, upTo, year] = /^(.+)-(?:de|(ate))-(\d{4})$/.exec(slug) ?? []
  const dataset = DATASETS.find((each) => each.id === id && Boolean(each.byPeriod) === Boolean(year))
  return dataset && { dataset, period: upTo ? `ate-${year}` : year }
}

async function listDataset(dataset: Table, { portal, years, warn }: ListingContext): Promise<RemoteFile[]> {
  const folder = dataset.package ?? dataset.id
  const tables = (await portal.ckanResources(PACKAGE_SHOW + folder)).filter(({ format }) =>
    /^csv$/i.test(format.trim()),
  )
  const files = tables.flatMap(({ name, url, modified }): RemoteFile[] => {
    const base = slugOf(name)
    const resource = resourceOf(base)
    // A table under a new name is archived all the same, and the audit then asks about it.
    if (!resource) warn(msg('tesouro.unknown-table', { folder, name }))
    if ((resource?.dataset ?? DATASETS.find((each) => (each.package ?? each.id) === folder))?.id !== dataset.id)
      return []
    const last = Number(resource?.period?.slice(-4))
    // The file of the first years answers for any of them.
    const year = resource?.period?.startsWith('ate') ? (years?.find((asked) => asked <= last) ?? last) : last
    return [
      { url, folder, base, extension: 'csv', precision: 'datetime', modified, slice: year ? { year } : undefined },
    ]
  })
  if (files.length === 0) throw nothingListed(portal, 'table', [PACKAGE_SHOW + folder], dataset.id)
  return files
}

function extentOf(key: string): Extent | undefined {
  const resource = resourceOf(slugOf(key))
  if (!resource) return undefined
  const { dataset, period } = resource
  const last = Number(period?.slice(-4))
  const count = period?.startsWith('ate-') ? last - FIRST_YEAR + 1 : 1
  const years = Array.from({ length: count }, (_, back) => String(last - back))
  return { scope: dataset.id, within: { year: period ? years : undefined } }
}

/** Its files are called `VendasTesouroDireto.csv` and the like. */
function filed(name: string): Filing[] {
  const [, start = '', upTo, year] = /^(.+)tesourodireto[-_]?(ate)?(\d{4})?\.csv$/.exec(name) ?? []
  const nickname = { precotaxa: 'taxas', cupomjuros: 'cupons' }[start] ?? start
  const id = DATASETS.find((each) => each.nickname === nickname)?.id
  const base = id ? `${id}${year ? `-${upTo ?? 'de'}-${year}` : ''}` : slugOf(name.replace(/\.csv$/, ''))
  const { dataset } = (name.endsWith('.csv') && resourceOf(base)) || {}
  return dataset ? [{ datasetId: dataset.id, folder: dataset.package ?? dataset.id, base, extension: 'csv' }] : []
}

export default defineSource({
  access: { connections: 2 },
  contract: { trim: true, decimalMark: ',' },
  read: { separator: ';', dropEmptyRows: true },
  // A download that was cut short and ends in an error page has a sound header, and shows only in its last rows.
  refuseRaggedRows: true,
  apart: [{ column: 'mes_estoque', why: 'periods', spoils: ['sum'] }, noSum(/^(taxa_|pu(_|$)|valor_do_titulo$)/)],
  datasets: DATASETS,
  labelOf({ key }) {
    const identity = slugOf(key)
    const { dataset, period } = resourceOf(identity) ?? {}
    return dataset && { identity, spellings: [identity], dataset, partition: period ? { periodo: period } : undefined }
  },
  extentOf,
  filed,
})
