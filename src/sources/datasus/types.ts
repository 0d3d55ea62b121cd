// A DBF names and types its own columns, and they drift from year to year. So these contracts list no fields: they
// only overrule the header where it is known to mislead. Most dates and many quantities are published as text.
import type { ColumnPattern } from '../../tables/index.js'

const names = (text: string): string[] => text.split(/\s+/)
const codes = (match: string): ColumnPattern => ({ type: 'text', match: names(match) })
const counts = (match: string): ColumnPattern => ({ type: 'int64', keepText: true, match: names(match) })
const ZEROS = ['00000000', '000000']

/** Of several formats, each file takes the one that fits it. */
const dates = (match: string, format: string, more: Partial<ColumnPattern> = {}): ColumnPattern => ({
  ...{ type: 'date', match: names(match), format: names(format) },
  ...{ keepText: true, nullTokens: ZEROS, ...more },
})

const ANY_FORMAT = 'YYYYMMDD DDMMYYYY DD/MM/YYYY YYYY-MM-DD'
/** The files that cut years short all end before 2000, and people are born before they are treated. */
const OLD_CENTURY = { pivot: 0 }
const PARTIAL = { partial: true }

export const EVERY_SYSTEM: readonly ColumnPattern[] = [
  // Text even in a file that declares them as numbers.
  codes(`munic_res munic_mov mun_res mun_mov codmun* cod_mun codufmun id_municip id_mn_resi cep cod_cep cnes codestab
    id_unidade n_aih aih proc_rea proc_solic diag_princ diag_secun causabas cbo cbor sexo cs_sexo raca_cor racacor cs_raca`),
  // Months, and not days.
  codes('dt_comp dt_process dt_atual dt_acred dt_ativa dt_desat dt_id_comp dt_compet*'),
  dates('dt_* dtnasc nasc', ANY_FORMAT),
]

const VITAL_DATES = dates('dt*', 'DDMMYYYY', PARTIAL)
const UNKNOWN_COUNT = { nullTokens: ['X', 'XX', '..'] }

export const DEATHS: readonly ColumnPattern[] = [
  // It starts with its unit.
  codes('idade'),
  VITAL_DATES,
  dates('dataobito datareg', 'YYMMDD YYYYMMDD', { ...PARTIAL, ...OLD_CENTURY }),
  dates('datanasc', 'YYYYMMDD', PARTIAL),
  { ...counts('qtdfil* filhvivos filhmort'), ...UNKNOWN_COUNT },
  counts('idademae peso pesonasc semagestac difdata nudias*'),
]

export const BIRTHS: readonly ColumnPattern[] = [
  VITAL_DATES,
  dates('data_nasc data_cart', 'YYYYMMDD', PARTIAL),
  { ...counts('qtd* fil_* apgar*'), ...UNKNOWN_COUNT },
  counts('peso idade_mae idademae idadepai semagestac consprenat mesprenat difdata'),
]

export const HOSPITALS: readonly ColumnPattern[] = [
  { type: 'date', match: ['dt_inter', 'dt_saida'], format: ['YYYYMMDD', 'YYMMDD'] },
  dates('nasc', 'YYYYMMDD YYMMDD', OLD_CENTURY),
  dates('dt_atend gestor_dt sp_dtinter sp_dtsaida', 'YYYYMMDD YYMMDD'),
  counts('idade dias_perm qt_proc uti_mes_* uti_int_* sp_ptsp'),
]

export const OUTPATIENTS: readonly ColumnPattern[] = [
  { match: ['pa_qtdpro', 'pa_qtdapr'], type: 'int64' },
  { match: ['pa_valpro', 'pa_valapr'], type: 'decimal(18,2)' },
  codes('dt_atend'),
  dates('ap_dt* ab_dt* aq_dt* ar_dt* an_dt* atd_dt* inicio fim', ANY_FORMAT),
  counts('pa_idade ap_nuidade idadepac qtdate qtdpcn permanen am_peso am_altura'),
]

export const FACILITIES: readonly ColumnPattern[] = [dates('dtportar', ANY_FORMAT)]
export const CAMPAIGNS: readonly ColumnPattern[] = [counts('qt_*')]
export const CANCER: readonly ColumnPattern[] = [counts('idade')]
// No date fits both formats, as no month is 19 or 20.
export const ZIKA: readonly ColumnPattern[] = [{ match: ['dt_*'], type: 'date', format: ['DDMMYYYY', 'YYYYMMDD'] }]
