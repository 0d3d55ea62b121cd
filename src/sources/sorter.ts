import type { Outranked, RawFile } from '../archive/index.js'
import type { DatasetPlan, PlannedInput } from '../lake/index.js'
import { type Message, verbatim } from '../platform/index.js'
import { isNonData, type Warning } from '../tables/index.js'
import type { IgnoreReason, Inventory } from './converter.js'
import type { ExtentOf } from './extents.js'
import { partsLacking, refuseOverlaps } from './overlapping-inputs.js'
import { joinPlacements, shareArchives } from './shared-archives.js'

export type DatasetShape = Omit<DatasetPlan, 'inputs'>

/** What a path says of a file. */
export interface Label {
  /** Equal for files that hold the same thing, whatever their folder, spelling, stamp or format. */
  readonly identity: string
  /** Its dataset also reads workbooks or JSON, as its `read.formats` says. */
  readonly anyFormat?: boolean
}

/** The copy to convert of one thing. */
export interface Found<L extends Label> {
  readonly file: RawFile
  readonly label: L
  /** The keys of all its copies. */
  readonly keys: readonly string[]
}

const WITHOUT_READER = /\.(xlsx?|jsonl?|ndjson|xml|parquet)(\.|$)/i
const WITH_CHECKSUM = /\.(dbc|zip|7z|rar|gz|tgz|bz2|xz|zst)$/i

/** A JSON reply or a workbook under a table's name is a failed download. */
const TABLES_ONLY = { formats: ['delimited', 'dbf'] } as const

export function hasReader(file: RawFile): boolean {
  return !WITHOUT_READER.test(file.name)
}

/** The keys that a file makes redundant: never its own, and each once. */
export function otherKeys(file: RawFile, keys: readonly string[]): string[] {
  const others = keys.filter((key) => key !== file.key)
  // Copied, since `filter` leaves spare room in its result, and a plan may have half a million of them.
  return others.length > 1 ? [...new Set(others)] : others.slice()
}

function isBetterCopy(file: RawFile, rival: RawFile, { anyFormat }: Label): boolean {
  const isNewer = file.version !== rival.version ? file.version > rival.version : undefined
  if (hasReader(file) !== hasReader(rival)) return (anyFormat ? isNewer : undefined) ?? hasReader(file)
  if (isNewer !== undefined) return isNewer
  if (WITH_CHECKSUM.test(file.name) !== WITH_CHECKSUM.test(rival.name)) return WITH_CHECKSUM.test(file.name)
  return file.relativePath < rival.relativePath
}

/** Collects an inventory. */
export class Sorter {
  readonly #datasets = new Map<string, DatasetShape & { inputs: PlannedInput[] }>()
  readonly #ignored: { file: RawFile; reason: IgnoreReason }[] = []
  readonly #unknown: RawFile[] = []
  readonly #warnings: Warning[] = []
  readonly #outranked: Outranked[] = []

  /** Returns one copy of each thing that `labelOf` recognises, and disposes of every other file. It is not asked about a folder that starts with `_`, unless `readsAuxiliary`. */
  identify<L extends Label>(
    files: readonly RawFile[],
    labelOf: (file: RawFile) => L | IgnoreReason | undefined,
    readsAuxiliary = false,
  ): Found<L>[] {
    const found = new Map<string, { file: RawFile; label: L; keys: string[] }>()
    const spare: { file: RawFile; of: { readonly file: RawFile } }[] = []
    for (const file of files) {
      const isAuxiliary = /^_[^/]*\//.test(file.relativePath)
      const label = isAuxiliary ? (readsAuxiliary && labelOf(file)) || 'auxiliar' : labelOf(file)
      if (label === undefined) {
        if (isNonData(file.name)) this.ignore(file, 'nao_tabular')
        else this.unknown(file)
      } else if (typeof label === 'string') {
        this.ignore(file, label)
      } else {
        const best = found.get(label.identity)
        if (!best) {
          found.set(label.identity, { file, label, keys: [file.key] })
          continue
        }
        const isBetter = isBetterCopy(file, best.file, label)
        spare.push({ file: isBetter ? best.file : file, of: best })
        if (isBetter) best.file = file
        best.keys.push(file.key)
      }
    }
    for (const { file, of } of spare) {
      const isOlder = file.version < of.file.version
      this.ignore(file, isOlder ? 'superado' : 'gemeo')
      if (isOlder && file.version === '') this.#outranked.push({ file, by: of.file })
    }
    const readable: Found<L>[] = []
    for (const best of found.values()) {
      if (best.label.anyFormat || hasReader(best.file)) readable.push(best)
      else this.unknown(best.file)
    }
    return readable
  }

  /** An archive or a workbook is placed once for each of its tables and partitions, with the members or sheets to read. */
  place(shape: DatasetShape, input: PlannedInput): void {
    const dataset = this.#datasets.get(shape.datasetId)
    if (dataset) dataset.inputs.push(input)
    else this.#datasets.set(shape.datasetId, { ...shape, read: { ...TABLES_ONLY, ...shape.read }, inputs: [input] })
  }

  ignore(file: RawFile, reason: IgnoreReason): void {
    this.#ignored.push({ file, reason })
  }

  unknown(file: RawFile): void {
    this.#unknown.push(file)
  }

  warn(message: string | Message): void {
    this.#warnings.push({ kind: 'inventory', ...verbatim(message) })
  }

  /** With `extentOf`, files that overlap are refused and missing parts are listed, in the datasets that `mayBeDivided`. */
  finish(extentOf?: ExtentOf, mayBeDivided: (datasetId: string) => boolean = () => true): Inventory {
    const plans = [...this.#datasets.values()].sort((a, b) => (a.datasetId < b.datasetId ? -1 : 1)).map(joinPlacements)
    const isCompared = ({ datasetId }: DatasetPlan): boolean => mayBeDivided(datasetId)
    return {
      datasets: shareArchives(
        plans.map((plan) => (extentOf && isCompared(plan) ? refuseOverlaps(plan, extentOf) : plan)),
      ),
      missingParts: () => (extentOf ? plans.filter(isCompared).flatMap((plan) => partsLacking(plan, extentOf)) : []),
      outranked: this.#outranked,
      ignored: this.#ignored,
      unknown: this.#unknown,
      warnings: this.#warnings,
    }
  }
}
