// Inputs that are not converted because they would overwrite, double or mix rows.

import { versionOf } from '../../archive/raw/names.js'
import { groupBy, someOf } from '../../platform/collections.js'
import type { Failure } from '../../platform/errors.js'
import { shellWord } from '../../platform/shell.js'
import type { Warning } from '../../tables/convert/report.js'
import { type Input, keyOf } from '../plan.js'
import type { DatasetState } from '../state/dataset-state.js'
import { comesFrom } from '../state/freshness.js'
import type { Holding } from '../state/stored-files.js'

/** Those that their converter refused, or that would overwrite each other, or double rows that the lake has. */
export function conflictsOf({ dataset, matching }: DatasetState): Map<Input, Failure> {
  const { inputs, prune } = dataset.plan
  const conflicts = new Map<Input, Failure>()
  for (const namesakes of groupBy(inputs, keyOf).values()) {
    if (namesakes.length === 1) continue
    for (const rivals of groupBy(namesakes, (input) => dataset.folderOf(input)).values()) {
      const message = `${someOf(rivals.map(({ file }) => file.relativePath))} have the same key and partition, so none was converted`
      const hint = 'Keep one of them, or give them different names.'
      for (const input of rivals.length > 1 ? rivals : []) conflicts.set(input, { code: 'conflict', message, hint })
    }
  }
  for (const input of prune || matching.unplanned.size === 0 ? [] : inputs) {
    const [cover] = matching.rivals(input, input.coveredBy)
    if (!cover) continue
    const message = `${input.file.name} was not converted: the lake holds ${cover.origin.file}, which covers the same rows`
    conflicts.set(input, {
      code: 'conflict',
      message,
      hint: 'Restore that raw file, or build with --prune to drop its rows.',
    })
  }
  for (const input of inputs) if (input.refusal) conflicts.set(input, input.refusal)
  return conflicts
}

const namesOf = (holdings: readonly Holding[]): string =>
  someOf([...new Set(holdings.map(({ origin, rawKey }) => origin.file ?? rawKey))])

const isLater = ({ origin }: Holding, { file }: Input): boolean =>
  Boolean(origin.file?.startsWith(file.key) && versionOf(origin.file) > file.version)

/** Says so if the lake has a later revision of the file. In the archive, one without a stamp is the oldest. */
export async function laterRevision(state: DatasetState, input: Input): Promise<Warning | undefined> {
  const { acceptsOlder, command } = state.dataset.plan
  const { name, version } = input.file
  if (acceptsOlder || input.kind === 'query' || (version === '' && !command)) return undefined
  const held = state.heldOf(input)
  const later = held.find((holding) => isLater(holding, input))
  if (!later || comesFrom(held, await state.digestOf(input))) return undefined
  const absent = command ? namesOf(state.matching.removable(true)) : ''
  const remedy = command
    ? `${absent && `and lose the rows of ${absent}, which the input lacks, `}run: ${command} --prune`
    : 'use --force.'
  return {
    kind: 'inventory',
    message: `The lake keeps ${later.origin.file}, which is later than ${name}. To go back, ${remedy}`,
  }
}

/** Rows that converting the dataset whole would not bring back. */
export function rowsWithoutInput({ dataset, holdings }: DatasetState): Holding[] {
  const { inputs, prune } = dataset.plan
  const byKey = new Map(
    inputs.flatMap((input) => [input.file.key, ...(input.replaces ?? [])].map((key) => [key, input])),
  )
  return holdings.all.filter((holding) => {
    const input = byKey.get(holding.rawKey)
    return holding.file.kind !== 'raw' || !(prune || (input && !isLater(holding, input)))
  })
}

/** Why nothing is written among the dataset's Parquets, and what can be done. */
export function whyLeftAlone(state: DatasetState): { cause: string; hint: string } {
  const { dataset, descriptor } = state
  const { command, partitionTypes } = dataset.plan
  const spell = (types: object): string =>
    Object.entries(types)
      .map((pair) => pair.join(' '))
      .join(', ') || 'nothing'
  const cause = state.hasOtherPartitions
    ? `${dataset.name} is partitioned by ${descriptor ? spell(descriptor.partitionTypes) : 'other keys'}, not by ${spell(partitionTypes)}`
    : `another tool wrote ${dataset.name}, with its own types and codes`
  const lacking = rowsWithoutInput(state)
  if (!command || lacking.some(({ file }) => file.kind !== 'raw'))
    return {
      cause,
      hint: `Choose another dataset, or first drop this one: lagoa lake drop ${dataset.name} --lake ${shellWord(dataset.plan.lakeDir)}`,
    }
  if (lacking.length === 0) return { cause, hint: `To convert it whole, run: ${command} --force` }
  return {
    cause,
    hint: `It has rows of ${namesOf(lacking)}, which the input lacks. To convert it whole without them, run: ${command} --force --prune`,
  }
}
