import { groupBy, someOf, sumOf } from '../../platform/collections.js'
import { messageOf } from '../../platform/errors.js'
import { SqlSession } from '../../tables/sql/session.js'
import { partitionOf } from '../listing.js'
import { loadPolars } from '../scan.js'
import type { ReadableDataset } from '../views.js'
import type { CheckedFile } from './footers.js'
import { parsePartition, partitionLabel } from './partition-values.js'
import { readWithPyarrow } from './pyarrow.js'
import { type Reading, readWithDuckdb, readWithHyparquet, readWithPolars } from './readers.js'
import type { Problem, ReaderName } from './report.js'

export interface Subject {
  readonly dataset: ReadableDataset
  readonly files: readonly CheckedFile[]
}

export interface Parity {
  readonly readers: readonly ReaderName[]
  readonly problems: readonly Problem[]
}

function rowsByPartition({ descriptor }: ReadableDataset, partitions: Reading['partitions']): Map<string, number> {
  const groups = groupBy(partitions, ({ values }) => partitionLabel(descriptor, values))
  return new Map([...groups].map(([label, group]) => [label, sumOf(group, ({ rows }) => rows)]))
}

/** Where a reader departs from the descriptor's types, and from the rows that folders and footers declare. */
function disagreements({ dataset, files }: Subject, reading: Reading | Error): string[] {
  if (reading instanceof Error) return [`cannot read the dataset: ${reading.message.split('\n')[0]}`]
  const { descriptor } = dataset
  const retyped = Object.entries(descriptor.partitionTypes).flatMap(([key, type], level) =>
    reading.types[level] === type ? [] : [`reads the partition ${key} as ${reading.types[level]}, not ${type}`],
  )
  const declared = rowsByPartition(
    dataset,
    files.map(({ path, rows }) => ({ values: [...parsePartition(partitionOf(path), descriptor)], rows })),
  )
  const seen = rowsByPartition(dataset, reading.partitions)
  const miscounted = [...new Set([...declared.keys(), ...seen.keys()])].flatMap((label) => {
    const [read, expected] = [seen.get(label) ?? 0, declared.get(label) ?? 0]
    return read === expected ? [] : [`${read} rows in ${label || 'all'} (the footers say ${expected})`]
  })
  return miscounted.length > 0 ? [...retyped, `reads ${someOf(miscounted)}`] : retyped
}

function attempt(reading: Promise<Reading>): Promise<Reading | Error> {
  return reading.catch((error: unknown) => new Error(messageOf(error)))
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
  let session: SqlSession | undefined
  try {
    const pl = await loadPolars()
    session = await SqlSession.open()
    const readings = new Map<Subject, [ReaderName, Reading | Error][]>()
    for (const subject of subjects) {
      const { dataset, files } = subject
      const [duckdb, polars, hyparquet] = await Promise.all([
        attempt(readWithDuckdb(session, dataset)),
        attempt(
          readWithPolars(
            pl,
            dataset,
            sumOf(files, ({ rows }) => rows),
          ),
        ),
        attempt(readWithHyparquet(dataset)),
      ])
      readings.set(subject, [
        ['DuckDB', duckdb],
        ['Polars', polars],
        ['hyparquet', hyparquet],
      ])
      onDataset?.(readings.size, subjects.length)
    }
    const pyarrow = await fromPython
    return new Map(
      [...readings].map(([subject, ours], index) => {
        const all = pyarrow?.[index] ? [...ours, ['PyArrow', pyarrow[index]] as const] : ours
        const problems = all.flatMap(([reader, reading]) =>
          disagreements(subject, reading).map(
            (what): Problem => ({ check: 'readers', path: '', message: `${reader} ${what}` }),
          ),
        )
        return [subject, { readers: all.map(([reader]) => reader), problems }]
      }),
    )
  } finally {
    session?.close()
    stopPython.abort()
  }
}
