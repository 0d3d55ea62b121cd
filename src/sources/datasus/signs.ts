// What each system's files show of themselves. The columns are those of real files and of TabWin's definitions.
import { type Clue, type Layout, layout, type Signs } from '../../lake/content/signs.js'
import { type SignTable, signsFrom } from '../sign-table.js'

const ADMISSION_COLUMNS = 'n_aih diag_princ dt_inter dias_perm val_tot'

const LAYOUTS = {
  admissions: layout('SIH admissions', ADMISSION_COLUMNS),
  rejected: layout('SIH rejected admissions', `${ADMISSION_COLUMNS} st_situac st_bloq`),
  errors: layout('SIH errors', 'aih co_erro'),
  services: layout('SIH professional services', 'sp_aa sp_procrea sp_atoprof sp_valato'),
  procedures: layout('SIA outpatient procedures', 'pa_ufmun pa_docorig pa_qtdapr pa_valpro'),
  facilities: layout('CNES facilities', 'cnes codufmun competen'),
  beds: layout('CNES beds', 'cnes codufmun competen codleito qt_exist'),
  privateCare: layout('CIHA care', 'ano_cmpt diag_princ dt_atend modalidade'),
  oldDeaths: layout('SIM deaths in ICD-9', 'dataobito causabas munires'),
  deaths: layout('SIM deaths in ICD-10', 'dtobito causabas codmunres'),
  oldBirths: layout('SINASC births', 'data_nasc muni_mae apgar1 tipo_parto'),
  births: layout('SINASC births', 'dtnasc locnasc codmunnasc apgar1'),
  notifications: layout('SINAN notifications', 'dt_notific nu_ano sem_not sg_uf_not id_municip'),
  schistosomiasis: layout('the PCE', 'id_uf dt_comp qt_exam qt_pos'),
  totals: layout('population totals', 'munic_res ano populacao'),
  byAgeGroup: layout('population by age group', 'munic_res ano fxetaria populacao'),
  byAge: layout('population by age', 'cod_mun ano sexo idade pop'),
}

const state = (column: string, ...unless: string[]): Clue => ({ column, forms: 'UU????*', unless })

/** Hospital files go by the hospital and the month of billing, whenever the patient came and from wherever. */
const BILLING: readonly Clue[] = [
  state('munic_mov', 'uf_zi'),
  { column: 'ano_cmpt', forms: 'YYYY YY' },
  { column: 'mes_cmpt', forms: 'M' },
]
const SERVICES: readonly Clue[] = [
  state('sp_m_hosp', 'sp_gestor'),
  { column: 'sp_aa', forms: 'YYYY' },
  { column: 'sp_mm', forms: 'M' },
]
const PROCEDURES: readonly Clue[] = [
  state('pa_ufmun', 'pa_gestao'),
  { column: 'pa_datpr', forms: 'YYYYMM YYMM', unless: ['pa_datref'] },
  { column: 'pa_mvm', forms: 'YYYYMM', unless: ['pa_cmp'] },
]
const FACILITIES: readonly Clue[] = [state('codufmun'), { column: 'competen', forms: 'YYYYMM' }]

/** Deaths and births go by residence. Old dates may lack their day and month. */
const DEATHS: readonly Clue[] = [
  state('munires'),
  state('codmunres'),
  { column: 'dataobito', forms: 'YY???? YY?? YY' },
  { column: 'dtobito', forms: '*YYYY' },
]
const BIRTHS: readonly Clue[] = [
  state('muni_mae'),
  state('codmunres'),
  { column: 'data_nasc', forms: 'YYYY????' },
  { column: 'dtnasc', forms: '*YYYY' },
]
const FETAL: Clue = { column: 'tipobito', foreign: '^1$', meaning: 'fetal deaths' }
const NOT_FETAL: Clue = { column: 'tipobito', foreign: '^2$', meaning: 'deaths that are not fetal' }
const INFANT: Clue = { column: 'idade', foreign: '^[1-3]\\d\\d$|^0(?!00)\\d\\d$', meaning: 'infant deaths' }
const NOT_INFANT: Clue = { column: 'idade', foreign: '^(4(?!00)|5)\\d\\d$', meaning: 'deaths after infancy' }

