// The checks that compare one source's Parquets with each other and with its raw files.

import type { RawFile } from '../../archive/index.js'
import { partitionIn } from '../../lake/index.js'
import { describeError } from '../../platform/index.js'
import {
  BUILT_IN,
  type Inventory,
  type LakeConverter,
  lakeSourceIds,
  loadLakeConverter,
  publisherId,
  type SourceScope,
} from '../../sources/index.js'
import { absentStateWarnings } from './absent-states.js'
import { type Claims, claimsIn } from './claims.js'
import { checkCombined, findCombined } from './combined.js'
import { checkCompleteness } from './completeness.js'
import { coverageByInventory, coverageByNames } from './coverage.js'
import { checkDuplicates } from './duplicates.js'
import { type Holding, isTraced } from './holdings.js'
import { type InspectedDataset, reportFaults } from './lake-files.js'
import { checkContent } from './misfiled.js'
import { checkPartitions } from './mixed-partitions.js'
import { checkOrigins, type Sides } from './origins.js'
import { checkOverlaps, type Obstacle } from './overlaps.js'
import { Placement } from './placement.js'
import { Repairs, type SourceState } from './repairs.js'
import type { SourceContext } from './tally.js'
import { reportCoverage } from './uncovered.js'
import { Unfetched } from './unfetched.js'

interface Sorted {
  readonly converter?: LakeConverter
  readonly inventory?: Inventory
  readonly placement: Placement
}

export interface AuditedSource extends Sides, Sorted {
  readonly source: string
  readonly isInLake: boolean
  readonly scope?: SourceScope
  readonly datasets: readonly InspectedDataset[]
}

/** A plug-in that is broken, or fails, leaves its files to be matched by their names. */
export async function sortFiles(
  source: string,
  files: readonly RawFile[] | undefined,
  { tally, folders }: SourceContext,
): Promise<Sorted> {
  const placed = (inventory?: Inventory): Placement => new Placement(inventory?.datasets ?? [], folders.lakeDir)
  // A plug-in's code is run only to sort raw files.
  if (!files && !BUILT_IN.has(source)) return { placement: placed() }
  try {
    const converter = await loadLakeConverter(source)
    const inventory = files && (await converter?.inventory(files))
    return { converter, inventory, placement: placed(inventory) }
  } catch (error) {
    if (BUILT_IN.has(source)) throw error
    tally.warnings.push({ kind: 'inventory', ...describeError(error), source, dataset: null, path: null })
    return { placement: placed() }
  }
}

/** By dataset. */
function claimsOfSource({ converter, holdings, placement }: SourceState): Map<string, Claims> {
  const extentOf = converter?.extentOf
  if (!extentOf) return new Map()
  const ids = new Set([...holdings.keys(), ...placement.datasets.keys()])
  return new Map(Array.from(ids, (id) => [id, claimsIn(id, holdings.get(id) ?? [], placement, extentOf)]))
}

/** Returns the source's repairs, for the findings of later steps. */
export function auditSource(audited: AuditedSource, context: SourceContext): Repairs {
  const { source, datasets, input, converter, inventory, placement } = audited
  const { findings, tally, folders } = context
  const side = input ?? audited.ledger
  const holdings = new Map(datasets.map((each) => [each.dataset, each.holdings]))
  const combined = findCombined(converter, holdings, placement)
  const isBuildable = lakeSourceIds().includes(source)
  const state: SourceState = { source, isBuildable, converter, holdings, placement, input, combined }
  const repairs = new Repairs(folders, state)
  const checking = { side, placement, findings, repairs }
  for (const warning of inventory?.warnings ?? [])
    tally.warnings.push({ ...warning, source, dataset: null, path: null })
  for (const [dataset, placed] of placement.datasets)
    for (const warning of absentStateWarnings(placed)) tally.warnings.push({ ...warning, source, dataset, path: null })

  const partial = datasets.flatMap((dataset) => {
    // First, so that the other repairs know which Parquets are mere copies.
    checkDuplicates(dataset.holdings, checking)
    reportFaults(dataset, findings, repairs)
    checkPartitions(dataset, findings, repairs)
    checkContent(dataset, state, checking)
    return checkCompleteness(dataset.holdings, checking)
  })
  const all = datasets.flatMap((dataset) => dataset.holdings)
  const isOwed = ({ dataset, key, partition }: Holding): boolean =>
    !audited.scope ||
    Boolean(input?.withKey(key).length) ||
    audited.scope.owesRawFile(
      (converter && publisherId(converter, dataset)) ?? dataset,
      key,
      Number(partitionIn(partition).ano) || undefined,
    )
  for (const path of checkOrigins(all.filter(isTraced).filter(isOwed), audited, checking))
    tally.staleRawFiles.push(path)
  checkCombined(state, checking)

  const claims = claimsOfSource(state)
  const obstacles = new Map<RawFile, Obstacle>(
    [...claims].flatMap(([id, own]) => [...checkOverlaps(id, own, { findings, repairs, hasInput: Boolean(input) })]),
  )
  const unfetched = new Unfetched(state, claims, context)
  unfetched.checkListings(audited.scope)
  unfetched.checkParts()

  if (side && (inventory || audited.isInLake || isBuildable)) {
    const verdicts = inventory ? coverageByInventory(inventory, state, all, side) : coverageByNames(all, side)
    reportCoverage(state, { verdicts, partial: new Set(partial), obstacles }, repairs, context)
  } else if (side && side.files.length > 0) {
    tally.coverage.sources_without_converter++
    tally.coverage.files_without_converter += side.files.length
    tally.unconvertedSources.push(source)
  }
  return repairs
}
