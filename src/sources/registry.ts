import { existsSync } from 'node:fs'
import type { Catalog } from '../fetch/catalog.js'
import type { LakeConverter } from './converter.js'

/** Each has a folder here, with its `catalog.ts` and, if it belongs in the lake, its `lake.ts`. */
export const SOURCES: ReadonlyMap<string, string> = new Map([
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

const moduleOf = (sourceId: string, name: string): URL => new URL(`./${sourceId}/${name}.js`, import.meta.url)

/** The sources that have a converter. */
export const SOURCE_IDS: readonly string[] = [...SOURCES.keys()].filter((id) => existsSync(moduleOf(id, 'lake')))

export async function loadLakeConverter(sourceId: string): Promise<LakeConverter | undefined> {
  return SOURCE_IDS.includes(sourceId) ? (await import(moduleOf(sourceId, 'lake').href)).converter : undefined
}

export async function loadCatalog(sourceId: string): Promise<Catalog | undefined> {
  return SOURCES.has(sourceId) ? (await import(moduleOf(sourceId, 'catalog').href)).catalog : undefined
}
