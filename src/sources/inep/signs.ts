// Some tables, such as the exam's items, have their year only in their name.
import { type Clue, layout, MEMBER_NAME } from '../../lake/content/signs.js'
import { signsFrom } from '../sign-table.js'

const EXAM = [layout('ENEM', 'nu_ano nu_inscricao'), layout('ENEM', 'nu_ano nu_sequencial')]
const SCHOOLS = layout('the school census', 'nu_ano_censo co_entidade')
const COLLEGES = layout('the higher education census', 'nu_ano_censo co_ies')
const layouts = [...EXAM, SCHOOLS, COLLEGES]

const clues: readonly Clue[] = [
  { column: 'nu_ano', forms: 'YYYY' },
  { column: 'nu_ano_censo', forms: 'YYYY' },
  { column: MEMBER_NAME, forms: 'YYYY *_YYYY *_YYYY_v?', unless: ['nu_ano', 'nu_ano_censo'] },
]

export const signsOf = signsFrom([
  [/^enem/, { layouts, own: EXAM, clues }],
  [/^censo-escolar/, { layouts, own: [SCHOOLS], clues }],
  [/^censo-educacao-superior/, { layouts, own: [COLLEGES], clues }],
])
