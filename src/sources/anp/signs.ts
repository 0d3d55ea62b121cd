// All the files of prices have one header, so only the product tells them apart.
import { layout, type Signs } from '../../lake/content/signs.js'
import { signsFrom } from '../sign-table.js'

const PRICES = layout('fuel prices', 'cnpj_da_revenda data_da_coleta valor_de_venda')
const layouts = [PRICES]

const prices = (otherProducts: string): Signs => ({
  layouts,
  own: layouts,
  clues: [
    { column: 'data_da_coleta', forms: 'YYYY-MM-*' },
    { column: 'produto', foreign: `^(${otherProducts})`, meaning: 'prices of other products' },
  ],
})

export const signsOf = signsFrom([
  [/^shpc-ca$/, prices('GLP')],
  [/^shpc-.*glp/, prices('DIESEL|GNV|GASOLINA|ETANOL')],
  [/^shpc-.*diesel-gnv$/, prices('GLP|GASOLINA|ETANOL')],
  [/^shpc-.*gasolina-etanol$/, prices('GLP|DIESEL|GNV')],
  [/^/, { layouts }],
])
