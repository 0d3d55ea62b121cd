// The built-in sources. Their descriptions stand here, so that the help can list them without loading any.
import type { Entry } from '../platform/index.js'
import type { Source } from './declared/form.js'
import type { Answers } from './views/form.js'

interface BuiltIn {
  readonly description: Entry
  /** As a reference names its author. */
  readonly publisher: string
  readonly site: string
  load(): Promise<{ readonly default: Source }>
  /** The datasets in which each period repeats the whole stock, with the columns of that period. */
  readonly snapshots?: readonly (readonly [datasets: RegExp, ...columns: string[]])[]
  /** A query loads these alone. */
  loadAnswers?(): Promise<Answers>
}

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
  },
  comex: {
    description: { en: 'Foreign trade (MDIC, Comex Stat)', pt: 'Comércio exterior (MDIC, Comex Stat)' },
    publisher: 'Brasil. Ministério do Desenvolvimento, Indústria, Comércio e Serviços', site: 'https://balanca.mdic.gov.br',
    load: () => import('./comex/source.js'),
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
    snapshots: [[/^cnes-(?!auxiliar)/, 'ano', 'mes'], [/^base-populacional-ibge-pop/, 'ano']],
  },
  ibge: {
    description: { en: 'Municipalities and their maps (IBGE)', pt: 'Municípios e suas malhas (IBGE)' },
    publisher: IBGE, site: 'https://www.ibge.gov.br',
    load: () => import('./ibge/source.js'), loadAnswers: () => import('./ibge/views.js'),
  },
  inep: {
    description: { en: 'ENEM and the education censuses (INEP)', pt: 'ENEM e censos da educação (INEP)' },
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
  },
  'rfb-cnpj': {
    description: { en: 'The company register (Receita Federal)', pt: 'Cadastro Nacional da Pessoa Jurídica (Receita Federal)' },
    publisher: 'Brasil. Secretaria Especial da Receita Federal do Brasil', site: 'https://www.gov.br/receitafederal',
    load: () => import('./rfb-cnpj/source.js'),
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

/** Empty unless the dataset is one of snapshots. */
export function snapshotColumns(sourceId: string, datasetId: string): string[] {
  const [, ...columns] = BUILT_IN.get(sourceId)?.snapshots?.find(([datasets]) => datasets.test(datasetId)) ?? []
  return columns
}
