import { hiveKeys, partitionOf } from '../../lake/index.js'
import { groupBy, msg } from '../../platform/index.js'
import type { Findings } from './findings.js'
import { declaredKeys } from './placement.js'
import type { Repairs } from './repairs.js'
import type { LakeDataset } from './structure.js'

const spell = (keys: readonly string[]): string => keys.join('/') || 'no partition'

function keysOf(partition: string): string {
  const folders = partition === '' ? [] : partition.split('/')
  return spell(folders.map((folder) => hiveKeys([folder])[0] ?? '?'))
}

/** The highest folder above a stray Parquet that holds no sound one, or else the Parquet itself. */
function rootOf(stray: string, sound: readonly string[]): string {
  const names = stray.split('/')
  const roots = names.map((_, at) => names.slice(0, at + 1).join('/'))
  return roots.find((root) => !sound.some((partition) => `${partition}/`.startsWith(`${root}/`))) ?? stray
}

export function checkPartitions(dataset: LakeDataset, findings: Findings, repairs: Repairs): void {
  const partitions = new Set(dataset.parquets.map(partitionOf))
  // Nearly always all are spelt alike, which is quick to see.
  if (groupBy(partitions, (partition) => partition.replace(/=[^/]+/g, '=value')).size < 2) return
  const layouts = groupBy(partitions, keysOf)
  if (layouts.size < 2) return
  const commonest = [...layouts.values()].reduce((most, some) => (some.length > most.length ? some : most))
  const declared = declaredKeys(dataset.dir)
  const sound = (declared && layouts.get(spell(declared))) ?? commonest
  const strays = dataset.parquets.filter((path) => !sound.includes(partitionOf(path)))
  const examples = [...layouts].map(([keys, [partition]]) =>
    partition ? msg('finding.keys-as-in', { keys, partition }) : msg('finding.no-keys'),
  )
  findings.addTo(dataset, {
    category: 'particao_mista',
    path: '',
    message: msg('finding.mixed-partitions', { examples }),
    repair: repairs.takeOut(dataset.dataset, [...new Set(strays.map((path) => rootOf(path, sound)))]),
    details: { layouts: [...layouts.keys()] },
  })
}
