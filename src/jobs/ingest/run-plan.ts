// What a run does to each dataset. Whatever stops it here does so before the first one changes.

import { checkDatasetPlace, datasetDir, Holdings, type Outcome, readHoldings } from '../../lake/index.js'
import { checkIsDataset } from '../../lake/write/index.js'
import { errorOf, groupBy } from '../../platform/index.js'
import { assignKeys, type Keyed } from './file-keys.js'
import { withOptions } from './file-options.js'
import { type FormerPart, FormerParts } from './former-parts.js'
import type { DatasetOptions } from './ingest-dataset.js'
import type { IngestOptions } from './options.js'
import { type SourcePart, splitSources } from './parts.js'
import { loadSettings } from './settings.js'
import { type DatasetName, datasetNameOf, type SourceInput } from './sources.js'
import { afterLater, besideLater, outdatedAmong } from './stamps.js'

export interface DatasetPlan {
  readonly name: DatasetName
  readonly keyed: Keyed
  readonly options: Omit<DatasetOptions, 'beforeCommit'>
}

export interface RunPlan {
  readonly feeding: readonly DatasetPlan[]
  /** They only lose rows, and only once the others have succeeded. */
  readonly pruning: readonly DatasetPlan[]
}

/** Each is reported with a dataset that has the later revision. */
type Skipped = { readonly suffix: string; readonly outcome: Outcome }

/** The user has said which of its tables to read. */
const isChosenFrom = ({ read }: SourceInput): boolean => Boolean(read?.sheets ?? read?.members ?? read?.jsonPath)

export async function planRun(all: readonly SourceInput[], lakeDir: string, options: IngestOptions): Promise<RunPlan> {
  const base = datasetNameOf(options.to, all)
  const baseDir = datasetDir(lakeDir, base.sourceId, base.datasetId)
  const saved = options.replace ? undefined : loadSettings(baseDir)
  const former = new FormerParts(baseDir, all, options)
  const outdated = [...outdatedAmong(all)].filter(([input]) => !former.keepsStamps(input))
  const inputs = all.filter((input) => !outdated.some(([each]) => each === input))
  const read: SourceInput[] = []
  for (const input of inputs)
    read.push(await withOptions(input, options.inheritRead === false ? undefined : saved, { ...options, lakeDir }))
  const columns = saved?.columns.map(({ name }) => name)
  const split = await splitSources(read, options.read ?? {}, { dir: baseDir, columns, former })

  const [parts, skipped, leaving] = [[] as SourcePart[], [] as Skipped[], [] as FormerPart[]]
  // The rows of a later revision are not pruned while the run has an earlier one.
  const spared: FormerPart[] = []
  for (const [at, own] of split.entries()) {
    const input = read[at] as SourceInput
    const later = former.laterThan(input)
    const suffix = (later ?? own[0])?.suffix ?? ''
    if (later) {
      skipped.push({ suffix, outcome: afterLater(input, later.heldName() as string) })
      spared.push(...former.of(input))
    } else parts.push(...own)
    for (const [earlier, latest] of outdated)
      if (latest === inputs[at]) skipped.push({ suffix, outcome: besideLater(earlier, latest) })
    if (later || options.sample || isChosenFrom(input) || own[0]?.tables === 0) continue
    const stranded = former.outside(
      input,
      own.map((part) => part.suffix),
    )
    if (stranded[0] && !options.force && !options.replace)
      throw errorOf('conflict', 'ingest.table-gone', {
        file: input.file.name,
        dataset: `${base.sourceId}/${base.datasetId}${stranded[0].suffix}`,
      })
    leaving.push(...stranded)
  }

  const nameOf = (suffix: string): DatasetName => ({ ...base, datasetId: base.datasetId + suffix })
  const fed = [...new Set([...parts, ...skipped].map(({ suffix }) => suffix))]
  const feeding: DatasetPlan[] = []
  for (const suffix of fed) {
    const [name, some] = [nameOf(suffix), parts.filter((part) => part.suffix === suffix)]
    const heldDir = datasetDir(lakeDir, name.sourceId, name.datasetId)
    if (!options.sample) {
      checkDatasetPlace(lakeDir, name.sourceId, name.datasetId)
      await checkIsDataset(heldDir)
    }
    const isAnew = options.replace || options.sample
    const holdings = isAnew ? new Holdings([], new Map()) : readHoldings(heldDir)
    const settings = isAnew ? undefined : loadSettings(heldDir)
    const own = some.map(({ input }) => input)
    feeding.push({
      name,
      keyed: await assignKeys(own, { lakeDir, holdings, saved: settings }, options.sameName),
      options: {
        ...{ ...options, heldDir, severalTables: some.some(({ tables }) => tables > 1) },
        spared: spared.filter((part) => part.suffix === suffix).map(({ key }) => key),
        partOf: suffix ? base.datasetId : undefined,
        skipped: skipped.filter((each) => each.suffix === suffix).map(({ outcome }) => outcome),
      },
    })
  }
  leaving.push(...former.pruned(parts.map(({ suffix }) => suffix)))
  const pruning = Array.from(
    groupBy(options.dryRun ? [] : leaving, ({ suffix }) => suffix),
    ([suffix, some]): DatasetPlan => ({
      name: nameOf(suffix),
      keyed: { inputs: [], paths: {} },
      options: {
        prune: some.map(({ key }) => key),
        isOnlyPruned: true,
        severalTables: false,
        heldDir: baseDir + suffix,
      },
    }),
  )
  return { feeding, pruning }
}
