// Finds raw files that an earlier version converted although their content contradicts their name.

import { join } from 'node:path'
import { contradictionOf, type Signs } from '../../lake/index.js'
import { groupBy, type Message, msg } from '../../platform/index.js'
import { BUILT_IN, loadLakeConverter } from '../../sources/index.js'
import type { Holding } from './holdings.js'
import type { Checking, Repairs, SourceState } from './repairs.js'
import type { LakeDataset } from './structure.js'

/** A plug-in's code is run only to sort raw files. */
export async function signsOf({ source, dataset }: LakeDataset): Promise<Signs | undefined> {
  return BUILT_IN.has(source) ? (await loadLakeConverter(source))?.signsOf?.(dataset) : undefined
}

function repairOf(holding: Holding, { input }: SourceState, repairs: Repairs): Message {
  const namesakes = input?.withKey(holding.key) ?? []
  const file = namesakes.find((each) => input?.isOriginOf(each, holding))
  // The input already has other content under that name.
  if (!file && namesakes.length > 0) return repairs.restore(holding.dataset, holding.path, ['--force'])
  const aim = file ? msg('repair.unless-name-is-right') : msg('repair.to-take-out')
  return repairs.prune(aim, holding, file)
}

const isSuspect = ({ set, member }: Holding): boolean => set.files.some(({ suspects }) => suspects.includes(member))

export function checkContent(
  { dir, dataset, holdings }: LakeDataset & { readonly holdings: readonly Holding[] },
  state: SourceState,
  { findings, repairs }: Checking,
): void {
  const suspects = holdings.filter(isSuspect)
  const signs = suspects.length > 0 && state.converter?.signsOf?.(dataset)
  if (!signs) return
  // Files of one name and content in several partitions are copies, unless one conversion wrote them all.
  const conversionOf = ({ file, sha256, outputs, partition }: Holding): string =>
    `${file} ${sha256} ${outputs ?? partition}`
  const byConversion = groupBy(holdings, conversionOf)
  for (const [conversion, [holding]] of groupBy(suspects, conversionOf)) {
    const parts = (byConversion.get(conversion) ?? []).flatMap(({ set, partition, member: key }) =>
      set.files
        .filter(({ faults }) => faults.length === 0)
        .map(({ path }) => ({ location: join(dir, path), partition, key })),
    )
    const contradiction = contradictionOf(parts, signs)
    if (!contradiction) continue
    findings.addTo(holding, {
      category: 'fora_do_layout',
      path: holding.path,
      message: msg('finding.misnamed', { file: holding.file ?? holding.key, contradiction }),
      repair: repairOf(holding, state, repairs),
      details: { origin_file: holding.file },
    })
  }
}
