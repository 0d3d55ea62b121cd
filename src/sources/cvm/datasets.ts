import { type Clue, MEMBER_NAME, type Signs } from '../../lake/index.js'
import { msg, ownText } from '../../platform/index.js'
import type { ColumnPattern, Field } from '../../tables/index.js'
import { dueAfter } from '../calendar.js'
import type { Dataset, Files, Layer } from '../declared/form.js'
import { layoutOf } from '../declared/layers.js'
import { noSum } from '../views/apart.js'

const ROOT = 'https://dados.cvm.gov.br/dados'

// Few of the tables have confirmed columns, but every member of a zip has its period in its name.
const ACCOUNTS = layoutOf('financial statements', 'demonstrações financeiras', 'cnpj_cia grupo_dfp cd_conta vl_conta')
const DAILY = layoutOf("funds' daily reports", 'informes diários de fundos', 'dt_comptc vl_quota captc_dia resg_dia')
const FUNDS = layoutOf('the register of funds', 'cadastro de fundos', 'cnpj_fundo dt_reg dt_cancel sit rentab_fundo')
const MEMBERS: Clue = { column: MEMBER_NAME, forms: '*_YYYY *_YYYYMM' }
export const SIGNS: Signs = { layouts: [ACCOUNTS, DAILY, FUNDS], clues: [MEMBERS] }

const DATES: readonly ColumnPattern[] = [
  { type: 'text', match: ['*cnpj*', 'dt_hr*', 'dt_hora*'] },
  { type: 'date', match: ['dt_*'] },
]
const USUAL: Layer = { contract: { patterns: DATES } }
const COMPANY = 'cnpj_cia'
const STATEMENTS: Layer = {
  figures: /^vl_conta$/,
  apart: [
    // A bank's statement numbers its lines otherwise, so one line may have two codes among companies.
    { column: 'cd_conta', labels: ['ds_conta'], isOutline: true, per: [COMPANY] },
    { column: 'coluna_df', per: [COMPANY] },
    { column: 'ordem_exerc', per: [] },
    { column: 'escala_moeda', why: 'units', isNeverFiltered: true },
    { column: 'versao', why: 'repeats', per: [COMPANY, 'dt_refer'], isNeverFiltered: true },
    // A quarter lies beside the year so far. A balance sheet has no start, and is a stock.
    { column: 'dt_ini_exerc', why: 'repeats', per: [COMPANY, 'dt_fim_exerc'] },
    { column: 'dt_fim_exerc', why: 'repeats', per: [COMPANY, 'dt_ini_exerc'], spoils: ['sum'] },
  ],
  contract: {
    patterns: [...DATES, { type: 'decimal', match: ['vl_*', 'qt_*'] }, { type: 'int32', match: ['versao'] }],
  },
  signs: { own: [ACCOUNTS], clues: [MEMBERS, { column: 'dt_refer', forms: 'YYYY-*' }] },
}

const amount = (name: string): Field => ({ name, type: 'decimal(20,2)' })

/** Of the daily reports themselves, and not of another table in their zip. */
export const DAILY_FIELDS: readonly Field[] = [
  { name: 'tp_fundo_classe', type: 'text', aliases: ['tp_fundo'] },
  { name: 'cnpj_fundo_classe', type: 'text', aliases: ['cnpj_fundo'], required: true },
  { name: 'id_subclasse', type: 'text' },
  { name: 'dt_comptc', type: 'date', required: true },
  amount('vl_total'),
  { name: 'vl_quota', type: 'decimal(27,12)' },
  ...['vl_patrim_liq', 'captc_dia', 'resg_dia'].map(amount),
  { name: 'nr_cotst', type: 'int64' },
]

/** `path` is written `FOLDER/name.ext`, and the form of `from` says whether it has years or months. */
function filesAt(path: string, from?: string): Files {
  const [, folder, name, extension] = /^(.+)\/(.+)\.(\w+)$/.exec(path) ?? []
  const urlOf = (period: string): string => `${ROOT}/${folder}/DADOS/${name}${period}.${extension}`
  if (!from) return { name, url: urlOf('') }
  // The filings about a year are made during the next.
  return from.includes('-')
    ? { name, from, every: 'month', lag: 3, url: urlOf('_{year}{month}') }
    : { name, from, every: 'year', lag: 6, url: urlOf('_{year}') }
}

