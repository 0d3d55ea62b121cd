import type { Dataset } from '../declared/form.js'

export interface Table extends Dataset {
  readonly nickname: string
  /** Columns that tell it from the others. Nothing tells maturities from coupons. */
  readonly telling: string
  /** Its CKAN package, which is also its raw folder. Default: its id. */
  readonly package?: string
  /** One file for each year, where the others have one in all. */
  readonly byPeriod?: boolean
  /** Its columns, in the order of the file. */
  readonly header: string
}

const REDEMPTIONS = 'resgates-do-tesouro-direto'
const BOND = 'tipo_titulo vencimento_do_titulo'

export const TABLES: readonly Table[] = [
  {
    id: 'taxas-dos-titulos-ofertados-pelo-tesouro-direto',
    nickname: 'taxas',
    telling: 'tipo_titulo data_base taxa_compra_manha',
    description: { en: 'Daily rates and prices of each bond', pt: 'Taxas e preços diários de cada título' },
    coverage: { from: '2004-12' },
    header: `tipo_titulo data_vencimento data_base taxa_compra_manha taxa_venda_manha pu_compra_manha
      pu_venda_manha pu_base_manha`,
  },
  {
    id: 'estoque-do-tesouro-direto',
    nickname: 'estoque',
    telling: 'tipo_titulo mes_estoque valor_estoque',
    description: { en: 'Bonds held by investors, by month', pt: 'Estoque de títulos dos investidores, por mês' },
    coverage: { from: '2002-01' },
    header: `${BOND} mes_estoque pu quantidade valor_estoque`,
  },
  {
    id: 'vendas-do-tesouro-direto',
    nickname: 'vendas',
    telling: 'tipo_titulo data_de_liquidacao_da_venda valor',
    description: { en: 'Sales, by bond and day', pt: 'Vendas, por título e dia' },
    coverage: { from: '2002-01' },
    header: `${BOND} data_de_liquidacao_da_venda pu quantidade valor`,
  },
  {
    id: 'recompras-do-tesouro-direto',
    nickname: 'recompras',
    telling: 'tipo_titulo data_resgate valor',
    description: { en: 'Bonds bought back before maturity', pt: 'Recompras de títulos antes do vencimento' },
    coverage: { from: '2005-01' },
    package: REDEMPTIONS,
    header: `${BOND} data_resgate quantidade valor`,
  },
  {
    id: 'vencimentos-do-tesouro-direto',
    nickname: 'vencimentos',
    telling: 'tipo_titulo data_resgate pu valor',
    description: { en: 'Bonds paid at maturity', pt: 'Títulos pagos no vencimento' },
    coverage: { from: '2005-01' },
    package: REDEMPTIONS,
    header: `${BOND} data_resgate pu quantidade valor`,
  },
  {
    id: 'pagamento-de-cupom-de-juros-do-tesouro-direto',
    nickname: 'cupons',
    telling: 'tipo_titulo data_resgate pu valor',
    description: { en: 'Interest coupons paid', pt: 'Cupons de juros pagos' },
    coverage: { from: '2005-06' },
    package: REDEMPTIONS,
    header: `${BOND} data_resgate pu quantidade valor`,
  },
  {
    id: 'investidores-do-tesouro-direto',
    nickname: 'investidores',
    telling: 'codigo_do_investidor data_de_adesao',
    description: { en: 'Investors, under pseudonyms', pt: 'Investidores, sob pseudônimo' },
    coverage: { en: '2002 on, by year of joining from 2018', pt: 'desde 2002, por ano de adesão a partir de 2018' },
    byPeriod: true,
    header: `codigo_do_investidor data_de_adesao estado_civil genero profissao idade_do_investidor uf_do_investidor
      cidade_do_investidor pais_do_investidor situacao_da_conta operou_12_meses`,
  },
  {
    id: 'operacoes-do-tesouro-direto',
    nickname: 'operacoes',
    telling: 'codigo_do_investidor data_da_operacao',
    description: { en: 'Every purchase and sale, under pseudonyms', pt: 'Todas as compras e vendas, sob pseudônimo' },
    coverage: { from: '2014', every: 'year' },
    byPeriod: true,
    header: `codigo_do_investidor data_da_operacao ${BOND} quantidade valor_do_titulo valor_da_operacao
      tipo_da_operacao canal_da_operacao`,
  },
]
