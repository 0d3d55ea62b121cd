import type { Clue } from '../../lake/index.js'
import type { Dataset } from '../declared/form.js'
import { layoutOf, shows } from '../declared/layers.js'
import * as columns from './columns.js'
import { fieldsIn } from './contracts.js'
import { REGIONS } from './regions.js'

export interface Microdata extends Dataset {
  /** What one file covers. Under `month-or-year`, the early years come whole. */
  readonly file: 'year' | 'year-and-region' | 'month' | 'month-or-year'
}

const OLD_COLUMNS = 'admitidos_desligados competencia_declarada'
const NEW_COLUMNS = 'competenciamov saldomovimentacao'
const jobs = (names: string) => layoutOf('RAIS jobs', 'vínculos da RAIS', names)
const establishments = (names: string) => layoutOf('RAIS establishments', 'estabelecimentos da RAIS', names)

const JOBS = [jobs('tempo_emprego tipo_vinculo'), jobs('tempo_emprego tipo_vinculo_codigo')]
const ESTABLISHMENTS = [establishments('qtd_vinculos_ativos qtd_vinculos_clt'), establishments('estoque est_clt_out')]
const CAGED = layoutOf('the old CAGED', 'movimentações do CAGED antigo', `${OLD_COLUMNS} ano_declarado`)
const ADJUSTMENTS = layoutOf('CAGED adjustments', 'ajustes do CAGED', `${OLD_COLUMNS} competencia_movimentacao`)
const MOVEMENTS = layoutOf('Novo CAGED movements', 'movimentações do Novo CAGED', NEW_COLUMNS)
const EXCLUSIONS = layoutOf('Novo CAGED exclusions', 'exclusões do Novo CAGED', `${NEW_COLUMNS} competenciaexc`)
export const layouts = [...JOBS, ...ESTABLISHMENTS, CAGED, ADJUSTMENTS, MOVEMENTS, EXCLUSIONS]

// CAGED is filed by the month of declaration, and RAIS by the establishment's state. No column of RAIS has its year.
const month = (column: string, ...unless: string[]): Clue => ({ column, forms: 'YYYYMM', unless })
const timing = (foreign: string, en: string, pt: string): Clue => shows('indicadordeforadoprazo', foreign, en, pt)
const LATE = timing('^0*1$', 'late declarations', 'declarações fora do prazo')
const ON_TIME = timing('^0+$', 'declarations made on time', 'declarações feitas no prazo')
const regions = Object.fromEntries([...REGIONS].filter(([, states]) => states.length > 0))

export const MICRODATA = [
  {
    id: 'caged',
    file: 'month',
    description: { en: 'CAGED: hires and dismissals', pt: 'CAGED: admissões e desligamentos' },
    coverage: { from: '2007-01', to: '2019-12', every: 'month' },
    contract: { fields: fieldsIn(columns.CAGED) },
    signs: { own: [CAGED], clues: [month('competencia_declarada')] },
  },
  {
    id: 'caged-2020-exc',
    file: 'month',
    description: { en: 'Novo CAGED: declarations that were cancelled', pt: 'Novo CAGED: declarações excluídas' },
    coverage: { from: '2020-04', every: 'month' },
    aliases: ['caged-2020'],
    contract: { fields: fieldsIn(columns.NOVO_CAGED_EXCLUSIONS) },
    signs: { own: [EXCLUSIONS], clues: [month('competenciaexc')] },
  },
  {
    id: 'caged-2020-for',
    file: 'month',
    description: {
      en: 'Novo CAGED: hires and dismissals declared late',
      pt: 'Novo CAGED: movimentações declaradas fora do prazo',
    },
    coverage: { from: '2020-02', every: 'month' },
    aliases: ['caged-2020'],
    contract: { fields: fieldsIn(columns.NOVO_CAGED) },
    signs: { own: [MOVEMENTS], clues: [month('competenciadec'), ON_TIME] },
  },
  {
    id: 'caged-2020-mov',
    file: 'month',
    description: {
      en: 'Novo CAGED: hires and dismissals declared on time',
      pt: 'Novo CAGED: movimentações declaradas no prazo',
    },
    coverage: { from: '2020-01', every: 'month' },
    aliases: ['caged-2020'],
    contract: { fields: fieldsIn(columns.NOVO_CAGED) },
    signs: { own: [MOVEMENTS], clues: [month('competenciadec', 'competenciamov'), LATE] },
  },
  {
    id: 'caged-ajustes',
    file: 'month-or-year',
    description: {
      en: 'CAGED: hires and dismissals declared late',
      pt: 'CAGED: admissões e desligamentos declarados fora do prazo',
    },
    coverage: { en: '2002 to 2019, monthly from 2010', pt: 'de 2002 a 2019, mensal a partir de 2010' },
    contract: { fields: fieldsIn(columns.CAGED_AJUSTES) },
    signs: { own: [ADJUSTMENTS], clues: [month('competencia_declarada', 'competencia_movimentacao')] },
  },
  {
    id: 'rais-estabelecimentos',
    file: 'year',
    description: { en: 'RAIS: establishments', pt: 'RAIS: estabelecimentos' },
    coverage: { from: '1985', every: 'year' },
    aliases: ['rais'],
    contract: { fields: fieldsIn(columns.RAIS_ESTABELECIMENTOS) },
    signs: { own: ESTABLISHMENTS },
  },
  {
    id: 'rais-vinculos',
    file: 'year-and-region',
    description: { en: 'RAIS: formal jobs', pt: 'RAIS: vínculos formais de emprego' },
    coverage: { en: '1985 on, yearly by state or region', pt: 'desde 1985, anual por UF ou região' },
    aliases: ['rais'],
    contract: { fields: fieldsIn(columns.RAIS_VINCULOS) },
    signs: { own: JOBS, clues: [{ column: 'municipio', forms: 'UU????' }], regions },
  },
] as const satisfies readonly Microdata[]

export type DatasetId = (typeof MICRODATA)[number]['id']
