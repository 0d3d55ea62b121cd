// What can be converted while other files of the source are still on their way.
import { join, posix } from 'node:path'
import { byRelativePath, type RawFile, rawFile, withoutStamp } from '../../archive/index.js'
import type { DatasetPlan, PlannedInput } from '../../lake/index.js'
import { groupBy } from '../../platform/index.js'

/** Paths from the source's folder, without their stamps. */
export type Awaited = ReadonlySet<string>

const LATEST_VERSION = '9'.repeat(14)

const isAwaited = ({ relativePath }: RawFile, awaited: Awaited): boolean =>
  awaited.has(withoutStamp(relativePath).normalize())

/** The folder as it will be, so that the converter chooses among twins and editions as it will then. */
export function withAwaited(dir: string, files: readonly RawFile[], awaited: Awaited): RawFile[] {
  const coming = Array.from(awaited, (path) => ({
    ...rawFile(join(dir, path), path, posix.basename(path)),
    version: LATEST_VERSION,
  }))
  return [...files.filter((file) => !isAwaited(file, awaited)), ...coming].sort(byRelativePath)
}

/** Inputs with one of these in common go into one Parquet, or replace the same rows, and so share a commit. */
function tiesOf({ file, key, group, partition, replaces = [], coveredBy = [] }: PlannedInput): string[] {
  const names = [key ?? file.key, ...replaces, ...coveredBy, ...(group === undefined ? [] : [group])]
  return names.map((name) => JSON.stringify([partition, name]))
}

/** The plan without the inputs that must wait, or no plan if none is left. */
export function readyPart(plan: DatasetPlan, awaited: Awaited): DatasetPlan[] {
  // All of such a dataset changes at once.
  if (plan.snapshot || plan.atomic || plan.gate?.length) return []
  const tied = groupBy(
    plan.inputs.flatMap((input) => tiesOf(input).map((tie) => ({ tie, input }))),
    ({ tie }) => tie,
  )
  const waiting = new Set(
    plan.inputs.filter(({ file, companions = [] }) => [file, ...companions].some((each) => isAwaited(each, awaited))),
  )
  // The loop also visits what it adds.
  for (const input of waiting)
    for (const tie of tiesOf(input)) {
      for (const other of tied.get(tie) ?? []) waiting.add(other.input)
      tied.delete(tie)
    }
  const inputs = plan.inputs.filter((input) => !waiting.has(input))
  return inputs.length > 0 ? [{ ...plan, inputs }] : []
}
