// The built-in sources. Their descriptions stand here, so that the help can list them without loading any.
import type { Entry } from '../platform/index.js'
import type { Source } from './declared/form.js'

interface BuiltIn {
  readonly description: Entry
  load(): Promise<{ readonly default: Source }>
}

function source(id: string, load: BuiltIn['load'], en: string, pt: string): [string, BuiltIn] {
  return [id, { description: { en, pt }, load }]
}

// biome-ignore format: a table
export const BUILT_IN: ReadonlyMap<string, BuiltIn> = new Map([
  source('anac', () => import('./anac/source.js'), 'Civil aviation (ANAC)', 'Aviação civil (ANAC)'),
  source('anp', () => import('./anp/source.js'), 'Oil, gas and fuel prices (ANP)', 'Petróleo, gás e preços de combustíveis (ANP)'),
  source('bcb-sgs', () => import('./bcb-sgs/source.js'), 'Time series (Banco Central, SGS)', 'Séries temporais (Banco Central, SGS)'),
  source('comex', () => import('./comex/source.js'), 'Foreign trade (MDIC, Comex Stat)', 'Comércio exterior (MDIC, Comex Stat)'),
  source('cvm', () => import('./cvm/source.js'), 'Companies and investment funds (CVM)', 'Companhias abertas e fundos de investimento (CVM)'),
  source('datasus', () => import('./datasus/source.js'), 'Health microdata (Ministério da Saúde, DATASUS)', 'Microdados de saúde (Ministério da Saúde, DATASUS)'),
  source('inep', () => import('./inep/source.js'), 'ENEM and the education censuses (INEP)', 'ENEM e censos da educação (INEP)'),
  source('inmet', () => import('./inmet/source.js'), 'Hourly weather stations (INMET)', 'Dados horários das estações meteorológicas (INMET)'),
  source('pdet', () => import('./pdet/source.js'), 'RAIS and CAGED (Ministério do Trabalho e Emprego)', 'RAIS e CAGED (Ministério do Trabalho e Emprego)'),
  source('rfb-cnpj', () => import('./rfb-cnpj/source.js'), 'The company register (Receita Federal)', 'Cadastro Nacional da Pessoa Jurídica (Receita Federal)'),
  source('rtn', () => import('./rtn/source.js'), "The central government's fiscal result (Tesouro Nacional)", 'Resultado fiscal do Governo Central (Tesouro Nacional)'),
  source('sidra', () => import('./sidra/source.js'), 'Aggregate tables (IBGE, SIDRA)', 'Tabelas de dados agregados (IBGE, SIDRA)'),
  source('tesouro-direto', () => import('./tesouro-direto/source.js'), 'Retail treasury bonds (Tesouro Nacional)', 'Títulos públicos do Tesouro Direto (Tesouro Nacional)'),
  source('tse', () => import('./tse/source.js'), 'Elections (Tribunal Superior Eleitoral)', 'Eleições (Tribunal Superior Eleitoral)'),
])

/** Series in JSON, which the standard keeps out of the lake. */
export const WITHOUT_CONVERTER: readonly string[] = ['bcb-sgs', 'sidra']
