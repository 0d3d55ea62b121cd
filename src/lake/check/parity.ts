import {
  checkStop,
  describeError,
  groupBy,
  type Message,
  msg,
  onStop,
  rewritten,
  someOf,
  sumOf,
} from '../../platform/index.js'
import { SqlSession } from '../../tables/index.js'
import { partitionOf } from '../listing.js'
import { loadPolars } from '../scan.js'
import type { ReadableDataset } from '../views.js'
import type { CheckedFile } from './footers.js'
import { type PartitionValue, parsePartition, partitionLabel } from './partition-values.js'
import { readWithPyarrow } from './pyarrow.js'
import { type ReaderView, readWithDuckdb, readWithHyparquet, readWithPolars } from './readers.js'
import type { Problem, ReaderName } from './report.js'

export interface Subject {
  readonly dataset: ReadableDataset
  readonly files: readonly CheckedFile[]
}

export interface Parity {
  readonly readers: readonly ReaderName[]
  readonly problems: readonly Problem[]
}

function rowsByPartition({ descriptor }: ReadableDataset, partitions: ReaderView['partitions']): Map<string, number> {
  const groups = groupBy(partitions, ({ values }) => partitionLabel(descriptor, values))
  return new Map([...groups].map(([label, group]) => [label, sumOf(group, ({ rows }) => rows)]))
}

/** Where a reader departs from the descriptor's types, and from the rows that folders and footers declare. */
function disagreements({ dataset, files }: Subject, reader: ReaderName, reading: ReaderView | Message): Message[] {
  if ('message' in reading)
    return [msg('check.reader-fails', { reader, cause: rewritten(reading, (text) => text.replace(/\n.*/s, '')) })]
  const { descriptor } = dataset
  const retyped = Object.entries(descriptor.partitionTypes).flatMap(([key, type], level) =>
    reading.types[level] === type
      ? []
      : msg('check.reader-retypes', { reader, key, found: String(reading.types[level]), type }),
  )
  const declared = rowsByPartition(
    dataset,
    files.map(({ path, rows }) => ({
      values: parsePartition(partitionOf(path), descriptor) as PartitionValue[],
      rows,
    })),
  )
  const seen = rowsByPartition(dataset, reading.partitions)
  const miscounted = [...new Set([...declared.keys(), ...seen.keys()])].flatMap((label) => {
    const [read, expected] = [seen.get(label) ?? 0, declared.get(label) ?? 0]
    return read === expected ? [] : msg('check.rows-in', { read, isWhole: !label, label, expected })
  })
  return miscounted.length > 0
    ? [...retyped, msg('check.reader-miscounts', { reader, counts: someOf(miscounted) })]
    : retyped
}

/** Has every reader count each dataset's rows by partition. Python works meanwhile, in its own process. */
export async function compareReaders(
  subjects: readonly Subject[],
  onDataset?: (done: number, total: number) => void,
): Promise<Map<Subject, Parity>> {
  if (subjects.length === 0) return new Map()
  const stopPython = new AbortController()
  const fromPython = readWithPyarrow(
    subjects.map(({ dataset }) => dataset),
    stopPython.signal,
  )
  const unwatch = onStop(() => stopPython.abort())
  let session: SqlSession | undefined
  try {
    // Polars has no build for some machines. The report names the readers that ran.
    const pl = await loadPolars().catch(() => undefined)
    session = await SqlSession.open()
    const readings = new Map<Subject, [ReaderName, ReaderView | Message][]>()
    for (const subject of subjects) {
      const { dataset, files } = subject
      const [duckdb, polars, hyparquet] = await Promise.all([
        readWithDuckdb(session, dataset).catch(describeError),
        pl &&
          readWithPolars(
            pl,
            dataset,
            sumOf(files, ({ rows }) => rows),
          ).catch(describeError),
        readWithHyparquet(dataset).catch(describeError),
      ])
      checkStop()
      readings.set(subject, [
        ['DuckDB', duckdb],
        ...(polars ? [['Polars', polars] satisfies [ReaderName, unknown]] : []),
        ['hyparquet', hyparquet],
      ])
      onDataset?.(readings.size, subjects.length)
    }
    const pyarrow = await fromPython
    checkStop()
    return new Map(
      [...readings].map(([subject, ours], index) => {
        const all = pyarrow?.[index] ? [...ours, ['PyArrow', pyarrow[index]] as const] : ours
        const problems = all.flatMap(([reader, reading]) =>
          disagreements(subject, reader, reading).map((what): Problem => ({ check: 'readers', path: '', ...what })),
        )
        return [subject, { readers: all.map(([reader]) => reader), problems }]
      }),
    )
  } finally {
    unwatch()
    session?.close()
    stopPython.abort()
  }
}
