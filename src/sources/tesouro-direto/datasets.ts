export interface Dataset {
  readonly id: string
  readonly alias: string
  readonly description: string
  readonly coverage: string
  /** Its CKAN package, which is also its raw folder. Default: its id. */
  readonly package?: string
  /** One file for each year, where the others have one in all. */
  readonly byPeriod?: boolean
  /** In the order of the file. `:d` marks a date, `:m` a month and `:n` a number. */
  readonly columns: string
}

const REDEMPTIONS = 'resgates-do-tesouro-direto'
const BOND = 'tipo_titulo vencimento_do_titulo:d'

export const DATASETS: readonly Dataset[] = [
  {
    id: 'taxas-dos-titulos-ofertados-pelo-tesouro-direto',
    alias: 'taxas',
    description: 'Daily rates and prices of each bond',
    coverage: '2004-12 on',
    columns: `tipo_titulo data_vencimento:d data_base:d taxa_compra_manha:n taxa_venda_manha:n pu_compra_manha:n
      pu_venda_manha:n pu_base_manha:n`,
  },
  {
    id: 'estoque-do-tesouro-direto',
    alias: 'estoque',
    description: 'Bonds held by investors, by month',
    coverage: '2002-01 on',
    columns: `${BOND} mes_estoque:m pu:n quantidade:n valor_estoque:n`,
  },
  {
    id: 'vendas-do-tesouro-direto',
    alias: 'vendas',
    description: 'Sales, by bond and day',
    coverage: '2002-01 on',
    columns: `${BOND} data_de_liquidacao_da_venda:d pu:n quantidade:n valor:n`,
  },
  {
    id: 'recompras-do-tesouro-direto',
    alias: 'recompras',
    description: 'Bonds bought back before maturity',
    coverage: '2005-01 on',
    package: REDEMPTIONS,
    columns: `${BOND} data_resgate:d quantidade:n valor:n`,
  },
  {
    id: 'vencimentos-do-tesouro-direto',
    alias: 'vencimentos',
    description: 'Bonds paid at maturity',
    coverage: '2005-01 on',
    package: REDEMPTIONS,
    columns: `${BOND} data_resgate:d pu:n quantidade:n valor:n`,
  },
  {
    id: 'pagamento-de-cupom-de-juros-do-tesouro-direto',
    alias: 'cupons',
    description: 'Interest coupons paid',
    coverage: '2005-06 on',
    package: REDEMPTIONS,
    columns: `${BOND} data_resgate:d pu:n quantidade:n valor:n`,
  },
  {
    id: 'investidores-do-tesouro-direto',
    alias: 'investidores',
    description: 'Investors, under pseudonyms',
    coverage: '2002 on, by year of joining from 2018',
    byPeriod: true,
    columns: `codigo_do_investidor data_de_adesao:d estado_civil genero profissao idade_do_investidor uf_do_investidor
      cidade_do_investidor pais_do_investidor situacao_da_conta operou_12_meses`,
  },
  {
    id: 'operacoes-do-tesouro-direto',
    alias: 'operacoes',
    description: 'Every purchase and sale, under pseudonyms',
    coverage: '2014 on, yearly',
    byPeriod: true,
    columns: `codigo_do_investidor data_da_operacao:d ${BOND} quantidade:n valor_do_titulo:n valor_da_operacao:n
      tipo_da_operacao canal_da_operacao`,
  },
]

export interface Resource {
  readonly dataset: Dataset
  /** `2019`, or `ate-2017` for all the years up to it. */
  readonly period?: string
}

/** Three datasets share a package, so only the slug tells them apart. */
export function resourceOf(slug: string): Resource | undefined {
  const [, id = slug, upTo, year] = /^(.+)-(?:de|(ate))-(\d{4})$/.exec(slug) ?? []
  const dataset = DATASETS.find((each) => each.id === id && Boolean(each.byPeriod) === Boolean(year))
  return dataset && { dataset, period: upTo ? `ate-${year}` : year }
}
