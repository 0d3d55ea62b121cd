// Inputs that are not converted because they would overwrite, double or mix rows.

import { versionOf } from '../../archive/index.js'
import { type Failure, groupBy, hinted, type Message, msg, shellWord, someOf } from '../../platform/index.js'
import type { Warning } from '../../tables/index.js'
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
      if (rivals.length === 1) continue
      const message = msg('write.same-key', { files: someOf(rivals.map(({ file }) => file.relativePath)) })
      const hint = hinted(msg('write.same-key-hint'))
      for (const input of rivals) conflicts.set(input, { code: 'conflict', ...message, ...hint })
    }
  }
  for (const input of prune || matching.unplanned.size === 0 ? [] : inputs) {
    const [cover] = matching.rivals(input, input.coveredBy)
    if (!cover) continue
    const message = msg('write.covered', { file: input.file.name, held: cover.origin.file ?? cover.rawKey })
    conflicts.set(input, { code: 'conflict', ...message, ...hinted(msg('write.covered-hint')) })
  }
  for (const input of inputs) if (input.refusal) conflicts.set(input, input.refusal)
  return conflicts
}

const namesOf = (holdings: readonly Holding[]): ReturnType<typeof someOf> =>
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
  const absent = command ? state.matching.removable(true) : []
  const remedy = command
    ? msg('write.go-back-by-command', { command, loses: absent.length > 0, absent: namesOf(absent) })
    : msg('write.go-back')
  return { kind: 'inventory', ...msg('write.later-kept', { later: later.origin.file as string, name, remedy }) }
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
export function whyLeftAlone(state: DatasetState): { cause: Message; hint: Message } {
  const { dataset, descriptor } = state
  const { command, partitionTypes } = dataset.plan
  const { name } = dataset
  const spell = (types: object): string[] | Message => {
    const keys = Object.entries(types).map((pair) => pair.join(' '))
    return keys.length > 0 ? keys : msg('write.no-keys')
  }
  const stored = descriptor ? spell(descriptor.partitionTypes) : msg('write.other-keys')
  const cause = state.hasOtherPartitions
    ? msg('write.other-partitions', { name, stored, planned: spell(partitionTypes) })
    : msg('write.other-tool', { name })
  const lacking = rowsWithoutInput(state)
  if (!command || lacking.some(({ file }) => file.kind !== 'raw'))
    return { cause, hint: msg('write.choose-or-drop', { name, lake: shellWord(dataset.plan.lakeDir) }) }
  if (lacking.length === 0) return { cause, hint: msg('write.convert-whole', { command }) }
  return { cause, hint: msg('write.convert-whole-without', { command, files: namesOf(lacking) }) }
}
