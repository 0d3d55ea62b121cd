// Maturities and coupons have the same columns, so nothing tells those two apart.
import { type Clue, type Layout, layout, type Signs } from '../../lake/content/signs.js'
import { DATASETS } from './datasets.js'

const TELLING_COLUMNS: Readonly<Record<string, string>> = {
  taxas: 'tipo_titulo data_base taxa_compra_manha',
  estoque: 'tipo_titulo mes_estoque valor_estoque',
  vendas: 'tipo_titulo data_de_liquidacao_da_venda valor',
  recompras: 'tipo_titulo data_resgate valor',
  vencimentos: 'tipo_titulo data_resgate pu valor',
  cupons: 'tipo_titulo data_resgate pu valor',
  investidores: 'codigo_do_investidor data_de_adesao',
  operacoes: 'codigo_do_investidor data_da_operacao',
}

const LAYOUTS = new Map<string, Layout>(DATASETS.map(({ id, alias }) => [id, layout(id, TELLING_COLUMNS[alias] ?? id)]))
const layouts = [...LAYOUTS.values()]
const clues: readonly Clue[] = ['data_de_adesao', 'data_da_operacao'].map((column) => ({ column, forms: 'YYYY-*' }))

const SIGNS = new Map<string, Signs>(Array.from(LAYOUTS, ([id, own]) => [id, { layouts, own: [own], clues }]))

export const signsOf = (datasetId: string): Signs | undefined => SIGNS.get(datasetId)
