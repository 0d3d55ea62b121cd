/** Each has a folder here, with its `catalog.ts` and, if it belongs in the lake, its `lake.ts`. */
export const BUILT_IN: ReadonlyMap<string, string> = new Map([
  ['anac', 'Civil aviation (ANAC)'],
  ['anp', 'Oil, gas and fuel prices (ANP)'],
  ['bcb-sgs', 'Time series (Banco Central, SGS)'],
  ['comex', 'Foreign trade (MDIC, Comex Stat)'],
  ['cvm', 'Companies and investment funds (CVM)'],
  ['datasus', 'Health microdata (Ministério da Saúde, DATASUS)'],
  ['inep', 'ENEM and the education censuses (INEP)'],
  ['inmet', 'Hourly weather stations (INMET)'],
  ['pdet', 'RAIS and CAGED (Ministério do Trabalho e Emprego)'],
  ['rfb-cnpj', 'The company register (Receita Federal)'],
  ['rtn', "The central government's fiscal result (Tesouro Nacional)"],
  ['sidra', 'Aggregate tables (IBGE, SIDRA)'],
  ['tesouro-direto', 'Retail treasury bonds (Tesouro Nacional)'],
  ['tse', 'Elections (Tribunal Superior Eleitoral)'],
])

/** Series in JSON, which the standard keeps out of the lake. */
export const WITHOUT_CONVERTER: readonly string[] = ['bcb-sgs', 'sidra']
