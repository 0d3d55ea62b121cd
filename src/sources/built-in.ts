// The built-in sources. Their descriptions stand here, so that the help can list them without loading any.
import type { Entry } from '../platform/messages/message.js'

const source = (id: string, en: string, pt: string): [string, { description: Entry }] => [
  id,
  { description: { en, pt } },
]

export const BUILT_IN: ReadonlyMap<string, { description: Entry }> = new Map([
  source('anac', 'Civil aviation (ANAC)', 'Aviação civil (ANAC)'),
  source('anp', 'Oil, gas and fuel prices (ANP)', 'Petróleo, gás e preços de combustíveis (ANP)'),
  source('bcb-sgs', 'Time series (Banco Central, SGS)', 'Séries temporais (Banco Central, SGS)'),
  source('comex', 'Foreign trade (MDIC, Comex Stat)', 'Comércio exterior (MDIC, Comex Stat)'),
  source('cvm', 'Companies and investment funds (CVM)', 'Companhias abertas e fundos de investimento (CVM)'),
  source(
    'datasus',
    'Health microdata (Ministério da Saúde, DATASUS)',
    'Microdados de saúde (Ministério da Saúde, DATASUS)',
  ),
  source('inep', 'ENEM and the education censuses (INEP)', 'ENEM e censos da educação (INEP)'),
  source('inmet', 'Hourly weather stations (INMET)', 'Dados horários das estações meteorológicas (INMET)'),
  source(
    'pdet',
    'RAIS and CAGED (Ministério do Trabalho e Emprego)',
    'RAIS e CAGED (Ministério do Trabalho e Emprego)',
  ),
  source(
    'rfb-cnpj',
    'The company register (Receita Federal)',
    'Cadastro Nacional da Pessoa Jurídica (Receita Federal)',
  ),
  source(
    'rtn',
    "The central government's fiscal result (Tesouro Nacional)",
    'Resultado fiscal do Governo Central (Tesouro Nacional)',
  ),
  source('sidra', 'Aggregate tables (IBGE, SIDRA)', 'Tabelas de dados agregados (IBGE, SIDRA)'),
  source(
    'tesouro-direto',
    'Retail treasury bonds (Tesouro Nacional)',
    'Títulos públicos do Tesouro Direto (Tesouro Nacional)',
  ),
  source('tse', 'Elections (Tribunal Superior Eleitoral)', 'Eleições (Tribunal Superior Eleitoral)'),
])

/** Series in JSON, which the standard keeps out of the lake. */
export const WITHOUT_CONVERTER: readonly string[] = ['bcb-sgs', 'sidra']
