import type { Entry } from '../../platform/index.js'
import type { Dataset } from '../declared/form.js'
import { BY_MONTH, BY_YEAR } from '../period.js'
import { DISEASES } from './diseases.js'
import { OWN_LAYERS, systemOf } from './systems.js'

/** A folder of the FTP server that holds files of a series. */
export interface Shelf {
  /** From `/dissemin/publicos`. */
  readonly path: string
  /** What the names start with, before the state and the period. */
  readonly prefix: string
  readonly preliminary?: boolean
  /** The first and last years, where a series is divided between folders. */
  readonly from?: number
  readonly to?: number
}

/** A dataset that is published period by period. */
export interface Series extends Dataset {
  readonly period: 'month' | 'year'
  readonly scope: 'state' | 'nation'
  /** A `BR` file repeats the rows of the states' files. */
  readonly nationalTwin?: boolean
  /** A period is first published in a preliminary edition. */
  readonly preliminary?: boolean
  /** Default `dbc`. */
  readonly extension?: string
  readonly shelves: readonly Shelf[]
}

type Traits = Pick<Series, 'period' | 'scope' | 'nationalTwin' | 'extension'>
/** A span is its first period, or `first/last`. */
type Members = Readonly<Record<string, readonly [span: string | Entry, en: string, pt: string]>>
type Place = string | (Omit<Shelf, 'prefix'> & { readonly prefix?: string })

/** One series for each code, which takes the place of a `*` and, in upper case, starts the names of its files. */
function family(template: string, traits: Traits, places: readonly Place[], members: Members): Series[] {
  return Object.entries(members).map(([code, [span, en, pt]]) => {
    const prefix = code.toUpperCase()
    const shelves = places.map((place) =>
      typeof place === 'string' ? { prefix, path: place.replace('*', prefix) } : { prefix, ...place },
    )
    const preliminary = shelves.some((shelf) => 'preliminary' in shelf)
    const [id, byState] = [template.replace('*', code), traits.scope === 'state']
    // `sih` stands for all of `sih-*`.
    const system = /^(base-populacional-ibge|[a-z]+)-/.exec(id)?.[1]
    const [from, to] = typeof span === 'string' ? span.split('/') : []
    return {
      ...{ id, description: { en, pt }, ...traits, preliminary, shelves },
      coverage: typeof span === 'string' ? { from, to, every: traits.period, byState } : span,
      aliases: system ? [system] : [],
      system: systemOf(system),
      partitionTypes: traits.period === 'month' ? BY_MONTH : BY_YEAR,
      constantColumns: [
        ...(preliminary ? [{ name: 'preliminar', type: 'boolean' } as const] : []),
        ...(byState ? [{ name: 'uf', type: 'text' } as const] : []),
      ],
      ...OWN_LAYERS[id],
    }
  })
}

const STATE_MONTHS = { period: 'month', scope: 'state' } as const
const STATE_YEARS = { period: 'year', scope: 'state', nationalTwin: true } as const
const NATION_YEARS = { period: 'year', scope: 'nation' } as const
const POPULATION = { ...NATION_YEARS, extension: 'zip' } as const

const SIH = 'SIHSUS/200801_/Dados'
const SIA = 'SIASUS/200801_/Dados'
const SINASC = 'SINASC/1996_/Dados/DNRES'
const EARLY_BIRTHS = { path: 'SINASC/1994_1995/Dados/DNRES', prefix: 'DNR', to: 1995 }
const BIRTHS = [EARLY_BIRTHS, { path: SINASC, from: 1996 }, { path: 'SINASC/PRELIM/DNRES', preliminary: true }]

const splitAt2008 = (before: string, since: string): Place[] => [
  { path: before, to: 2007 },
  { path: since, from: 2008 },
]

const SINAN_SPAN = { en: 'about 2007 on, yearly', pt: 'desde cerca de 2007, anual' }
const SINAN: Members = Object.fromEntries(
  Object.entries(DISEASES).map(([code, [en, pt]]) => [
    code,
    [SINAN_SPAN, `Notifications: ${en}`, `Notificações: ${pt}`],
  ]),
)