/** A disease may be filed by onset or by diagnosis. */
const NOTIFIED: readonly Clue[] = [
  { column: 'dt_notific', forms: 'YYYY-* YYYY', unless: ['nu_ano', 'dt_sin_pri', 'dt_diag'] },
]
const CAMPAIGNS: readonly Clue[] = [
  { column: 'id_uf', forms: 'UU' },
  { column: 'dt_comp', forms: 'YYYYMM' },
]

const layouts = Object.values(LAYOUTS)
const known = (own: readonly Layout[], ...clues: Clue[]): Signs => ({ layouts, own, isKnown: true, clues })
/** For a dataset whose columns nobody has confirmed. `own` are those that it may share. */
const unconfirmed = (own: readonly Layout[], ...clues: Clue[]): Signs => ({ layouts, own, clues })

const { admissions, deaths, oldDeaths, births, notifications } = LAYOUTS

const SIGNS: SignTable = [
  [/^sih-rd$/, known([admissions], ...BILLING)],
  [/^sih-rj$/, known([admissions, LAYOUTS.rejected], ...BILLING)],
  [/^sih-er$/, { ...known([LAYOUTS.errors], state('mun_mov', 'uf_zi')), repeatedKeys: ['ano', 'mes'] }],
  [/^sih-sp$/, known([LAYOUTS.services], ...SERVICES)],
  [/^sia-pa$/, known([LAYOUTS.procedures], ...PROCEDURES)],
  [/^cnes-lt$/, known([LAYOUTS.beds], ...FACILITIES)],
  [/^cnes-/, known([LAYOUTS.facilities], ...FACILITIES)],
  [/^ciha$/, known([LAYOUTS.privateCare], ...BILLING)],
  [/^cih-cr$/, unconfirmed([admissions, LAYOUTS.privateCare])],
  [/^sim-dofet-cid09$/, known([oldDeaths], ...DEATHS, NOT_FETAL)],
  [/^sim-.*-cid09$/, known([oldDeaths], ...DEATHS, FETAL)],
  [/^sim-do-cid10$/, known([deaths], ...DEATHS, FETAL)],
  [/^sim-dofet-cid10$/, known([deaths], ...DEATHS, NOT_FETAL)],
  [/^sim-doinf-cid10$/, known([deaths], ...DEATHS, FETAL, NOT_INFANT)],
  [/^sim-do(mat|ext)-cid10$/, known([deaths], ...DEATHS, FETAL, INFANT)],
  [/^sim-/, unconfirmed([deaths], ...DEATHS)],
  [/^sinasc-dn$/, known([LAYOUTS.oldBirths, births], ...BIRTHS)],
  [/^sinasc-/, unconfirmed([births], ...BIRTHS)],
  [/^sinan-(chag|deng|mala|pest|sifg)$/, known([notifications], ...NOTIFIED)],
  [/^sinan-/, unconfirmed([notifications], ...NOTIFIED)],
  [/^resp$/, unconfirmed([notifications, births])],
  [/^pce$/, known([LAYOUTS.schistosomiasis], ...CAMPAIGNS)],
  [/-pop$/, { ...known([LAYOUTS.byAgeGroup]), repeatedKeys: ['ano'] }],
  [/-pops$/, { ...known([LAYOUTS.byAge]), repeatedKeys: ['ano'] }],
  [/-popt$/, { ...unconfirmed([LAYOUTS.totals]), repeatedKeys: ['ano'] }],
  [/^base-territorial/, undefined],
  [/^/, unconfirmed([])],
]

export const signsOf = signsFrom(SIGNS)
