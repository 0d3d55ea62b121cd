// What the datasets of each system share, and what single datasets add to it.

import type { Clue, Layout, Signs } from '../../lake/index.js'
import type { Layer } from '../declared/form.js'
import { layered } from '../declared/layers.js'
import * as notes from './notes.js'
import * as shown from './signs.js'
import * as types from './types.js'

const { LAYOUTS, BILLING, DEATHS, FETAL, NOT_FETAL, NOTIFIED } = shown
const { admissions, deaths, oldDeaths, births, notifications } = LAYOUTS

const known = (own: readonly Layout[], ...clues: Clue[]): Signs => ({ own, isKnown: true, clues })
/** For a dataset whose columns nobody has confirmed. `own` are those that it may share. */
const unconfirmed = (own: readonly Layout[], ...clues: Clue[]): Signs => ({ own, clues })

const EVERY_SYSTEM: Layer = {
  contract: { version: 2, patterns: types.EVERY_SYSTEM, decimalMark: '.' },
  signs: { layouts: Object.values(LAYOUTS), own: [] },
}

const STAYS: Layer = { contract: { patterns: types.HOSPITALS }, columns: notes.ADMISSIONS }

const SYSTEMS: Readonly<Record<string, Layer>> = {
  cnes: {
    contract: { patterns: types.FACILITIES },
    columns: notes.FACILITIES,
    signs: known([LAYOUTS.facilities], ...shown.FACILITIES),
  },
  sim: { contract: { patterns: types.DEATHS }, columns: notes.DEATHS, signs: unconfirmed([deaths], ...DEATHS) },
  sinasc: {
    contract: { patterns: types.BIRTHS },
    columns: notes.BIRTHS,
    signs: unconfirmed([births], ...shown.BIRTHS),
  },
  sih: STAYS,
  cih: STAYS,
  sia: { contract: { patterns: types.OUTPATIENTS }, columns: notes.OUTPATIENTS },
  // Neither column says where or when the file belongs.
  sinan: {
    contract: { renames: { uf: 'uf_hospital', ano: 'ano_original' } },
    columns: notes.NOTIFICATIONS,
    signs: unconfirmed([notifications], ...NOTIFIED),
  },
  // Some of these zips repeat their table as a CSV. Old ones may be in the DOS code page.
  'base-populacional-ibge': {
    read: { members: ['*.dbf', '*.dbc'] },
    columns: notes.POPULATION,
    figures: /^pop(ulacao)?$/,
    signs: { repeatedKeys: ['ano'] },
  },
}

export function systemOf(name = ''): Layer {
  const own = SYSTEMS[name]
  return layered(EVERY_SYSTEM, own?.read ? undefined : { read: { fallbackEncoding: 'windows-1252' } }, own)
}

const CONFIRMED: Layer = { signs: { isKnown: true } }
const OLD_DEATHS: Layer = { columns: notes.OLD_DEATHS, signs: known([oldDeaths], ...DEATHS, FETAL) }
const AFTER_INFANCY: Layer = { signs: known([deaths], ...DEATHS, FETAL, shown.INFANT) }

export const OWN_LAYERS: Readonly<Record<string, Layer>> = {
  'sih-rd': { signs: known([admissions], ...BILLING) },
  'sih-rj': { signs: known([admissions, LAYOUTS.rejected], ...BILLING) },
  'sih-er': {
    signs: { ...known([LAYOUTS.errors], shown.state('mun_mov', 'uf_zi')), repeatedKeys: ['ano', 'mes'] },
  },
  'sih-sp': { signs: known([LAYOUTS.services], ...shown.SERVICES) },
  'sia-pa': { signs: known([LAYOUTS.procedures], ...shown.PROCEDURES) },
  'cnes-lt': { signs: { own: [LAYOUTS.beds] } },
  ciha: { ...STAYS, signs: known([LAYOUTS.privateCare], ...BILLING) },
  'cih-cr': { signs: unconfirmed([admissions, LAYOUTS.privateCare]) },
  'sim-do-cid09': OLD_DEATHS,
  'sim-doext-cid09': OLD_DEATHS,
  'sim-doinf-cid09': OLD_DEATHS,
  'sim-dofet-cid09': { ...OLD_DEATHS, signs: known([oldDeaths], ...DEATHS, NOT_FETAL) },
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
  resp: { contract: { patterns: types.ZIKA }, signs: unconfirmed([notifications, births]) },
  pce: { contract: { patterns: types.CAMPAIGNS }, signs: known([LAYOUTS.schistosomiasis], ...shown.CAMPAIGNS) },
  po: { contract: { patterns: types.CANCER } },
  'base-populacional-ibge-pop': { signs: known([LAYOUTS.byAgeGroup]) },
  'base-populacional-ibge-pops': { signs: known([LAYOUTS.byAge]) },
  'base-populacional-ibge-popt': { signs: unconfirmed([LAYOUTS.totals]) },
}