export const SERIES: readonly Series[] = [
  ...family('sih-*', STATE_MONTHS, splitAt2008('SIHSUS/199201_200712/Dados', SIH), {
    rd: ['1992-01', 'Hospital admissions (AIH)', 'Internações hospitalares (AIH reduzida)'],
    sp: ['1997-06', 'Professional services in hospital admissions', 'Serviços profissionais das internações'],
  }),
  ...family('sih-*', STATE_MONTHS, [SIH], {
    er: ['2011', 'Rejected hospital admissions, with their error codes', 'AIH rejeitadas, com os códigos de erro'],
    rj: ['2008', 'Rejected hospital admissions', 'AIH rejeitadas'],
  }),
  ...family('sia-*', STATE_MONTHS, splitAt2008('SIASUS/199407_200712/Dados', SIA), {
    pa: ['1994-07', 'Outpatient procedures', 'Produção ambulatorial'],
  }),
  ...family('sia-*', STATE_MONTHS, [SIA], {
    ab: ['2008', 'Authorisations (APAC): bariatric surgery follow-up', 'APAC: acompanhamento de cirurgia bariátrica'],
    abo: ['2014', 'Authorisations (APAC): care after bariatric surgery', 'APAC: pós-cirurgia bariátrica'],
    acf: ['2014', 'Authorisations (APAC): arteriovenous fistulas', 'APAC: confecção de fístula arteriovenosa'],
    ad: ['2008', 'Authorisations (APAC): miscellaneous', 'APAC: laudos diversos'],
    am: ['2008', 'Authorisations (APAC): medicines', 'APAC: medicamentos'],
    an: ['2008/2014', 'Authorisations (APAC): nephrology', 'APAC: nefrologia'],
    aq: ['2008', 'Authorisations (APAC): chemotherapy', 'APAC: quimioterapia'],
    ar: ['2008', 'Authorisations (APAC): radiotherapy', 'APAC: radioterapia'],
    atd: ['2014', 'Authorisations (APAC): dialysis', 'APAC: tratamento dialítico'],
    bi: ['2008', 'Outpatient care, patient by patient (BPA-I)', 'Produção ambulatorial individualizada (BPA-I)'],
    ps: ['2012', 'Psychosocial care (RAAS)', 'Atenção psicossocial (RAAS)'],
    sad: ['2012/2018', 'Home care (RAAS)', 'Atenção domiciliar (RAAS)'],
  }),
  ...family('cnes-*', STATE_MONTHS, ['CNES/200508_/Dados/*'], {
    dc: ['2005', 'Health facilities: complementary data', 'CNES: dados complementares'],
    ee: ['2007/2021', 'Health facilities: teaching', 'CNES: estabelecimentos de ensino'],
    ef: ['2007', 'Health facilities: philanthropic', 'CNES: estabelecimentos filantrópicos'],
    ep: ['2007', 'Health facilities: teams', 'CNES: equipes'],
    eq: ['2005', 'Health facilities: equipment', 'CNES: equipamentos'],
    gm: ['2007', 'Health facilities: management and targets', 'CNES: gestão e metas'],
    hb: ['2007', 'Health facilities: accreditations', 'CNES: habilitações'],
    in: ['2007', 'Health facilities: incentives', 'CNES: incentivos'],
    lt: ['2005', 'Health facilities: beds', 'CNES: leitos'],
    pf: ['2005', 'Health facilities: professionals', 'CNES: profissionais'],
    rc: ['2007', 'Health facilities: contract rules', 'CNES: regras contratuais'],
    sr: ['2005', 'Health facilities: specialised services', 'CNES: serviços especializados'],
    st: ['2005', 'Health facilities', 'CNES: estabelecimentos de saúde'],
  }),
  ...family('cih-*', STATE_MONTHS, ['CIH/200801_201012/Dados'], {
    cr: ['2008/2011-04', 'Hospital admissions not paid by SUS', 'Internações não pagas pelo SUS'],
  }),
  ...family('*', STATE_MONTHS, ['CIHA/201101_/Dados'], {
    ciha: ['2011', 'Hospital and outpatient care not paid by SUS', 'Internações e atendimentos não pagos pelo SUS'],
  }),
  ...family('siscolo-*', STATE_MONTHS, ['SISCAN/SISCOLO4/Dados'], {
    cc: ['2006/2015', 'Cervical cytology', 'Citopatologia do colo do útero'],
    hc: ['2006/2015', 'Cervical histopathology', 'Histopatologia do colo do útero'],
  }),
  ...family('sismama-*', STATE_MONTHS, ['SISCAN/SISMAMA/Dados'], {
    cm: ['2009/2015', 'Breast cytology', 'Citopatologia de mama'],
    hm: ['2009/2015', 'Breast histopathology', 'Histopatologia de mama'],
  }),
  ...family('sisprenatal-*', STATE_MONTHS, ['SISPRENATAL/201201_/Dados'], {
    pn: ['2012/2014', 'Prenatal care', 'Pré-natal'],
  }),
  ...family('sim-*-cid09', STATE_YEARS, [{ path: 'SIM/CID9/DORES', prefix: 'DOR' }], {
    do: ['1979/1995', 'Deaths, in ICD-9', 'Óbitos, na CID-9'],
  }),
  ...family('sim-*-cid10', STATE_YEARS, ['SIM/CID10/DORES', { path: 'SIM/PRELIM/DORES', preliminary: true }], {
    do: ['1996', 'Deaths, in ICD-10', 'Óbitos, na CID-10'],
  }),
  ...family('sim-*-cid09', NATION_YEARS, ['SIM/CID9/DOFET'], {
    doext: ['1979/1995', 'Deaths from external causes, in ICD-9', 'Óbitos por causas externas, na CID-9'],
    dofet: ['1979/1995', 'Fetal deaths, in ICD-9', 'Óbitos fetais, na CID-9'],
    doinf: ['1979/1995', 'Infant deaths, in ICD-9', 'Óbitos infantis, na CID-9'],
  }),
  ...family('sim-*-cid10', NATION_YEARS, ['SIM/CID10/DOFET', { path: 'SIM/PRELIM/DOFET', preliminary: true }], {
    doext: ['1996', 'Deaths from external causes, in ICD-10', 'Óbitos por causas externas, na CID-10'],
    dofet: ['1996', 'Fetal deaths, in ICD-10', 'Óbitos fetais, na CID-10'],
    doinf: ['1996', 'Infant deaths, in ICD-10', 'Óbitos infantis, na CID-10'],
    domat: ['1996', 'Maternal deaths', 'Óbitos maternos'],
  }),
  ...family('sim-*-cid10', NATION_YEARS, ['SIM/CID10/DOFET'], {
    dorext: ['2013', 'Deaths of people who lived abroad', 'Óbitos de residentes no exterior'],
  }),
  ...family('sinasc-*', STATE_YEARS, BIRTHS, { dn: ['1994', 'Live births', 'Nascidos vivos'] }),
  ...family('sinasc-*', NATION_YEARS, [SINASC], {
    dnex: ['2014', 'Live births to mothers who live abroad', 'Nascidos vivos de mães residentes no exterior'],
  }),
  ...family('sinan-*', NATION_YEARS, ['SINAN/DADOS/FINAIS', { path: 'SINAN/DADOS/PRELIM', preliminary: true }], SINAN),
  ...family('*', STATE_YEARS, ['*/DADOS'], {
    pce: ['1995', 'The schistosomiasis control programme', 'Programa de Controle da Esquistossomose'],
    resp: ['2015', 'Suspected congenital Zika syndrome', 'Casos suspeitos de síndrome congênita do zika'],
  }),
  ...family('*', NATION_YEARS, ['PAINEL_ONCOLOGIA/DADOS'], {
    po: ['2013', 'Cancer diagnoses and first treatments', 'Painel de Oncologia: diagnósticos e primeiros tratamentos'],
  }),
  ...family('base-populacional-ibge-*', POPULATION, ['IBGE/POP'], {
    pop: ['1980/2012', 'Population: censuses and estimates', 'População: censos e estimativas'],
  }),
  ...family('base-populacional-ibge-*', POPULATION, ['IBGE/POPSVS'], {
    pops: ['2000', 'Population: estimates by sex and age', 'População: estimativas por sexo e idade'],
  }),
  ...family('base-populacional-ibge-*', POPULATION, ['IBGE/POPTCU'], {
    popt: ['1992', 'Population: estimates for the TCU', 'População: estimativas para o TCU'],
  }),
]

/** Editions of one zip that holds many tables. */
export const TERRITORY = 'base-territorial'
export const MAPS = 'base-territorial-mapas'
export const CONVERSIONS = 'base-territorial-conversao'

/** Maps and conversion files for TabWin. */
export const NOT_TABULAR: readonly string[] = [CONVERSIONS, MAPS]
