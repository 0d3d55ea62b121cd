import { join } from 'node:path'
import { describeError, groupBy, LagoaError, type Message, msg, someOf } from '../../platform/index.js'
import { readFooter, type StoredColumn } from '../../tables/index.js'
import type { DatasetDescriptor } from '../descriptor.js'
import { LagoaKey, StandardKey } from '../footer-keys.js'
import { LAYOUT_VERSION } from '../layout.js'
import type { PartFile } from './part-sets.js'
import type { Problem } from './report.js'

export interface CheckedFile extends PartFile {
  readonly rows: number
  readonly isOurs: boolean
  /** Files with equal columns share one array. */
  readonly columns: readonly StoredColumn[]
}

const REQUIRED_KEYS = [
  StandardKey.layoutVersion,
  StandardKey.sourceId,
  StandardKey.datasetId,
  StandardKey.fileKey,
  StandardKey.convertedAt,
]

function keyProblems(keyValues: ReadonlyMap<string, string>, descriptor: DatasetDescriptor | undefined): Message[] {
  const absent = REQUIRED_KEYS.filter((key) => !keyValues.get(key))
  const expected = [
    [StandardKey.layoutVersion, String(LAYOUT_VERSION)],
    [StandardKey.sourceId, descriptor?.sourceId],
    [StandardKey.datasetId, descriptor?.datasetId],
    [StandardKey.contractId, descriptor?.contractId],
  ] as const
  const contradictions = expected
    .filter(([key, value]) => value && keyValues.get(key) && keyValues.get(key) !== value)
    .map(([key, value]) =>
      msg('check.footer-disagrees', { key, found: keyValues.get(key) ?? '', expected: value ?? '' }),
    )
  return absent.length > 0 ? [msg('check.footer-lacks', { keys: absent }), ...contradictions] : contradictions
}

export function checkFooters(
  dir: string,
  parquets: readonly string[],
  descriptor: DatasetDescriptor | undefined,
): { files: CheckedFile[]; problems: Problem[] } {
  const files: CheckedFile[] = []
  const problems: Problem[] = []
  const schemas = new Map<string, readonly StoredColumn[]>()
  for (const path of parquets) {
    try {
      const { keyValues, rows, columns } = readFooter(join(dir, path))
      const signature = columns.map(describe).join()
      if (!schemas.has(signature)) schemas.set(signature, columns)
      for (const message of keyProblems(keyValues, descriptor)) problems.push({ check: 'footers', path, ...message })
      files.push({
        path,
        rows,
        fileKey: keyValues.get(StandardKey.fileKey),
        parts: Number(keyValues.get(LagoaKey.parts)) || undefined,
        convertedAt: keyValues.get(StandardKey.convertedAt),
        isOurs: keyValues.has(LagoaKey.formatVersion),
        columns: schemas.get(signature) ?? columns,
      })
    } catch (error) {
      if (!(error instanceof LagoaError)) throw error
      problems.push({ check: 'footers', path, ...msg('check.not-parquet', { cause: describeError(error.cause) }) })
    }
  }
  return { files, problems }
}

export function checkPartitionColumns(files: readonly CheckedFile[], descriptor: DatasetDescriptor): Problem[] {
  return files.flatMap(({ path, columns }): Problem[] => {
    // DuckDB ignores case, so `ANO` would be hidden by the partition `ano` too.
    const stored = columns
      .map(({ name }) => name)
      .filter((name) => descriptor.partitionKeys.includes(name.toLowerCase()))
    if (stored.length === 0) return []
    return [{ check: 'partition_columns', path, ...msg('check.partition-stored', { keys: stored }) }]
  })
}

function describe({ name, type }: StoredColumn): string {
  return `${name} ${type ?? '?'}`
}

/** Readers widen one number to another, or a date to a timestamp, but never agree on a number beside text. */
function familyOf(type: string): string {
  if (/^(u?int|float|double|decimal)/.test(type)) return 'number'
  return /^(date|timestamp)/.test(type) ? 'moment' : type
}

function typeClashes(variants: readonly CheckedFile[]): Problem[] {
  const first = new Map<string, { path: string; type: string }>()
  const problems = new Map<string, Problem>()
  for (const { path, columns } of variants) {
    for (const { name, type } of columns) {
      if (type === undefined || problems.has(name)) continue
      const earlier = first.get(name) ?? { path, type }
      first.set(name, earlier)
      if (familyOf(earlier.type) === familyOf(type)) continue
      const message = msg('check.type-clash', { name, type, otherType: earlier.type, otherPath: earlier.path })
      problems.set(name, { check: 'readers', path, ...message })
    }
  }
  return [...problems.values()]
}

/** Lagoa's files must share one schema. Other writers' may differ in any way that readers can unite. */
export function checkSchemas(files: readonly CheckedFile[]): Problem[] {
  const variantsOf = (some: readonly CheckedFile[]): CheckedFile[] =>
    [...groupBy(some, ({ columns }) => columns).values()].sort((a, b) => b.length - a.length).map(([file]) => file)
  const [usual, ...unusual] = variantsOf(files.filter(({ isOurs }) => isOurs))
  if (!usual || unusual.length === 0) return typeClashes(variantsOf(files))
  const expected = usual.columns.map(describe)
  return unusual.map(({ path, columns }) => {
    const found = columns.map(describe)
    const odd = [...found.filter((one) => !expected.includes(one)), ...expected.filter((one) => !found.includes(one))]
    const message =
      odd.length > 0
        ? msg('check.other-columns', { usual: usual.path, columns: someOf(odd) })
        : msg('check.other-order', { usual: usual.path })
    return { check: 'readers', path, ...message }
  })
}
