// What a run takes over from the dataset as it finds it. A pipeline takes over nothing that its file could say.
import { createHash } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { DatasetDescriptor, type Holding, keyOf, readHoldings } from '../../lake/index.js'
import { tryOr } from '../../platform/index.js'
import { normalizeHeader } from '../../tables/index.js'
import { startingColumns } from './dataset-columns.js'
import type { Keyed } from './file-keys.js'
import { withGiven } from './file-options.js'
import type { IngestOptions, OldReading } from './options.js'
import { checkPartitions, columnsIn } from './partitions.js'
import { loadSettings } from './settings.js'
import type { IngestSettings } from './settings-types.js'

export interface StartingPoint {
  readonly saved: IngestSettings | undefined
  readonly settings: IngestSettings
  readonly replace: boolean
  readonly reconvert: boolean
  /** The rows of files that the run does not have: those that stay, and those that go. */
  readonly absent: readonly Holding[]
  readonly pruned: readonly Holding[]
  /** The columns to partition by, as typed, unless the dataset already has its partitions. */
  readonly newPartitions: readonly string[] | undefined
  /** The columns that later files are compared with. */
  readonly expected: readonly string[] | undefined
  /** The order to restore, if some columns are inferred again and others stay. */
  readonly order: readonly string[]
  /** Some of its Parquets, as those of release 0.1.0, have no record of how they were read. */
  readonly hasUnrecorded: boolean
  readonly oldReadings: readonly OldReading[]
}

export function startingPoint(
  dir: string,
  name: string,
  { inputs, paths }: Keyed,
  options: IngestOptions & {
    readonly severalTables: boolean
    readonly partOf?: string
    readonly spared?: readonly string[]
  },
): StartingPoint {
  const { schema, convert, types, severalTables } = options
  const isPipeline = options.inheritRead === false
  const asked = options.partitionBy?.map(normalizeHeader) ?? (isPipeline ? [] : undefined)
  const isAnew = options.replace || options.sample
  const [stored, held] = isAnew ? [undefined, []] : [loadSettings(dir), readHoldings(dir).all]
  const keys = new Set(inputs.map(keyOf))
  const isPruned = ({ rawKey }: Holding): boolean =>
    !options.spared?.includes(rawKey) &&
    (typeof options.prune === 'object' ? options.prune.includes(rawKey) : Boolean(options.prune))
  const others = held.filter(({ rawKey }) => !keys.has(rawKey))
  const [pruned, absent] = [others.filter(isPruned), others.filter((each) => !isPruned(each))]
  const hasAll = absent.length === 0
  const declaration = isPipeline
    ? createHash('sha256')
        .update(JSON.stringify([schema, convert, types, asked]))
        .digest('hex')
        .slice(0, 16)
    : undefined
  const isRedeclared =
    isPipeline &&
    stored !== undefined &&
    (stored.declaration !== declaration || (hasAll && stored.table_column !== severalTables))
  const named = asked && columnsIn(options.partitionBy ?? [], stored?.columns ?? [])
  const isRepartitioned = isRedeclared && String(named) !== String(stored.partition_by.map(({ column }) => column))
  const replace = Boolean(options.replace) || (isRepartitioned && hasAll)
  const saved = replace ? undefined : stored
  const isEstablished = !replace && held.length > 0
  const partitions = saved?.partition_by ?? []
  if (isEstablished) checkPartitions(name, named, partitions, DatasetDescriptor.load(dir))
  // Columns that came of a misread file must not outlive the option that corrects it.
  const isReread =
    hasAll &&
    inputs.some((input) => {
      const earlier = saved?.file_options.get(keyOf(input))
      return earlier && !isDeepStrictEqual(earlier.read, input.options?.read)
    })
  const kept = isRedeclared ? [] : (saved?.columns.filter(({ inferred }) => !(inferred && isReread)) ?? [])
  const columns = startingColumns(kept, options)
  const hasUnrecorded = held.some(({ file }) => !file.readings)
  // A pipeline's `mode: replace` is routine, and its file has no place for some answers.
  const lasting = isPipeline ? tryOr(undefined, () => loadSettings(dir)) : saved
  const settings = {
    ...{
      columns,
      partition_by: isEstablished ? partitions : [],
      ...withGiven(isPipeline ? undefined : saved, options),
      declaration,
    },
    table_column: severalTables || Boolean(saved?.table_column && !(isRedeclared && hasAll)),
    part_of: options.partOf ?? saved?.part_of,
    changed_at: saved?.changed_at,
    files: paths,
    copies: {},
    earlier_readings: hasUnrecorded ? saved?.earlier_readings : undefined,
    earlier_nines: hasUnrecorded ? saved?.earlier_nines : undefined,
    keeps_repeats: lasting?.keeps_repeats,
    file_options: new Map(inputs.flatMap((input) => (input.options ? [[keyOf(input), input.options]] : []))),
  }
  return {
    ...{ saved, settings, replace, absent, pruned, reconvert: Boolean(options.force) || isRedeclared || isReread },
    newPartitions: isEstablished ? undefined : (options.partitionBy ?? asked ?? partitions.map(({ column }) => column)),
    order: isReread && kept.length > 0 && !schema ? (saved?.columns.map((column) => column.name) ?? []) : [],
    hasUnrecorded,
    oldReadings: lasting?.earlier_nines?.map((column) => ({ of: 'nines', column })) ?? [],
    expected: columns.length > 0 && !isReread ? columns.map((column) => column.name) : undefined,
  }
}
