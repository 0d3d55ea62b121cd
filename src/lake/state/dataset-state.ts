// Looks at a dataset without changing it: what it holds, and which inputs are stale.

import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { sumOf } from '../../platform/index.js'
import { outputName } from '../check/part-sets.js'
import { betweenCommits } from '../committed.js'
import { Dataset } from '../dataset.js'
import { DatasetDescriptor } from '../descriptor.js'
import { rawBytesOf, statOf } from '../inputs/raw-stat.js'
import { canonicalPartitionType, SCHEMA_FILE } from '../layout.js'
import { listParquets } from '../listing.js'
import { type Input, keyOf, type Update } from '../plan.js'
import { comesFrom, followsPlan, isWhole } from './freshness.js'
import { Matching } from './matching.js'
import { RawDigests } from './raw-digests.js'
import { FooterCache, type Holding, Holdings, readHoldings, type StoredFile } from './stored-files.js'

export function parquetsNamedAfter(dataset: Dataset, input: Input): string[] {
  const folder = dataset.rowKeys(input).length === 0 ? dataset.rootOf(input) : ''
  return listParquets(join(dataset.dir, folder))
    .filter((path) => basename(path).startsWith(keyOf(input)))
    .map((path) => outputName(folder, path))
}

export class DatasetState {
  readonly dataset: Dataset
  readonly descriptor: DatasetDescriptor | undefined
  /** None under `replace`, which starts from nothing. */
  readonly holdings: Holdings
  readonly matching: Matching
  readonly digests: RawDigests
  /** Its Parquets lie in other partitions than the plan's, so nothing may be written among them. */
  readonly hasOtherPartitions: boolean
  /** Only other tools have written there. */
  readonly isForeign: boolean
  #freesKeys: Promise<boolean> | undefined

  constructor(private readonly update: Update) {
    const { inputs, partitionTypes, narrow, replace } = update
    const dataset = new Dataset(update)
    const { dir } = dataset
    this.dataset = dataset
    this.descriptor = replace ? undefined : DatasetDescriptor.load(dir)
    if (replace) this.holdings = new Holdings([], new Map())
    else if (narrow)
      this.holdings = FooterCache.of(dir).read(
        betweenCommits(dir, () => inputs.flatMap((each) => parquetsNamedAfter(dataset, each))),
      )
    else this.holdings = readHoldings(dir)
    const { files, broken } = this.holdings
    this.matching = new Matching(dataset, inputs, this.holdings)
    this.digests = new RawDigests(dir, update.rehash)
    const planned = Object.entries(partitionTypes).map(([key, type]) => [key, canonicalPartitionType(type)])
    const isOther = this.descriptor
      ? String(Object.entries(this.descriptor.partitionTypes)) !== String(planned)
      : files.some(({ partition }) => partition.replace(/=[^/]*/g, '') !== dataset.partitionKeys.join('/'))
    this.hasOtherPartitions = isOther && (narrow || files.length + broken.size > 0)
    this.isForeign = files.length > 0 && !files.some((file) => file.counts) && !existsSync(join(dir, SCHEMA_FILE))
  }

  /** It has another writer's conventions, so nothing is written among its Parquets. */
  get isLeftAlone(): boolean {
    return this.hasOtherPartitions || (this.isForeign && !this.update.shared)
  }

  /** The Parquets that share the dataset's schema. */
  get files(): readonly StoredFile[] {
    return this.update.shared ? this.holdings.files : this.holdings.files.filter((file) => file.counts)
  }

  heldOf(input: Input): readonly Holding[] {
    return this.isLeftAlone ? this.holdings.of(input) : (this.matching.held.get(input) ?? [])
  }

  /** Whether only the raw file's content is left to compare. */
  #mayBeFresh(input: Input): boolean {
    if (this.update.reconvert || input.refusal) return false
    return this.isLeftAlone ? isWhole(this.heldOf(input)) : followsPlan(this.dataset, input, this.heldOf(input))
  }

  /** A raw file that cannot be read has none. */
  async digestOf(input: Input): Promise<string | undefined> {
    const stat = statOf(input)
    return stat && this.digests.of(input, stat).catch(() => undefined)
  }

  async #isUnchanged(input: Input): Promise<boolean> {
    if (!this.#mayBeFresh(input)) return false
    return (input.kind === 'query' && input.isRepeatable) || comesFrom(this.heldOf(input), await this.digestOf(input))
  }

  /** Whether this run takes stored rows away. */
  async #removesRows(): Promise<boolean> {
    const { matching } = this
    if (matching.displaced.size + matching.removable(this.update.prune).length > 0) return true
    for (const input of this.update.inputs) if (matching.isHeld(input) && !(await this.#isUnchanged(input))) return true
    return false
  }

  async isFresh(input: Input): Promise<boolean> {
    if (!(await this.#isUnchanged(input))) return false
    // A row that was rejected for repeating a key may be the only one left with it, once another file changes.
    const rejectsRepeats = this.update.gate?.some(({ rule, action }) => rule === 'unique' && action === 'reject')
    if (!rejectsRepeats || !this.heldOf(input).some(({ origin }) => origin.counts?.rejected)) return true
    this.#freesKeys ??= this.#removesRows()
    return !(await this.#freesKeys)
  }

  /** Whether it holds its inputs and nothing else, with one schema, by digests that are known without reading them. */
  isKnownToBeFresh(): boolean {
    const { files, broken } = this.holdings
    if (this.isLeftAlone || !this.descriptor || broken.size + this.matching.unplanned.size > 0) return false
    const isFresh = (input: Input): boolean => {
      const stat = statOf(input)
      return Boolean(stat && this.#mayBeFresh(input) && comesFrom(this.heldOf(input), this.digests.known(input, stat)))
    }
    return files.every(({ columns }) => columns === files[0]?.columns) && this.update.inputs.every(isFresh)
  }

  /** An estimate that reads no raw file: without a known digest, the name decides. */
  pendingBytes(): number {
    return sumOf(this.isLeftAlone ? [] : this.update.inputs, (input) => {
      const stat = input.refusal ? undefined : statOf(input)
      if (!stat || !this.#mayBeFresh(input)) return rawBytesOf(input, stat)
      const [held, known] = [this.heldOf(input), this.digests.known(input, stat)]
      return (known ? comesFrom(held, known) : held[0]?.origin.file === input.file.name) ? 0 : rawBytesOf(input, stat)
    })
  }
}
