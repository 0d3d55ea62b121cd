/** One file, or one series of files, of a dataset. */
export interface Series {
  /** Under `/dados`, without the `DADOS` that ends it. */
  readonly folder: string
  /** The remote name, without its period. */
  readonly slug: string
  readonly extension: string
  readonly period?: 'year' | 'month'
  /** `2010`, or `2021-01`. */
  readonly from?: string
  readonly to?: number
  /** What its tables are called after the dataset's id, where the dataset has others. */
  readonly table?: string
}

export interface Dataset {
  readonly id: string
  readonly description: string
  readonly series: readonly Series[]
}

/** `path` is written `FOLDER/name.ext`, and the form of `from` says whether it has years or months. */
function series(path: string, from?: string, more?: Pick<Series, 'to' | 'table'>): Series {
  const [, folder = '', slug = '', extension = ''] = /^(.+)\/(.+)\.(\w+)$/.exec(path) ?? []
  return { folder, slug, extension, from, period: from ? (from.includes('-') ? 'month' : 'year') : undefined, ...more }
}

const dataset = (id: string, description: string, ...all: Series[]): Dataset => ({ id, description, series: all })

const filing = (kind: string, from: string, description: string): Dataset =>
  dataset(
    `cia-${kind}`,
    `Listed companies: ${description}`,
    series(`CIA_ABERTA/DOC/${kind.toUpperCase()}/${kind}_cia_aberta.zip`, from),
  )

const register = (id: string, folder: string, subject: string): Dataset =>
  dataset(id, `Register of ${subject}`, series(`${folder}/CAD/cad_${folder.toLowerCase()}.zip`))

const securities = (kind: string, from: string, description: string): Dataset =>
  dataset(
    `securit-${kind}`,
    description,
    series(`SECURIT/DOC/DFIN_${kind.toUpperCase()}/dfin_${kind}.csv`, from, { table: 'dfin' }),
    series(`SECURIT/DOC/INF_MENSAL_${kind.toUpperCase()}/inf_mensal_${kind}.zip`, '2019', { table: 'inf-mensal' }),
  )

export const DAILY_REPORTS = 'fi-inf-diario'

export const DATASETS: readonly Dataset[] = [
  dataset('cia-cad', 'Register of listed companies', series('CIA_ABERTA/CAD/cad_cia_aberta.csv')),
  dataset(
    'fi-cad',
    'Register of investment funds, their classes and its history',
    series('FI/CAD/cad_fi.csv'),
    series('FI/CAD/cad_fi_hist.zip', undefined, { table: 'hist' }),
    series('FI/CAD/registro_fundo_classe.zip', undefined, { table: 'registro' }),
  ),
  register('intermed-cad', 'INTERMED', 'brokers and other intermediaries'),
  register('auditor-cad', 'AUDITOR', 'auditors'),
  register('agente-auton-cad', 'AGENTE_AUTON', 'independent investment agents'),
  register('agente-fiduc-cad', 'AGENTE_FIDUC', 'trustees'),
  register('consultor-cad', 'CONSULTOR_VLMOB', 'securities advisers'),
  register('adm-cart-cad', 'ADM_CART', 'portfolio managers'),
  dataset('ofertas', 'Public offerings', series('OFERTA/DISTRIB/oferta_distribuicao.zip')),
  filing('dfp', '2010', 'yearly financial statements'),
  filing('itr', '2011', 'quarterly financial statements'),
  filing('fre', '2010', 'reference forms'),
  filing('fca', '2010', 'registration forms'),
  filing('ipe', '2003', 'periodic and occasional filings'),
  filing('cgvn', '2018', 'reports on governance'),
  dataset(
    DAILY_REPORTS,
    'Funds: daily quotas and flows; from 2000 with --years',
    series('FI/DOC/INF_DIARIO/inf_diario_fi.zip', '2021-01'),
  ),
  dataset('fi-cda', 'Funds: portfolios', series('FI/DOC/CDA/cda_fi.zip', '2023-01')),
  dataset('fi-lamina', 'Funds: fact sheets', series('FI/DOC/LAMINA/lamina_fi.zip', '2019-01')),
  dataset('fi-perfil', 'Funds: monthly profiles', series('FI/DOC/PERFIL_MENSAL/perfil_mensal_fi.csv', '2019-01')),
  dataset('fi-balancete', 'Funds: trial balances', series('FI/DOC/BALANCETE/balancete_fi.zip', '2015-01')),
  dataset('fi-entrega', 'Funds: documents delivered', series('FI/DOC/ENTREGA/fi_entrega_documento.zip', '2025-01')),
  dataset('fi-extrato', 'Funds: extracts of their rules', series('FI/DOC/EXTRATO/extrato_fi.csv', '2015')),
  dataset(
    'fii-inf-mensal',
    'Real estate funds: monthly reports',
    series('FII/DOC/INF_MENSAL/inf_mensal_fii.zip', '2016'),
  ),
  dataset(
    'fii-inf-trim',
    'Real estate funds: quarterly reports',
    series('FII/DOC/INF_TRIMESTRAL/inf_trimestral_fii.zip', '2016'),
  ),
  dataset('fii-inf-anual', 'Real estate funds: yearly reports', series('FII/DOC/INF_ANUAL/inf_anual_fii.zip', '2016')),
  dataset('fii-dfin', 'Real estate funds: financial statements', series('FII/DOC/DFIN/dfin_fii.csv', '2016')),
  dataset(
    'fidc-inf-mensal',
    'Receivables funds: monthly reports',
    series('FIDC/DOC/INF_MENSAL/inf_mensal_fidc.zip', '2025-01'),
  ),
  dataset(
    'fiagro-inf-mensal',
    'Agribusiness funds: monthly reports',
    series('FIAGRO/DOC/INF_MENSAL/inf_mensal_fiagro.zip', '2025-05'),
  ),
  dataset(
    'fip-inf',
    'Private equity funds: periodic reports',
    series('FIP/DOC/INF_TRIMESTRAL/inf_trimestral_fip.csv', '2010', { to: 2023 }),
    series('FIP/DOC/INF_QUADRIMESTRAL/inf_quadrimestral_fip.csv', '2024'),
  ),
  securities('cra', '2019', 'Agribusiness receivables certificates'),
  securities('cri', '2018', 'Real estate receivables certificates'),
]
