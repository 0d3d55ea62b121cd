import type { LakeConverter } from './converter.js'

const LOADERS = new Map<string, () => Promise<{ readonly converter: LakeConverter }>>([
  ['comex', () => import('./comex/lake.js')],
  ['datasus', () => import('./datasus/lake.js')],
  ['pdet', () => import('./pdet/lake.js')],
  ['rfb-cnpj', () => import('./rfb-cnpj/lake.js')],
])

/** The sources that have a converter. */
export const SOURCE_IDS: readonly string[] = [...LOADERS.keys()]

export async function loadLakeConverter(sourceId: string): Promise<LakeConverter | undefined> {
  return (await LOADERS.get(sourceId)?.())?.converter
}
