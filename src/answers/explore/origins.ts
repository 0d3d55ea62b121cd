// The files that a dataset's rows came from, as its footers record them.

import { type Locations, type Origin, provenanceOf, readCommitted } from '../../lake/index.js'
import { compareText } from '../../platform/files/index.js'
import { readableFooters } from './tables.js'

export interface DatasetOrigin extends Pick<Origin, 'sha256' | 'url' | 'fetchedAt' | 'rows'> {
  /** For a query, its key. */
  readonly file: string
  /** From the dataset's folder. */
  readonly parquets: readonly string[]
}

export const originsOf = (datasetDir: string): DatasetOrigin[] => readCommitted(datasetDir, originsIn)

function originsIn(parquets: Locations): DatasetOrigin[] {
  const found = new Map<string, DatasetOrigin & { rows: number; parquets: string[] }>()
  for (const [path, footer] of readableFooters(parquets)) {
    const { origins } = provenanceOf(footer)
    for (const { key, file = key || path, sha256, url, fetchedAt, rows } of origins) {
      const origin = found.get(`${file} ${sha256}`) ?? { file, sha256, url, fetchedAt, rows: 0, parquets: [] }
      origin.rows += rows
      origin.parquets.push(path)
      found.set(`${file} ${sha256}`, origin)
    }
  }
  return [...found.values()].sort((a, b) => compareText(a.file, b.file))
}
