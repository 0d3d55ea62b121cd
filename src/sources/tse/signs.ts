// A by-election is filed under the regular one, so its date shows nothing. A member's name already tells its table.
import { type Clue, MEMBER_NAME } from '../../lake/content/signs.js'
import { signsFrom } from '../sign-table.js'

const YEAR: readonly Clue[] = [
  { column: 'ano_eleicao', forms: 'YYYY' },
  { column: 'aa_eleicao', forms: 'YYYY' },
  { column: MEMBER_NAME, forms: 'YYYY *_YYYY *_YYYY_?? *_YYYY_brasil', unless: ['ano_eleicao', 'aa_eleicao'] },
]

export const signsOf = signsFrom([
  // Only these have a state in the zip's own name.
  [/^(votacao-secao|boletim-urna)$/, { clues: [...YEAR, { column: 'sg_uf', forms: 'UF' }] }],
  [/^/, { clues: YEAR }],
])
