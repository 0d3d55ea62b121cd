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
export interface Series {
  readonly id: string
  readonly description: string
  /** Such as `2008 on`. */
  readonly span: string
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
type Members = Readonly<Record<string, readonly [span: string, description: string]>>
type Place = string | (Omit<Shelf, 'prefix'> & { readonly prefix?: string })

/** One series for each code, which takes the place of a `*` and, in upper case, starts the names of its files. */
function family(template: string, traits: Traits, places: readonly Place[], members: Members): Series[] {
  return Object.entries(members).map(([code, [span, description]]) => {
    const prefix = code.toUpperCase()
    const shelves = places.map((place) =>
      typeof place === 'string' ? { prefix, path: place.replace('*', prefix) } : { prefix, ...place },
    )
    const preliminary = shelves.some((shelf) => 'preliminary' in shelf)
    return { id: template.replace('*', code), description, span, ...traits, preliminary, shelves }
  })
}

const STATE_MONTHS = { period: 'month', scope: 'state' } as const
const STATE_YEARS = { period: 'year', scope: 'state', nationalTwin: true } as const
const NATION_YEARS = { period: 'year', scope: 'nation' } as const
const POPULATION = { ...NATION_YEARS, extension: 'zip' } as const

const SIH = 'SIHSUS/200801_/Dados'
const SIA = 'SIASUS/200801_/Dados'
const SINASC = 'SINASC/1996_/Dados/DNRES'

const DISEASES = {
  acbi: 'work accidents with biological material',
  acgr: 'serious work accidents',
  aida: 'AIDS in adults',
  aidc: 'AIDS in children',
  anim: 'accidents with venomous animals',
  antr: 'anti-rabies care',
  botu: 'botulism',
  canc: 'work-related cancer',
  chag: 'acute Chagas disease',
  chik: 'chikungunya',
  cole: 'cholera',
  coqu: 'whooping cough',
  deng: 'dengue',
  derm: 'occupational dermatoses',
  dift: 'diphtheria',
  espo: 'sporotrichosis',
  esqu: 'schistosomiasis',
  exan: 'measles and rubella',
  fmac: 'spotted fever',
  ftif: 'typhoid fever',
  hans: 'leprosy',
  hant: 'hantavirus disease',
  hepa: 'viral hepatitis',
  hiva: 'HIV in adults',
  hivc: 'HIV in children',
  hive: 'children exposed to HIV',
  hivg: 'HIV in pregnancy',
  iexo: 'poisoning',
  leiv: 'visceral leishmaniasis',
  lept: 'leptospirosis',
  lerd: 'repetitive strain injuries',
  ltan: 'cutaneous leishmaniasis',
  mala: 'malaria',
  meni: 'meningitis',
  ment: 'work-related mental disorders',
  ntra: 'trachoma',
  pair: 'noise-induced hearing loss',
  pest: 'plague',
  pfan: 'acute flaccid paralysis',
  pneu: 'pneumoconiosis',
  raiv: 'human rabies',
  rota: 'rotavirus',
  sdta: 'outbreaks of foodborne disease',
  sifa: 'acquired syphilis',
  sifc: 'congenital syphilis',
  sifg: 'syphilis in pregnancy',
  src: 'congenital rubella syndrome',
  teta: 'accidental tetanus',
  tetn: 'neonatal tetanus',
  toxc: 'congenital toxoplasmosis',
  toxg: 'toxoplasmosis in pregnancy',
  trac: 'trachoma surveys',
  tube: 'tuberculosis',
  varc: 'chickenpox',
  viol: 'interpersonal and self-inflicted violence',
  zika: 'Zika',
}

const SINAN: Members = Object.fromEntries(
  Object.entries(DISEASES).map(([code, disease]) => [code, ['about 2007 on', `Notifications: ${disease}`]]),
)

export const SERIES: readonly Series[] = [
  ...family(
    'sih-*',
    STATE_MONTHS,
    [
      { path: 'SIHSUS/199201_200712/Dados', to: 2007 },
      { path: SIH, from: 2008 },
    ],
    {
      rd: ['1992-01 on', 'Hospital admissions (AIH)'],
      sp: ['1997-06 on', 'Professional services in hospital admissions'],
    },
  ),
  ...family('sih-*', STATE_MONTHS, [SIH], {
    er: ['2011 on', 'Rejected hospital admissions, with their error codes'],
    rj: ['2008 on', 'Rejected hospital admissions'],
  }),
  ...family(
    'sia-*',
    STATE_MONTHS,
    [
      { path: 'SIASUS/199407_200712/Dados', to: 2007 },
      { path: SIA, from: 2008 },
    ],
    {
      pa: ['1994-07 on', 'Outpatient procedures'],
    },
  ),
  ...family('sia-*', STATE_MONTHS, [SIA], {
    ab: ['2008 on', 'Authorisations (APAC): bariatric surgery follow-up'],
    abo: ['2014 on', 'Authorisations (APAC): care after bariatric surgery'],
    acf: ['2014 on', 'Authorisations (APAC): arteriovenous fistulas'],
    ad: ['2008 on', 'Authorisations (APAC): miscellaneous'],
    am: ['2008 on', 'Authorisations (APAC): medicines'],
    an: ['2008 to 2014', 'Authorisations (APAC): nephrology'],
    aq: ['2008 on', 'Authorisations (APAC): chemotherapy'],
    ar: ['2008 on', 'Authorisations (APAC): radiotherapy'],
    atd: ['2014 on', 'Authorisations (APAC): dialysis'],
    ps: ['2012 on', 'Psychosocial care (RAAS)'],
    sad: ['2012 to 2018', 'Home care (RAAS)'],
  }),
  ...family('cnes-*', STATE_MONTHS, ['CNES/200508_/Dados/*'], {
    dc: ['2005 on', 'Health facilities: complementary data'],
    ee: ['2007 to 2021', 'Health facilities: teaching'],
    ef: ['2007 on', 'Health facilities: philanthropic'],
    ep: ['2007 on', 'Health facilities: teams'],
    eq: ['2005 on', 'Health facilities: equipment'],
    gm: ['2007 on', 'Health facilities: management and targets'],
    hb: ['2007 on', 'Health facilities: accreditations'],
    in: ['2007 on', 'Health facilities: incentives'],
    lt: ['2005 on', 'Health facilities: beds'],
    pf: ['2005 on', 'Health facilities: professionals'],
    rc: ['2007 on', 'Health facilities: contract rules'],
    sr: ['2005 on', 'Health facilities: specialised services'],
    st: ['2005 on', 'Health facilities'],
  }),
  ...family('cih-*', STATE_MONTHS, ['CIH/200801_201012/Dados'], {
    cr: ['2008 to 2011-04', 'Hospital admissions not paid by SUS'],
  }),
  ...family('*', STATE_MONTHS, ['CIHA/201101_/Dados'], {
    ciha: ['2011 on', 'Hospital and outpatient care not paid by SUS'],
  }),
  ...family('siscolo-*', STATE_MONTHS, ['SISCAN/SISCOLO4/Dados'], {
    cc: ['2006 to 2015', 'Cervical cytology'],
    hc: ['2006 to 2015', 'Cervical histopathology'],
  }),
  ...family('sismama-*', STATE_MONTHS, ['SISCAN/SISMAMA/Dados'], {
    cm: ['2009 to 2015', 'Breast cytology'],
    hm: ['2009 to 2015', 'Breast histopathology'],
  }),
  ...family('sisprenatal-*', STATE_MONTHS, ['SISPRENATAL/201201_/Dados'], { pn: ['2012 to 2014', 'Prenatal care'] }),
  ...family('sim-*-cid09', STATE_YEARS, [{ path: 'SIM/CID9/DORES', prefix: 'DOR' }], {
    do: ['1979 to 1995', 'Deaths, in ICD-9'],
  }),
  ...family('sim-*-cid10', STATE_YEARS, ['SIM/CID10/DORES', { path: 'SIM/PRELIM/DORES', preliminary: true }], {
    do: ['1996 on', 'Deaths, in ICD-10'],
  }),
  ...family('sim-*-cid09', NATION_YEARS, ['SIM/CID9/DOFET'], {
    doext: ['1979 to 1995', 'Deaths from external causes, in ICD-9'],
    dofet: ['1979 to 1995', 'Fetal deaths, in ICD-9'],
    doinf: ['1979 to 1995', 'Infant deaths, in ICD-9'],
  }),
  ...family('sim-*-cid10', NATION_YEARS, ['SIM/CID10/DOFET'], {
    doext: ['1996 on', 'Deaths from external causes, in ICD-10'],
    dofet: ['1996 on', 'Fetal deaths, in ICD-10'],
    doinf: ['1996 on', 'Infant deaths, in ICD-10'],
    domat: ['1996 on', 'Maternal deaths'],
    dorext: ['2013 on', 'Deaths of people who lived abroad'],
  }),
  ...family(
    'sinasc-*',
    STATE_YEARS,
    [
      { path: 'SINASC/1994_1995/Dados/DNRES', prefix: 'DNR', to: 1995 },
      { path: SINASC, from: 1996 },
      { path: 'SINASC/PRELIM/DNRES', preliminary: true },
    ],
    { dn: ['1994 on', 'Live births'] },
  ),
  ...family('sinasc-*', NATION_YEARS, [SINASC], { dnex: ['2014 on', 'Live births to mothers who live abroad'] }),
  ...family('sinan-*', NATION_YEARS, ['SINAN/DADOS/FINAIS', { path: 'SINAN/DADOS/PRELIM', preliminary: true }], SINAN),
  ...family('*', STATE_YEARS, ['*/DADOS'], {
    pce: ['1995 on', 'The schistosomiasis control programme'],
    resp: ['2015 on', 'Suspected congenital Zika syndrome'],
  }),
  ...family('*', NATION_YEARS, ['PAINEL_ONCOLOGIA/DADOS'], {
    po: ['2013 on', 'Cancer diagnoses and first treatments'],
  }),
  ...family('base-populacional-ibge-*', POPULATION, ['IBGE/POP'], {
    pop: ['1980 to 2012', 'Population: censuses and estimates'],
  }),
  ...family('base-populacional-ibge-*', POPULATION, ['IBGE/POPSVS'], {
    pops: ['2000 on', 'Population: estimates by sex and age'],
  }),
  ...family('base-populacional-ibge-*', POPULATION, ['IBGE/POPTCU'], {
    popt: ['1992 on', 'Population: estimates for the TCU'],
  }),
]

/** Editions of one zip that holds many tables. */
export const TERRITORY = 'base-territorial'
export const MAPS = 'base-territorial-mapas'
export const CONVERSIONS = 'base-territorial-conversao'

/** Maps and conversion files for TabWin. */
export const NOT_TABULAR: readonly string[] = [CONVERSIONS, MAPS]

export const DATASET_IDS: readonly string[] = [...SERIES.map(({ id }) => id), TERRITORY, ...NOT_TABULAR].sort()
