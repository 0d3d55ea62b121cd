// CAGED is filed by the month of declaration, and RAIS by the establishment's state. No column of RAIS has its year.
import { type Clue, type Layout, layout, type Signs } from '../../lake/content/signs.js'
import { signsFrom } from '../sign-table.js'
import { REGIONS } from './datasets.js'

const JOBS = [
  layout('RAIS jobs', 'tempo_emprego tipo_vinculo'),
  layout('RAIS jobs', 'tempo_emprego tipo_vinculo_codigo'),
]
const ESTABLISHMENTS = [
  layout('RAIS establishments', 'qtd_vinculos_ativos qtd_vinculos_clt'),
  layout('RAIS establishments', 'estoque est_clt_out'),
]
const CAGED = layout('the old CAGED', 'admitidos_desligados competencia_declarada ano_declarado')
const ADJUSTMENTS = layout('CAGED adjustments', 'admitidos_desligados competencia_declarada competencia_movimentacao')
const MOVEMENTS = layout('Novo CAGED movements', 'competenciamov saldomovimentacao')
const EXCLUSIONS = layout('Novo CAGED exclusions', 'competenciamov saldomovimentacao competenciaexc')
const layouts = [...JOBS, ...ESTABLISHMENTS, CAGED, ADJUSTMENTS, MOVEMENTS, EXCLUSIONS]

const signs = (own: readonly Layout[], ...clues: Clue[]): Signs => ({ layouts, own, clues })
const month = (column: string, ...unless: string[]): Clue => ({ column, forms: 'YYYYMM', unless })
const LATE: Clue = { column: 'indicadordeforadoprazo', foreign: '^0*1$', meaning: 'late declarations' }
const ON_TIME: Clue = { column: 'indicadordeforadoprazo', foreign: '^0+$', meaning: 'declarations made on time' }

const regions = Object.fromEntries([...REGIONS].filter(([, states]) => states.length > 0))

export const signsOf = signsFrom([
  [/^rais-vinculos$/, { ...signs(JOBS, { column: 'municipio', forms: 'UU????' }), regions }],
  [/^rais-estabelecimentos$/, signs(ESTABLISHMENTS)],
  [/^caged$/, signs([CAGED], month('competencia_declarada'))],
  [/^caged-ajustes$/, signs([ADJUSTMENTS], month('competencia_declarada', 'competencia_movimentacao'))],
  [/^caged-2020-mov$/, signs([MOVEMENTS], month('competenciadec', 'competenciamov'), LATE)],
  [/^caged-2020-for$/, signs([MOVEMENTS], month('competenciadec'), ON_TIME)],
  [/^caged-2020-exc$/, signs([EXCLUSIONS], month('competenciaexc'))],
])
