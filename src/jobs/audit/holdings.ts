import { fileKey } from '../../archive/index.js'
import { outputName, type PartSet, partitionOf, partSets } from '../../lake/index.js'
import type { DatasetName } from './findings.js'
import type { Inspection } from './inspect.js'

/** The rows of one raw file, or of one member of it, in one Parquet or set of parts. */
export interface Holding extends DatasetName {
  /** The first Parquet that holds them, from the dataset's folder. */
  readonly path: string
  readonly partition: string
  readonly set: PartSet<Inspection>
  /** The raw file's key. */
  readonly key: string
  /** The key that the rows are stored under, which tells the members of one archive apart. */
  readonly member: string
  readonly file: string | undefined
  readonly sha256: string | undefined
  readonly outputs: readonly string[] | undefined
  readonly isRaw: boolean
  readonly isOurs: boolean
}

/** A holding whose footer names its file and that file's content. */
export interface TracedHolding extends Holding {
  readonly file: string
  readonly sha256: string
}

export function hasOrigin(holding: Holding): holding is TracedHolding {
  return holding.file !== undefined && holding.sha256 !== undefined
}

/** Whether the audit can match it against the raw archive. */
export const isTraced = (holding: Holding): holding is TracedHolding => holding.isRaw && hasOrigin(holding)

/** How `origin_outputs` may spell this holding's place. A grouped file goes by its own key or by the member's. */
export function outputNamesOf({ set, partition, member }: Holding): string[] {
  return set.files[0].grouped ? [set.output, outputName(partition, member)] : [set.output]
}

export function parquetsOf(holdings: readonly Holding[]): string[] {
  return [...new Set(holdings.flatMap(({ set }) => set.files.map(({ path }) => path)))]
}

export function holdingsOf({ source, dataset }: DatasetName, files: readonly Inspection[]): Holding[] {
  const holdings: Holding[] = []
  for (const set of partSets(files)) {
    const seen = new Set<string>()
    for (const { path, origins, kind, isOurs } of set.files) {
      const partition = partitionOf(path)
      for (const { key: member, file, sha256, outputs } of origins) {
        if (set.files.length > 1) {
          const identity = `${member}/${file}/${sha256}`
          if (seen.has(identity)) continue
          seen.add(identity)
        }
        const key = file === undefined ? member : fileKey(file)
        const isRaw = kind === 'raw'
        holdings.push({ source, dataset, path, partition, set, key, member, file, sha256, outputs, isRaw, isOurs })
      }
    }
  }
  return holdings
}
