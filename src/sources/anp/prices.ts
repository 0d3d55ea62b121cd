// The survey of prices, by semester and by month.

import { posix } from 'node:path'
import type { ListingContext, RemoteFile } from '../../archive/index.js'
import type { Signs } from '../../lake/index.js'
import { type Month, twoDigits } from '../calendar.js'
import type { Dataset, Layer } from '../declared/form.js'
import { fieldsOf, layoutOf, shows } from '../declared/layers.js'
import { noSum } from '../views/apart.js'
import { FILES, linksOn } from './site.js'

const FIRST_IRREGULAR_YEAR = 2026
/** The best first. A name without an extension is a CSV. */
const EXTENSIONS = ['csv', '', 'xlsx', 'zip']
const IRREGULAR_SEMESTERS: Readonly<Record<string, string>> = {
  'ca-2022-01': 'precos-semestrais-ca',
  'glp-2021-01': 'precos-semestrais-glp2021-01',
  'glp-2022-01': 'precos-semestrais-glp-2022-01',
}

export const nullTokens = ['-', '--', 'N/D', 'ND', 'NA', '...', '*']

const PRICE_COLUMNS = `regiao_sigla estado_sigla municipio revenda cnpj_da_revenda nome_da_rua numero_rua complemento bairro
  cep produto data_da_coleta valor_de_venda valor_de_compra unidade_de_medida bandeira`

export const PRICES: Layer = {
  apart: [
    noSum(/^valor_/),
    { column: 'produto', per: [], measures: /^valor_/ },
    { column: 'unidade_de_medida', why: 'units', per: [] },
  ],
  contract: {
    fields: fieldsOf(PRICE_COLUMNS, (name) => {
      if (name === 'data_da_coleta') return { type: 'date', format: 'DD/MM/YYYY', nullTokens }
      if (!name.startsWith('valor_')) return {}
      return { type: 'decimal(18,6)', decimalMark: 'either', nullTokens, required: name === 'valor_de_venda' }
    }),
  },
}

export const layouts = [
  layoutOf('fuel prices', 'preços de combustíveis', 'cnpj_da_revenda data_da_coleta valor_de_venda'),
]

const OTHER_PRODUCTS: Readonly<Record<string, string>> = {
  ca: 'GLP',
  glp: 'DIESEL|GNV|GASOLINA|ETANOL',
  'diesel-gnv': 'GLP|GASOLINA|ETANOL',
  'gasolina-etanol': 'GLP|DIESEL|GNV',
}

/** All the files of prices have one header, so only the product tells them apart. */
export const signsOfPrices = (product: string): Signs => ({
  own: layouts,
  clues: [
    { column: 'data_da_coleta', forms: 'YYYY-MM-*' },
    shows('produto', `^(${OTHER_PRODUCTS[product]})`, 'prices of other products', 'preços de outros produtos'),
  ],
})

function bySemester(kind: string, en: string, pt: string): Dataset {
  const urlOf = (year: number, name: string): string =>
    `${FILES}/shpc/dsas/${kind}/${IRREGULAR_SEMESTERS[name] ?? name}.${kind === 'ca' && year >= 2022 ? 'zip' : 'csv'}`
  return {
    id: `shpc-${kind}`,
    description: { en, pt },
    system: PRICES,
    signs: signsOfPrices(kind),
    files: [
      {
        url: ({ year = 0, semester }) => urlOf(year, `${kind}-${year}-0${semester}`),
        every: 'semester',
        from: '2004',
        lag: 3,
        signature: 'table',
      },
    ],
  }
}

const priceLinks = linksOn('serie-historica-de-precos-de-combustiveis')

/** The month starts the name and the product ends it. What lies between varies. */
function linkedAddress(links: readonly URL[], { year, month }: Month, product: string): string | undefined {
  const candidates = links.flatMap(({ pathname: path, href: url }) => {
    const { name, ext } = posix.parse(path.toLowerCase())
    const isIt = path.includes(`shpc/dsan/${year}/`) && name.startsWith(twoDigits(month)) && name.endsWith(product)
    return isIt && EXTENSIONS.includes(ext.slice(1)) ? { url, rank: EXTENSIONS.indexOf(ext.slice(1)) } : []
  })
  return candidates.sort((a, b) => a.rank - b.rank)[0]?.url
}

/** The names of recent months follow no rule, so the agency's page is asked for them. */
async function* linkedMonths(
  product: string,
  context: ListingContext,
  declared: readonly RemoteFile[],
): AsyncGenerator<RemoteFile> {
  for (const file of declared) {
    const slice = file.slice as Month
    const isRegular = slice.year < FIRST_IRREGULAR_YEAR
    if (!isRegular && context.years && !context.years.includes(slice.year)) continue
    const url = isRegular ? undefined : linkedAddress(await priceLinks(context.portal), slice, product)
    const extension = /\.(zip|xlsx)$/i.exec(url ?? '')?.[1]?.toLowerCase() ?? 'csv'
    yield url ? { ...file, url, extension, dueBy: undefined } : file
  }
}

function byMonth(id: string, product: string): Dataset {
  const nameOf = (year: number, month: string): string =>
    year < FIRST_IRREGULAR_YEAR
      ? `${year}/precos-${product}-${month}`
      : `${year}/${month}-dados-abertos-precos-${product}`
  return {
    id,
    description: { en: `The same prices month by month: ${product}`, pt: `Os mesmos preços, mês a mês: ${product}` },
    system: PRICES,
    signs: signsOfPrices(product),
    files: [
      {
        url: ({ year = 0, month = 0 }) => `${FILES}/shpc/dsan/${nameOf(year, twoDigits(month))}.csv`,
        every: 'month',
        from: '2023-01',
        lag: 2,
        signature: 'table',
      },
    ],
    list: (context, declared) => linkedMonths(product, context, declared),
  }
}

export const PRICE_SERIES: readonly Dataset[] = [
  bySemester(
    'ca',
    'Pump prices of petrol, ethanol and diesel, by station and week',
    'Preços de gasolina, etanol e diesel, por posto e semana',
  ),
  bySemester(
    'glp',
    'Prices of cooking gas, by seller and week',
    'Preços do gás de cozinha (GLP), por revenda e semana',
  ),
  byMonth('shpc-diesel-gnv', 'diesel-gnv'),
  byMonth('shpc-gasolina-etanol', 'gasolina-etanol'),
  byMonth('shpc-glp-mensal', 'glp'),
]
