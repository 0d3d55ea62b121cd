import type { Signs } from '../lake/content/signs.js'

/** The first whose expression matches a dataset's id applies. */
export type SignTable = readonly (readonly [datasetIds: RegExp, signs: Signs | undefined])[]

export const signsFrom =
  (table: SignTable) =>
  (datasetId: string): Signs | undefined =>
    table.find(([ids]) => ids.test(datasetId))?.[1]