function dataset(id: string, en: string, pt: string, ...files: Files[]): Dataset {
  return { id, description: { en, pt }, system: USUAL, files }
}

function filing(kind: string, from: string, en: string, pt: string): Dataset {
  const files = filesAt(`CIA_ABERTA/DOC/${kind.toUpperCase()}/${kind}_cia_aberta.zip`, from)
  return dataset(`cia-${kind}`, `Listed companies: ${en}`, `Companhias abertas: ${pt}`, files)
}

const register = (id: string, folder: string, en: string, pt: string): Dataset =>
  dataset(id, `Register of ${en}`, `Cadastro de ${pt}`, filesAt(`${folder}/CAD/cad_${folder.toLowerCase()}.zip`))

function securities(kind: string, from: string, en: string, pt: string): Dataset {
  const statements = filesAt(`SECURIT/DOC/DFIN_${kind.toUpperCase()}/dfin_${kind}.csv`, from)
  const reports = filesAt(`SECURIT/DOC/INF_MENSAL_${kind.toUpperCase()}/inf_mensal_${kind}.zip`, '2019')
  return dataset(`securit-${kind}`, en, pt, { ...statements, table: 'dfin' }, { ...reports, table: 'inf-mensal' })
}

export const DAILY_REPORTS: Dataset = {
  id: 'fi-inf-diario',
  description: msg('source.earlier-years', {
    text: ownText({
      en: 'Funds: daily quotas and flows',
      pt: 'Fundos: informes diários de cotas, captações e resgates',
    }),
    from: 2000,
  }),
  system: USUAL,
  figures: /^(vl_total|vl_patrim_liq|nr_cotst)$/,
  apart: [
    noSum(/^vl_quota$/),
    { column: 'dt_comptc', why: 'periods', per: [], spoils: ['sum'], measures: /^(vl_total|vl_patrim_liq|nr_cotst)$/ },
  ],
  files: [filesAt('FI/DOC/INF_DIARIO/inf_diario_fi.zip', '2021-01')],
  signs: { own: [DAILY], clues: [MEMBERS, { column: 'dt_comptc', forms: 'YYYY-MM-*' }] },
  // The earlier years come whole, and only when they are asked for.
  list: ({ years = [] }, months) => [
    ...years
      .filter((year) => year >= 2000 && year <= 2020)
      .map((year) => ({
        url: `${ROOT}/FI/DOC/INF_DIARIO/DADOS/HIST/inf_diario_fi_${year}.zip`,
        ...{ folder: 'fi-inf-diario', base: `inf_diario_fi_${year}`, extension: 'zip' },
        ...{ slice: { year }, dueBy: dueAfter({ year }, 6) },
      })),
    ...months,
  ],
}

