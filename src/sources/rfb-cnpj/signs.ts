// The files have no header and no month. One with another number of fields fails anyway, which leaves these twins.
import type { Signs } from '../../lake/content/signs.js'
import { signsFrom } from '../sign-table.js'

const unlike = (column: string, foreign: string, meaning: string): Signs => ({ clues: [{ column, foreign, meaning }] })

/** Codes are 2, 3, 4 or 7 digits wide, by their table. */
const codes = (otherWidths: string): Signs => unlike('codigo', `^(${otherWidths})$`, 'codes of another table')

export const signsOf = signsFrom([
  [/^empresas$/, unlike('porte_empresa', '^\\d{8}$', 'a date, as in simples,')],
  [/^simples$/, unlike('opcao_mei', '^\\d+,\\d+$', 'an amount, as in empresas,')],
  [/^cnaes$/, codes('\\d{2,4}')],
  [/^(municipios|naturezas)$/, codes('\\d{2,3}|\\d{7}')],
  [/^paises$/, codes('\\d{2}|\\d{4}|\\d{7}')],
  [/^(motivos|qualificacoes)$/, codes('\\d{3,4}|\\d{7}')],
])
