// What each system's files show of themselves. The columns are those of real files and of TabWin's definitions.
import type { Clue } from '../../lake/index.js'
import { layoutOf, shows } from '../declared/layers.js'

const ADMISSION_COLUMNS = 'n_aih diag_princ dt_inter dias_perm val_tot'

// biome-ignore format: a table
export const LAYOUTS = {
  admissions: layoutOf('SIH admissions', 'internações do SIH', ADMISSION_COLUMNS),
  rejected: layoutOf('SIH rejected admissions', 'AIH rejeitadas do SIH', `${ADMISSION_COLUMNS} st_situac st_bloq`),
  errors: layoutOf('SIH errors', 'erros do SIH', 'aih co_erro'),
  services: layoutOf('SIH professional services', 'serviços profissionais do SIH',
    'sp_aa sp_procrea sp_atoprof sp_valato'),
  procedures: layoutOf('SIA outpatient procedures', 'produção ambulatorial do SIA',
    'pa_ufmun pa_docorig pa_qtdapr pa_valpro'),
  facilities: layoutOf('CNES facilities', 'estabelecimentos do CNES', 'cnes codufmun competen'),
  beds: layoutOf('CNES beds', 'leitos do CNES', 'cnes codufmun competen codleito qt_exist'),
  privateCare: layoutOf('CIHA care', 'atendimentos da CIHA', 'ano_cmpt diag_princ dt_atend modalidade'),
  oldDeaths: layoutOf('SIM deaths in ICD-9', 'óbitos do SIM na CID-9', 'dataobito causabas munires'),
  deaths: layoutOf('SIM deaths in ICD-10', 'óbitos do SIM na CID-10', 'dtobito causabas codmunres'),
  oldBirths: layoutOf('SINASC births', 'nascidos vivos do SINASC', 'data_nasc muni_mae apgar1 tipo_parto'),
  births: layoutOf('SINASC births', 'nascidos vivos do SINASC', 'dtnasc locnasc codmunnasc apgar1'),
  notifications: layoutOf('SINAN notifications', 'notificações do SINAN',
    'dt_notific nu_ano sem_not sg_uf_not id_municip'),
  schistosomiasis: layoutOf('the PCE', 'exames do PCE', 'id_uf dt_comp qt_exam qt_pos'),
  totals: layoutOf('population totals', 'totais de população', 'munic_res ano populacao'),
  byAgeGroup: layoutOf('population by age group', 'população por faixa etária', 'munic_res ano fxetaria populacao'),
  byAge: layoutOf('population by age', 'população por idade', 'cod_mun ano sexo idade pop'),
}

export const state = (column: string, ...unless: string[]): Clue => ({ column, forms: 'UU????*', unless })

/** Hospital files go by the hospital and the month of billing, whenever the patient came and from wherever. */
export const BILLING: readonly Clue[] = [
  state('munic_mov', 'uf_zi'),
  { column: 'ano_cmpt', forms: 'YYYY YY' },
  { column: 'mes_cmpt', forms: 'M' },
]
export const SERVICES: readonly Clue[] = [
  state('sp_m_hosp', 'sp_gestor'),
  { column: 'sp_aa', forms: 'YYYY' },
  { column: 'sp_mm', forms: 'M' },
]
export const PROCEDURES: readonly Clue[] = [
  state('pa_ufmun', 'pa_gestao'),
  { column: 'pa_datpr', forms: 'YYYYMM YYMM', unless: ['pa_datref'] },
  { column: 'pa_mvm', forms: 'YYYYMM', unless: ['pa_cmp'] },
]
export const FACILITIES: readonly Clue[] = [state('codufmun'), { column: 'competen', forms: 'YYYYMM' }]

/** Deaths and births go by residence. Old dates may lack their day and month. */
export const DEATHS: readonly Clue[] = [
  state('munires'),
  state('codmunres'),
  { column: 'dataobito', forms: 'YYYY-* YY???? YY?? YY' },
  { column: 'dataobito_texto', forms: 'YY???? YY?? YY' },
  { column: 'dtobito', forms: 'YYYY-* *YYYY' },
]
export const BIRTHS: readonly Clue[] = [
  state('muni_mae'),
  state('codmunres'),
  { column: 'data_nasc', forms: 'YYYY-* YYYY????' },
  { column: 'dtnasc', forms: 'YYYY-* *YYYY' },
]
export const FETAL = shows('tipobito', '^1$', 'fetal deaths', 'óbitos fetais')
export const NOT_FETAL = shows('tipobito', '^2$', 'deaths that are not fetal', 'óbitos não fetais')
export const INFANT = shows('idade', '^[1-3]\\d\\d$|^0(?!00)\\d\\d$', 'infant deaths', 'óbitos infantis')
export const NOT_INFANT = shows('idade', '^(4(?!00)|5)\\d\\d$', 'deaths after infancy', 'óbitos de maiores de um ano')

/** A disease may be filed by onset or by diagnosis. */
export const NOTIFIED: readonly Clue[] = [
  { column: 'dt_notific', forms: 'YYYY-* YYYY', unless: ['nu_ano', 'dt_sin_pri', 'dt_diag'] },
]
export const CAMPAIGNS: readonly Clue[] = [
  { column: 'id_uf', forms: 'UU' },
  { column: 'dt_comp', forms: 'YYYYMM' },
]
