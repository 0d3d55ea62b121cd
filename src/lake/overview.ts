// What the footers say of a dataset, for `lake list` and `lake rejects`.

import { compareText } from '../platform/files/index.js'
import { describeError, type Message } from '../platform/index.js'
import { readFooter, shownDrops } from '../tables/index.js'
import { betweenCommits, committedParquets } from './committed.js'
import { DatasetDescriptor, defaultAlias } from './descriptor.js'
import type { Counts } from './footer-keys.js'
import type { DatasetLocation } from './listing.js'
import { provenanceOf } from './provenance.js'

export interface DatasetOverview extends DatasetLocation {
  readonly alias: string
  readonly partitionKeys: readonly string[]
  readonly files: number
  /** Of the files that can be read, as is `bytes`. */
  readonly rows: number
  readonly bytes: number
  /** A sentence for each file that cannot be read. */
  readonly problems: readonly string[]
  readonly problemMessages: readonly Message[]
}

/** What one raw file lost. */
export interface Losses {
  readonly file: string
  readonly rejectedRows: number
  /** Totals, and the rows of tables that repeat others. */
  readonly droppedRows: number
  /** By column, for those that had any. */
  readonly failedValues: Counts
}

type Problems = Pick<DatasetOverview, 'problems' | 'problemMessages'>

const reported = (problemMessages: readonly Message[]): Problems => ({
  problems: problemMessages.map(({ message }) => message),
  problemMessages,
})

function attempt<Value>(problems: Message[], read: () => Value): Value | undefined {
  try {
    return read()
  } catch (error) {
    problems.push(describeError(error))
    return undefined
  }
}

export const overviewOf = (dataset: DatasetLocation): DatasetOverview =>
  betweenCommits(dataset.dir, () => addUp(dataset))

function addUp(dataset: DatasetLocation): DatasetOverview {
  const problems: Message[] = []
  const descriptor = attempt(problems, () => DatasetDescriptor.load(dataset.dir))
  const parquets = attempt(problems, () => [...committedParquets(dataset.dir).values()]) ?? []
  let rows = 0
  let bytes = 0
  for (const path of parquets) {
    const footer = attempt(problems, () => readFooter(path))
    rows += footer?.rows ?? 0
    bytes += footer?.fileBytes ?? 0
  }
  const alias = descriptor?.alias ?? defaultAlias(dataset.sourceId, dataset.datasetId)
  const partitionKeys = descriptor?.partitionKeys ?? []
  return { ...dataset, alias, partitionKeys, files: parquets.length, rows, bytes, ...reported(problems) }
}

/** Exact counts for every raw file that lost something, summed over its Parquets. */
export const lossesOf = (datasetDir: string): { files: Losses[] } & Problems =>
  betweenCommits(datasetDir, () => addUpLosses(datasetDir))

function addUpLosses(datasetDir: string): { files: Losses[] } & Problems {
  const problems: Message[] = []
  const totals = new Map<string, { rows: number; dropped: number; values: Map<string, number> }>()
  for (const path of committedParquets(datasetDir).values()) {
    const origins = attempt(problems, () => provenanceOf(readFooter(path)).origins) ?? []
    for (const { file, key, counts, castNulls } of origins) {
      const total = totals.get(file ?? key) ?? { rows: 0, dropped: 0, values: new Map() }
      total.rows += counts?.rejected ?? 0
      total.dropped += counts ? shownDrops(counts) : 0
      for (const [column, count] of Object.entries(castNulls)) {
        if (count > 0) total.values.set(column, (total.values.get(column) ?? 0) + count)
      }
      if (total.rows + total.dropped > 0 || total.values.size > 0) totals.set(file ?? key, total)
    }
  }
  const files = [...totals].map(([file, { rows, dropped, values }]) => ({
    file,
    rejectedRows: rows,
    droppedRows: dropped,
    failedValues: Object.fromEntries(values),
  }))
  return { files: files.sort((a, b) => compareText(a.file, b.file)), ...reported(problems) }
}
