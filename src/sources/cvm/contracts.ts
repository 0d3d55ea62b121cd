import type { ColumnPattern, Contract, Field } from '../../tables/schema/contract.js'
import { DAILY_REPORTS } from './datasets.js'

const amount = (name: string): Field => ({ name, type: 'decimal(20,2)' })

const DAILY_FIELDS: readonly Field[] = [
  { name: 'tp_fundo_classe', type: 'text', aliases: ['tp_fundo'] },
  { name: 'cnpj_fundo_classe', type: 'text', aliases: ['cnpj_fundo'], required: true },
  { name: 'id_subclasse', type: 'text' },
  { name: 'dt_comptc', type: 'date', required: true },
  amount('vl_total'),
  { name: 'vl_quota', type: 'decimal(27,12)' },
  ...['vl_patrim_liq', 'captc_dia', 'resg_dia'].map(amount),
  { name: 'nr_cotst', type: 'int64' },
]

const DATES: readonly ColumnPattern[] = [
  { type: 'text', match: ['*cnpj*', 'dt_hr*', 'dt_hora*'] },
  { type: 'date', match: ['dt_*'] },
]

const STATEMENTS: readonly ColumnPattern[] = [
  { type: 'decimal', match: ['vl_*', 'qt_*'] },
  { type: 'int32', match: ['versao'] },
]

/** Only what is known is typed: a code looks like a number until the day that it is `PDD`. */
export function contractOf(family: string, datasetId: string): Contract {
  return {
    id: datasetId,
    version: 1,
    decimalMark: '.',
    fields: datasetId === DAILY_REPORTS ? DAILY_FIELDS : [],
    patterns: family === 'cia-dfp' || family === 'cia-itr' ? [...DATES, ...STATEMENTS] : DATES,
  }
}
