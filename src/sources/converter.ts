import type { Outranked, RawFile } from '../archive/index.js'
import type { DatasetPlan, Signs } from '../lake/index.js'
import type { Message } from '../platform/index.js'
import type { Warning } from '../tables/index.js'
import type { ExtentOf, Part } from './extents.js'

/** The audit's words for why a raw file has no Parquet. */
export type IgnoreReason = 'gemeo' | 'nao_tabular' | 'superado' | 'auxiliar'

/** Every file given to a converter is an input of some dataset, is ignored or is unknown. */
export interface Inventory {
  readonly datasets: readonly DatasetPlan[]
  readonly ignored: readonly { readonly file: RawFile; readonly reason: IgnoreReason }[]
  /** Files that look like data but that the converter cannot place. Build warns of them and the audit fails. */
  readonly unknown: readonly RawFile[]
  readonly warnings: readonly Warning[]
  /** The parts that its inputs must come with, and that are not among the files. */
  readonly missingParts?: () => readonly Part[]
  /** The ignored files that lost to a copy in another folder, or of another spelling, for want of a stamp. */
  readonly outranked?: readonly Outranked[]
}

export interface LakeConverter {
  readonly sourceId: string
  readonly description: string
  readonly descriptionMessage?: Message
  /** The publisher's datasets. One that holds different tables becomes several, each named `<id>-<table>`. */
  readonly datasetIds: readonly string[]
  /** Where `datasetIds` are only examples: the form of every id. */
  readonly openIds?: RegExp
  /**
   * Sorts the current files of the source's folder. It goes by their paths, and opens a file only where a path
   * cannot tell; a file that cannot be opened is still placed, and fails when it is converted.
   */
  inventory(files: readonly RawFile[]): Promise<Inventory>
  /** With it, the build and the audit find files that overlap what the lake holds, and parts that it lacks. */
  readonly extentOf?: ExtentOf
  /** With it, the build refuses a file whose content contradicts its name. The audit asks only built-in sources. */
  readonly signsOf?: (datasetId: string) => Signs | undefined
}

/** The longest of the publisher's ids that the dataset is, or is a table of. */
export function publisherId(
  { datasetIds, openIds }: Pick<LakeConverter, 'datasetIds' | 'openIds'>,
  datasetId: string,
): string | undefined {
  if (openIds?.test(datasetId)) return datasetId

  return datasetIds.filter((id) => `${datasetId}-`.startsWith(`${id}-`)).sort((a, b) => b.length - a.length)[0]
}
