// The built-in sources. Their descriptions stand here, so that the help can list them without loading any.
import type { Entry } from '../platform/index.js'
import type { Source } from './declared/form.js'
import type { Answers } from './views/form.js'

/** Datasets in which each period repeats the whole stock. */
export interface Snapshots {
  readonly datasets: RegExp
  /** The partitions that name a period. */
  readonly columns: readonly string[]
  /** Where a period comes in parts: how many, and the start of a Parquet's name, whose group tells its part. */
  readonly parts?: readonly [count: number, name: RegExp]
}

interface BuiltIn {
  readonly description: Entry
  /** As a reference names its author. */
  readonly publisher: string
  readonly site: string
  load(): Promise<{ readonly default: Source }>
  /** The first that matches a dataset applies. */
  readonly snapshots?: readonly Snapshots[]
  /** A query loads these alone. */
  loadAnswers?(): Promise<Answers>
}

const MONTH = ['ano', 'mes']
const IBGE = 'Instituto Brasileiro de Geografia e Estatística'
const TREASURY = 'Brasil. Secretaria do Tesouro Nacional'

// biome-ignore format: a table
export const BUILT_IN: ReadonlyMap<string, BuiltIn> = new Map(Object.entries<BuiltIn>({
  anac: {
    description: { en: 'Civil aviation (ANAC)', pt: 'Aviação civil (ANAC)' },
    publisher: 'Agência Nacional de Aviação Civil', site: 'https://www.gov.br/anac',
    load: () => import('./anac/source.js'),
  },
  anp: {
    description: { en: 'Oil, gas and fuel prices (ANP)', pt: 'Petróleo, gás e preços de combustíveis (ANP)' },
    publisher: 'Agência Nacional do Petróleo, Gás Natural e Biocombustíveis', site: 'https://www.gov.br/anp',
    load: () => import('./anp/source.js'),
  },
  'bcb-sgs': {
    description: { en: 'Time series (Banco Central, SGS)', pt: 'Séries temporais (Banco Central, SGS)' },
    publisher: 'Banco Central do Brasil', site: 'https://www3.bcb.gov.br/sgspub',
    load: () => import('./bcb-sgs/source.js'),
    loadAnswers: () => import('./bcb-sgs/views.js'),
  },
  comex: {
    description: { en: 'Foreign trade (MDIC, Comex Stat)', pt: 'Comércio exterior (MDIC, Comex Stat)' },
    publisher: 'Brasil. Ministério do Desenvolvimento, Indústria, Comércio e Serviços', site: 'https://balanca.mdic.gov.br',
    load: () => import('./comex/source.js'),
    loadAnswers: () => import('./comex/views.js'),
  },
  cvm: {
    description: { en: 'Companies and investment funds (CVM)', pt: 'Companhias abertas e fundos de investimento (CVM)' },
    publisher: 'Comissão de Valores Mobiliários', site: 'https://dados.cvm.gov.br',
    load: () => import('./cvm/source.js'),
  },
  datasus: {
    description: { en: 'Health microdata (Ministério da Saúde, DATASUS)', pt: 'Microdados de saúde (Ministério da Saúde, DATASUS)' },
    publisher: 'Brasil. Ministério da Saúde. DATASUS', site: 'ftp://ftp.datasus.gov.br/dissemin/publicos',
    load: () => import('./datasus/source.js'), loadAnswers: () => import('./datasus/views/index.js'),
    snapshots: [{ datasets: /^cnes-(?!auxiliar)/, columns: MONTH }, { datasets: /^base-populacional-ibge-pop/, columns: ['ano'] }],
  },
  ibge: {
    description: { en: 'Municipalities, maps, CNAE and the PNAD Contínua (IBGE)', pt: 'Municípios, malhas, CNAE e PNAD Contínua (IBGE)' },
    publisher: IBGE, site: 'https://www.ibge.gov.br',
    load: () => import('./ibge/source.js'), loadAnswers: () => import('./ibge/views/index.js'),
  },
  inep: {
    description: { en: 'Exams and censuses of education (INEP)', pt: 'Exames e censos da educação (INEP)' },
    publisher: 'Instituto Nacional de Estudos e Pesquisas Educacionais Anísio Teixeira', site: 'https://www.gov.br/inep',
    load: () => import('./inep/source.js'),
  },
  inmet: {
    description: { en: 'Hourly weather stations (INMET)', pt: 'Dados horários das estações meteorológicas (INMET)' },
    publisher: 'Instituto Nacional de Meteorologia', site: 'https://portal.inmet.gov.br',
    load: () => import('./inmet/source.js'),
  },
  pdet: {
    description: { en: 'RAIS and CAGED (Ministério do Trabalho e Emprego)', pt: 'RAIS e CAGED (Ministério do Trabalho e Emprego)' },
    publisher: 'Brasil. Ministério do Trabalho e Emprego', site: 'ftp://ftp.mtps.gov.br/pdet/microdados',
    load: () => import('./pdet/source.js'),
    loadAnswers: () => import('./pdet/views.js'),
  },
  'rfb-cnpj': {
    description: { en: 'The company register (Receita Federal)', pt: 'Cadastro Nacional da Pessoa Jurídica (Receita Federal)' },
    publisher: 'Brasil. Secretaria Especial da Receita Federal do Brasil', site: 'https://www.gov.br/receitafederal',
    load: () => import('./rfb-cnpj/source.js'),
    loadAnswers: () => import('./rfb-cnpj/views.js'),
    snapshots: [{ datasets: /^(empresas|estabelecimentos|socios)$/, columns: MONTH, parts: [10, /^[a-z]+_?(\d)(?!-rf)/i] }, { datasets: /^[a-z]+$/, columns: MONTH }],
  },
  rtn: {
    description: { en: "The central government's fiscal result (Tesouro Nacional)", pt: 'Resultado fiscal do Governo Central (Tesouro Nacional)' },
    publisher: TREASURY, site: 'https://www.tesourotransparente.gov.br',
    load: () => import('./rtn/source.js'),
  },
  sidra: {
    description: { en: 'Aggregate tables (IBGE, SIDRA)', pt: 'Tabelas de dados agregados (IBGE, SIDRA)' },
    publisher: IBGE, site: 'https://sidra.ibge.gov.br',
    load: () => import('./sidra/source.js'),
  },
  'tesouro-direto': {
    description: { en: 'Retail treasury bonds (Tesouro Nacional)', pt: 'Títulos públicos do Tesouro Direto (Tesouro Nacional)' },
    publisher: TREASURY, site: 'https://www.tesourotransparente.gov.br',
    load: () => import('./tesouro-direto/source.js'),
  },
  tse: {
    description: { en: 'Elections (Tribunal Superior Eleitoral)', pt: 'Eleições (Tribunal Superior Eleitoral)' },
    publisher: 'Brasil. Tribunal Superior Eleitoral', site: 'https://dadosabertos.tse.jus.br',
    load: () => import('./tse/source.js'),
  },
}))

/** `name` is `source/dataset`. */
export function snapshotsOf(name: string): Snapshots | undefined {
  const [sourceId = '', datasetId = ''] = name.split('/')
  return BUILT_IN.get(sourceId)?.snapshots?.find(({ datasets }) => datasets.test(datasetId))
}
