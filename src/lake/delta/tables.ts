import { resolve } from 'node:path'

/** Where a lake keeps a Delta table that was given no folder. */
export const deltaDir = (lakeDir: string, layer: string, table: string): string =>
  resolve(lakeDir, '_delta', layer, table)
