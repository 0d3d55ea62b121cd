import type { Contract, Field } from '../../tables/schema/contract.js'

const PRICE_COLUMNS = `regiao_sigla estado_sigla municipio revenda cnpj_da_revenda nome_da_rua numero_rua complemento bairro
  cep produto data_da_coleta valor_de_venda valor_de_compra unidade_de_medida bandeira`

const nullTokens = ['-', '--', 'N/D', 'ND', 'NA', '...', '*']

function priceField(name: string): Field {
  if (name.startsWith('valor_'))
    return { name, type: 'decimal(18,6)', decimalMark: 'either', nullTokens, required: name === 'valor_de_venda' }
  return name === 'data_da_coleta' ? { name, type: 'date', format: 'DD/MM/YYYY', nullTokens } : { name, type: 'text' }
}

// Volumes come out of spreadsheets, with up to 15 significant digits in any position.
const VOLUMES: Partial<Contract> = {
  patterns: [
    { type: 'int32', match: ['ano'], nullTokens },
    { type: 'date', format: 'MM/YYYY', match: ['mes_ano'], nullTokens },
    {
      type: 'double',
      match: ['producao', 'queimado', 'consumo', 'disponivel', 'vendas', 'vendas_de_biodiesel'],
      nullTokens,
    },
  ],
}

export function contractOf(family: string, datasetId: string): Contract {
  const prices = family.startsWith('shpc') && { fields: PRICE_COLUMNS.split(/\s+/).map(priceField) }
  const isVolume = family === 'producao-el' || /^vdpb-abertos-(combustiveis|biodiesel)/.test(datasetId)
  return {
    id: datasetId,
    version: 1,
    fields: [],
    trim: true,
    ...prices,
    ...(isVolume && { ...VOLUMES, decimalMark: ',' }),
  }
}
