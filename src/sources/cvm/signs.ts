// Few of the tables have confirmed columns, but every member of a zip has its period in its name.
import { type Clue, layout, MEMBER_NAME } from '../../lake/content/signs.js'
import { signsFrom } from '../sign-table.js'

const STATEMENTS = layout('financial statements', 'cnpj_cia grupo_dfp cd_conta vl_conta')
const DAILY = layout("funds' daily reports", 'dt_comptc vl_quota captc_dia resg_dia')
const FUNDS = layout('the register of funds', 'cnpj_fundo dt_reg dt_cancel sit rentab_fundo')
const layouts = [STATEMENTS, DAILY, FUNDS]

const MEMBERS: Clue = { column: MEMBER_NAME, forms: '*_YYYY *_YYYYMM' }

export const signsOf = signsFrom([
  [/^cia-(dfp|itr)/, { layouts, own: [STATEMENTS], clues: [MEMBERS, { column: 'dt_refer', forms: 'YYYY-*' }] }],
  [/^fi-inf-diario/, { layouts, own: [DAILY], clues: [MEMBERS, { column: 'dt_comptc', forms: 'YYYY-MM-*' }] }],
  [/^fi-cad/, { layouts, own: [FUNDS] }],
  [/^/, { layouts, clues: [MEMBERS] }],
])
