// Exports and imports by municipality, or by NBM, have the same columns, so nothing tells those pairs apart.
import { type Layout, layout, type Signs } from '../../lake/content/signs.js'
import { signsFrom } from '../sign-table.js'

const EXPORTS = layout('exports by NCM', 'co_ano co_ncm co_urf vl_fob')
const IMPORTS = layout('imports by NCM', 'co_ano co_ncm co_urf vl_fob vl_frete')
const BY_MUNICIPALITY = layout('trade by municipality', 'co_ano sh4 co_mun vl_fob')
const BY_NBM = layout('trade by NBM', 'co_ano co_nbm sg_uf vl_fob')
const layouts = [EXPORTS, IMPORTS, BY_MUNICIPALITY, BY_NBM]

const yearly = (own: Layout): Signs => ({ layouts, own: [own], clues: [{ column: 'co_ano', forms: 'YYYY' }] })

export const signsOf = signsFrom([
  [/^exp$/, yearly(EXPORTS)],
  [/^imp$/, yearly(IMPORTS)],
  [/^(exp|imp)-mun$/, yearly(BY_MUNICIPALITY)],
  [/^(exp|imp)-nbm$/, yearly(BY_NBM)],
  [/^(auxiliary-tables|validacao)-/, { layouts }],
])
