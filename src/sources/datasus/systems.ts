// What the datasets of each system share, and what single datasets add to it.
// A DBF names and types its own columns, and they drift from year to year. So these contracts list no fields: they
// only overrule the header where it is known to mislead.
import type { Clue, Layout, Signs } from '../../lake/index.js'
import type { ColumnPattern } from '../../tables/index.js'
import type { Layer } from '../declared/form.js'
import { layered } from '../declared/layers.js'
import * as shown from './signs.js'

const { LAYOUTS, BILLING, DEATHS, FETAL, NOT_FETAL, NOTIFIED } = shown
const { admissions, deaths, oldDeaths, births, notifications } = LAYOUTS

/** Text even in a file that declares them as numbers. */
const CODES: ColumnPattern = {
  type: 'text',
  match: [
    ...['munic_res', 'munic_mov', 'mun_res', 'mun_mov', 'codmun*', 'cod_mun', 'codufmun', 'id_municip', 'id_mn_resi'],
    ...['cep', 'cod_cep', 'cnes', 'codestab', 'id_unidade', 'n_aih', 'aih', 'proc_rea', 'proc_solic'],
    ...['diag_princ', 'diag_secun', 'causabas', 'cbo', 'cbor', 'sexo', 'cs_sexo', 'raca_cor', 'racacor', 'cs_raca'],
  ],
}

const known = (own: readonly Layout[], ...clues: Clue[]): Signs => ({ own, isKnown: true, clues })
/** For a dataset whose columns nobody has confirmed. `own` are those that it may share. */
const unconfirmed = (own: readonly Layout[], ...clues: Clue[]): Signs => ({ own, clues })

const EVERY_SYSTEM: Layer = {
  contract: { patterns: [CODES], decimalMark: '.' },
  signs: { layouts: Object.values(LAYOUTS), own: [] },
}

const SYSTEMS: Readonly<Record<string, Layer>> = {
  cnes: { signs: known([LAYOUTS.facilities], ...shown.FACILITIES) },
  // `IDADE` starts with its unit, and the counts of children hold `99` and `XX`.
  sim: {
    contract: { patterns: [{ match: ['idade', 'qtdfilvivo', 'qtdfilmort'], type: 'text' }] },
    signs: unconfirmed([deaths], ...DEATHS),
  },
  sinasc: { signs: unconfirmed([births], ...shown.BIRTHS) },
  // Neither column says where or when the file belongs.
  sinan: {
    contract: { renames: { uf: 'uf_hospital', ano: 'ano_original' } },
    signs: unconfirmed([notifications], ...NOTIFIED),
  },
  // Some of these zips repeat their table as a CSV. Old ones may be in the DOS code page.
  'base-populacional-ibge': { read: { members: ['*.dbf', '*.dbc'] }, signs: { repeatedKeys: ['ano'] } },
}

export function systemOf(name = ''): Layer {
  const own = SYSTEMS[name]
  return layered(EVERY_SYSTEM, own?.read ? undefined : { read: { fallbackEncoding: 'windows-1252' } }, own)
}

const STAYS: Layer['contract'] = {
  patterns: [{ match: ['dt_inter', 'dt_saida'], type: 'date', format: ['YYYYMMDD', 'YYMMDD'] }],
}
const CONFIRMED: Layer = { signs: { isKnown: true } }
const OLD_DEATHS: Layer = { signs: known([oldDeaths], ...DEATHS, FETAL) }
const AFTER_INFANCY: Layer = { signs: known([deaths], ...DEATHS, FETAL, shown.INFANT) }

export const OWN_LAYERS: Readonly<Record<string, Layer>> = {
  'sih-rd': { contract: STAYS, signs: known([admissions], ...BILLING) },
  'sih-rj': { contract: STAYS, signs: known([admissions, LAYOUTS.rejected], ...BILLING) },
  'sih-er': {
    contract: STAYS,
    signs: { ...known([LAYOUTS.errors], shown.state('mun_mov', 'uf_zi')), repeatedKeys: ['ano', 'mes'] },
  },
  'sih-sp': { signs: known([LAYOUTS.services], ...shown.SERVICES) },
  'sia-pa': {
    contract: {
      patterns: [
        { match: ['pa_qtdpro', 'pa_qtdapr'], type: 'int64' },
        { match: ['pa_valpro', 'pa_valapr'], type: 'decimal(18,2)' },
      ],
    },
    signs: known([LAYOUTS.procedures], ...shown.PROCEDURES),
  },
  'cnes-lt': { signs: { own: [LAYOUTS.beds] } },
  ciha: { signs: known([LAYOUTS.privateCare], ...BILLING) },
  'cih-cr': { signs: unconfirmed([admissions, LAYOUTS.privateCare]) },
  'sim-do-cid09': OLD_DEATHS,
  'sim-doext-cid09': OLD_DEATHS,
  'sim-doinf-cid09': OLD_DEATHS,
  'sim-dofet-cid09': { signs: known([oldDeaths], ...DEATHS, NOT_FETAL) },
  'sim-do-cid10': { signs: known([deaths], ...DEATHS, FETAL) },
  'sim-dofet-cid10': { signs: known([deaths], ...DEATHS, NOT_FETAL) },
  'sim-doinf-cid10': { signs: known([deaths], ...DEATHS, FETAL, shown.NOT_INFANT) },
  'sim-domat-cid10': AFTER_INFANCY,
  'sim-doext-cid10': AFTER_INFANCY,
  'sinasc-dn': { signs: { own: [LAYOUTS.oldBirths, births], isKnown: true } },
  'sinan-chag': CONFIRMED,
  'sinan-deng': { ...CONFIRMED, contract: { renames: { ano: 'ano_dengue_anterior' } } },
  'sinan-mala': CONFIRMED,
  'sinan-pest': CONFIRMED,
  'sinan-sifg': CONFIRMED,
  resp: {
    // A field of DBF type D has the year first. No date fits both formats, as no month is 19 or 20.
    contract: { patterns: [{ match: ['dt_*'], type: 'date', format: ['DDMMYYYY', 'YYYYMMDD'] }] },
    signs: unconfirmed([notifications, births]),
  },
  pce: { signs: known([LAYOUTS.schistosomiasis], ...shown.CAMPAIGNS) },
  'base-populacional-ibge-pop': { signs: known([LAYOUTS.byAgeGroup]) },
  'base-populacional-ibge-pops': { signs: known([LAYOUTS.byAge]) },
  'base-populacional-ibge-popt': { signs: unconfirmed([LAYOUTS.totals]) },
}