// biome-ignore format: a table
export const DATASETS: readonly Dataset[] = [
  dataset('cia-cad', 'Register of listed companies', 'Cadastro de companhias abertas',
    filesAt('CIA_ABERTA/CAD/cad_cia_aberta.csv')),
  {
    ...dataset('fi-cad', 'Register of investment funds, their classes and its history',
      'Cadastro de fundos de investimento, com classes e histórico', filesAt('FI/CAD/cad_fi.csv'),
      { ...filesAt('FI/CAD/cad_fi_hist.zip'), table: 'hist' },
      { ...filesAt('FI/CAD/registro_fundo_classe.zip'), table: 'registro' }),
    signs: { own: [FUNDS], clues: [] },
  },
  register('intermed-cad', 'INTERMED', 'brokers and other intermediaries', 'corretoras e outros intermediários'),
  register('auditor-cad', 'AUDITOR', 'auditors', 'auditores independentes'),
  register('agente-auton-cad', 'AGENTE_AUTON', 'independent investment agents', 'agentes autônomos de investimento'),
  register('agente-fiduc-cad', 'AGENTE_FIDUC', 'trustees', 'agentes fiduciários'),
  register('consultor-cad', 'CONSULTOR_VLMOB', 'securities advisers', 'consultores de valores mobiliários'),
  register('adm-cart-cad', 'ADM_CART', 'portfolio managers', 'administradores de carteira'),
  dataset('ofertas', 'Public offerings', 'Ofertas públicas de distribuição',
    filesAt('OFERTA/DISTRIB/oferta_distribuicao.zip')),
  {
    ...filing('dfp', '2010', 'yearly financial statements', 'demonstrações financeiras padronizadas (DFP)'),
    system: STATEMENTS,
  },
  { ...filing('itr', '2011', 'quarterly financial statements', 'informações trimestrais (ITR)'), system: STATEMENTS },
  filing('fre', '2010', 'reference forms', 'formulários de referência (FRE)'),
  filing('fca', '2010', 'registration forms', 'formulários cadastrais (FCA)'),
  filing('ipe', '2003', 'periodic and occasional filings', 'documentos periódicos e eventuais (IPE)'),
  filing('cgvn', '2018', 'reports on governance', 'informes do código de governança'),
  DAILY_REPORTS,
  dataset('fi-cda', 'Funds: portfolios', 'Fundos: composição das carteiras (CDA)',
    filesAt('FI/DOC/CDA/cda_fi.zip', '2023-01')),
  dataset('fi-lamina', 'Funds: fact sheets', 'Fundos: lâminas', filesAt('FI/DOC/LAMINA/lamina_fi.zip', '2019-01')),
  dataset('fi-perfil', 'Funds: monthly profiles', 'Fundos: perfis mensais',
    filesAt('FI/DOC/PERFIL_MENSAL/perfil_mensal_fi.csv', '2019-01')),
  dataset('fi-balancete', 'Funds: trial balances', 'Fundos: balancetes',
    filesAt('FI/DOC/BALANCETE/balancete_fi.zip', '2015-01')),
  dataset('fi-entrega', 'Funds: documents delivered', 'Fundos: documentos entregues',
    filesAt('FI/DOC/ENTREGA/fi_entrega_documento.zip', '2025-01')),
  dataset('fi-extrato', 'Funds: extracts of their rules', 'Fundos: extratos das informações',
    filesAt('FI/DOC/EXTRATO/extrato_fi.csv', '2015')),
  dataset('fii-inf-mensal', 'Real estate funds: monthly reports', 'Fundos imobiliários: informes mensais',
    filesAt('FII/DOC/INF_MENSAL/inf_mensal_fii.zip', '2016')),
  dataset('fii-inf-trim', 'Real estate funds: quarterly reports', 'Fundos imobiliários: informes trimestrais',
    filesAt('FII/DOC/INF_TRIMESTRAL/inf_trimestral_fii.zip', '2016')),
  dataset('fii-inf-anual', 'Real estate funds: yearly reports', 'Fundos imobiliários: informes anuais',
    filesAt('FII/DOC/INF_ANUAL/inf_anual_fii.zip', '2016')),
  dataset('fii-dfin', 'Real estate funds: financial statements', 'Fundos imobiliários: demonstrações financeiras',
    filesAt('FII/DOC/DFIN/dfin_fii.csv', '2016')),
  dataset('fidc-inf-mensal', 'Receivables funds: monthly reports', 'FIDC: informes mensais',
    filesAt('FIDC/DOC/INF_MENSAL/inf_mensal_fidc.zip', '2025-01')),
  dataset('fiagro-inf-mensal', 'Agribusiness funds: monthly reports', 'Fiagro: informes mensais',
    filesAt('FIAGRO/DOC/INF_MENSAL/inf_mensal_fiagro.zip', '2025-05')),
  dataset('fip-inf', 'Private equity funds: periodic reports', 'FIP: informes trimestrais e quadrimestrais',
    { ...filesAt('FIP/DOC/INF_TRIMESTRAL/inf_trimestral_fip.csv', '2010'), to: '2023' },
    filesAt('FIP/DOC/INF_QUADRIMESTRAL/inf_quadrimestral_fip.csv', '2024')),
  securities('cra', '2019', 'Agribusiness receivables certificates', 'Certificados de recebíveis do agronegócio (CRA)'),
  securities('cri', '2018', 'Real estate receivables certificates', 'Certificados de recebíveis imobiliários (CRI)'),
]
