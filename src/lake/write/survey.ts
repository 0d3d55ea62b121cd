// Looks at a dataset without changing it: what it holds, and which inputs are stale.

import { basename, join } from 'node:path'
import { sumOf } from '../../platform/collections.js'
import { toFailure } from '../../platform/errors.js'
import { outputName } from '../check/part-sets.js'
import { DatasetDescriptor } from '../descriptor.js'
import { canonicalPartitionType } from '../layout.js'
import { listParquets } from '../listing.js'
import type { PlannedInput } from '../plan.js'
import { Blueprint, keyOf } from './blueprint.js'
import type { DatasetRequest } from './dataset-work.js'
import { Matching } from './displacement.js'
import { comesFrom, followsPlan } from './freshness.js'
import { RawDigests } from './raw-digests.js'
import { rawBytesOf, statOf } from './raw-stat.js'
import { FooterCache, type Holding, type Holdings } from './stored-files.js'

/** Another writer may remove an emptied partition in the middle of the walk. */
function listAmidWriters(dir: string, attempts = 5): string[] {
  try {
    return listParquets(dir)
  } catch (error) {
    if (attempts > 1 && toFailure(error).code === 'not-found') return listAmidWriters(dir, attempts - 1)
    throw error
  }
}

export function parquetsNamedAfter(blueprint: Blueprint, input: PlannedInput): string[] {
  const folder = blueprint.rowKeys(input).length === 0 ? blueprint.rootOf(input) : ''
  return listAmidWriters(join(blueprint.dir, folder))
    .filter((path) => basename(path).startsWith(keyOf(input)))
    .map((path) => outputName(folder, path))
}

export class Survey {
  readonly blueprint: Blueprint
  readonly descriptor: DatasetDescriptor | undefined
  readonly holdings: Holdings
  readonly matching: Matching
  readonly digests: RawDigests
  /** Its Parquets lie in other partitions than the plan's, so nothing may be written among them. */
  readonly hasOtherPartitions: boolean
  readonly #request: DatasetRequest
  #freesKeys: Promise<boolean> | undefined

  constructor(request: DatasetRequest) {
    const { inputs, partitionTypes } = request.plan
    const blueprint = new Blueprint(request)
    this.#request = request
    this.blueprint = blueprint
    this.descriptor = DatasetDescriptor.load(blueprint.dir)
    const paths = request.narrow
      ? inputs.flatMap((input) => parquetsNamedAfter(blueprint, input))
      : listAmidWriters(blueprint.dir)
    this.holdings = FooterCache.of(blueprint.dir).read(paths)
    this.matching = new Matching(blueprint, inputs, this.holdings)
    this.digests = new RawDigests(blueprint.dir, request.rehash)
    const planned = Object.entries(partitionTypes).map(([key, type]) => [key, canonicalPartitionType(type)])
    const otherTypes = this.descriptor && String(Object.entries(this.descriptor.partitionTypes)) !== String(planned)
    const keysOf = (partition: string): string => partition.replace(/=[^/]*/g, '')
    const otherFolders =
      !this.descriptor &&
      this.holdings.files.some(({ partition }) => keysOf(partition) !== blueprint.partitionKeys.join('/'))
    this.hasOtherPartitions = Boolean((request.narrow || paths.length > 0) && (otherTypes || otherFolders))
  }

  heldOf(input: PlannedInput): readonly Holding[] {
    return this.matching.held.get(input) ?? []
  }

  /** Whether only the raw file's content is left to compare. */
  #mayBeFresh(input: PlannedInput): boolean {
    const { force, requireContract } = this.#request
    return !force && !input.refusal && followsPlan(this.blueprint, input, this.heldOf(input), requireContract)
  }

  /** A raw file that cannot be read has none. */
  async digestOf(input: PlannedInput): Promise<string | undefined> {
    const stat = statOf(input)
    return stat && this.digests.of(input, stat).catch(() => undefined)
  }

  async #isUnchanged(input: PlannedInput): Promise<boolean> {
    if (!this.#mayBeFresh(input)) return false
    return input.query?.isRepeatable === true || comesFrom(this.heldOf(input), await this.digestOf(input))
  }

  /** Whether this run takes stored rows away. */
  async #removesRows(): Promise<boolean> {
    const { matching } = this
    if (matching.displaced.size + matching.removable(this.#request.prune).length > 0) return true
    for (const input of this.#request.plan.inputs)
      if (matching.isHeld(input) && !(await this.#isUnchanged(input))) return true
    return false
  }

  async isFresh(input: PlannedInput): Promise<boolean> {
    if (!(await this.#isUnchanged(input))) return false
    // A row that was rejected for repeating a key may be the only one left with it, once another file changes.
    const rejectsRepeats = this.#request.plan.gate?.some(({ rule, action }) => rule === 'unique' && action === 'reject')
    if (!rejectsRepeats || !this.heldOf(input).some(({ origin }) => origin.counts?.rejected)) return true
    this.#freesKeys ??= this.#removesRows()
    return !(await this.#freesKeys)
  }

  /** Whether it holds its inputs and nothing else, with one schema, by digests that are known without reading them. */
  isKnownToBeFresh(): boolean {
    const { files, broken } = this.holdings
    if (this.hasOtherPartitions || !this.descriptor || broken.size + this.matching.unplanned.size > 0) return false
    const isFresh = (input: PlannedInput): boolean => {
      const stat = statOf(input)
      return Boolean(stat && this.#mayBeFresh(input) && comesFrom(this.heldOf(input), this.digests.known(input, stat)))
    }
    return files.every(({ columns }) => columns === files[0]?.columns) && this.#request.plan.inputs.every(isFresh)
  }

  /** An estimate that reads no raw file: without a known digest, the name decides. */
  pendingBytes(): number {
    return sumOf(this.hasOtherPartitions ? [] : this.#request.plan.inputs, (input) => {
      const stat = input.refusal ? undefined : statOf(input)
      if (!stat || !this.#mayBeFresh(input)) return rawBytesOf(input, stat)
      const [held, known] = [this.heldOf(input), this.digests.known(input, stat)]
      return (known ? comesFrom(held, known) : held[0]?.origin.file === input.file.name) ? 0 : rawBytesOf(input, stat)
    })
  }
}
