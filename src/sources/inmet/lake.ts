import type { RawFile } from '../../archive/raw/raw-file.js'
import type { Signs } from '../../lake/content/signs.js'
import { groupBy } from '../../platform/collections.js'
import { distUrl } from '../../platform/package.js'
import type { Inventory, LakeConverter } from '../converter.js'
import type { Extent } from '../extents.js'
import { listMembers } from '../members.js'
import { overlapRefusal } from '../overlapping-inputs.js'
import { BY_YEAR } from '../period.js'
import { type DatasetShape, type Found, type Label, otherKeys, Sorter } from '../sorter.js'
import { CONTRACT } from './columns.js'
import { type Cut, covers, cutOf, daysOf, overlaps, supersedes } from './cuts.js'

/** A year's archive or, with a `cut`, one station's file that was taken out of it. */
interface FileLabel extends Label {
  readonly year: string
  readonly cut?: Cut
}

type Station = Found<FileLabel> & { readonly cut: Cut }

const SHAPE: DatasetShape = {
  sourceId: 'inmet',
  datasetId: 'bdmep',
  partitionTypes: BY_YEAR,
  contract: CONTRACT,
  reader: { name: 'inmet-stations', version: 1, moduleUrl: distUrl('sources/inmet/reader.js') },
}

const SIGNS: Signs = { clues: [{ column: 'data_hora', forms: 'YYYY-*' }] }

const yearKeys = (year: string): string[] => ['inmet-bdmep_', 'inmet_', 'bdmep_', ''].map((prefix) => prefix + year)

function labelOf({ key }: Pick<RawFile, 'key'>): FileLabel | undefined {
  const year = key.slice(-4)
  if (/^20\d\d$/.test(year) && yearKeys(year).includes(key.toLowerCase())) return { identity: year, year }
  const cut = cutOf(key)
  if (!cut || cut.first.slice(0, 4) !== cut.last.slice(0, 4)) return undefined
  return { identity: `${cut.station} ${cut.first} ${cut.last}`, year: cut.first.slice(0, 4), cut }
}

function extentOf(key: string): Extent | undefined {
  const label = labelOf({ key })
  if (!label) return undefined
  const { year, cut } = label
  // The archive of a year may lack a station, or its latest days.
  return cut
    ? { scope: year, within: { station: [cut.station], day: daysOf(cut) } }
    : { scope: year, isUpperBound: true }
}

/** Undefined for an archive that cannot be opened, whose conversion then says why. */
function cutsIn({ file }: Found<FileLabel>): Promise<Cut[] | undefined> {
  return listMembers(file).then(
    (paths) => paths.flatMap((path) => cutOf(path) ?? []),
    () => undefined,
  )
}

/** No hour of a station may come from two files. */
async function placeYear(sorter: Sorter, year: string, found: readonly Found<FileLabel>[]): Promise<void> {
  const partition = { ano: Number(year) }
  const archive = found.find(({ label }) => !label.cut)
  const stations = found.flatMap((each): Station[] => (each.label.cut ? [{ ...each, cut: each.label.cut }] : []))
  const packed = archive && stations.length > 0 ? await cutsIn(archive) : []
  const isPacked = ({ cut }: Station): boolean => packed?.some((other) => covers(other, cut)) ?? true
  const isSuperseded = ({ cut }: Station): boolean => stations.some((other) => supersedes(other.cut, cut))
  if (archive) {
    const keys = [...archive.keys, ...yearKeys(year), ...stations.filter(isPacked).flatMap((each) => each.keys)]
    sorter.place(SHAPE, { file: archive.file, partition, replaces: otherKeys(archive.file, keys) })
  }
  const wanted = stations.filter((station) => !isPacked(station) && !isSuperseded(station))
  for (const station of stations) {
    const { file, cut } = station
    if (!wanted.includes(station)) {
      sorter.ignore(file, isPacked(station) ? 'gemeo' : 'superado')
      continue
    }
    const keys = stations.filter((other) => covers(cut, other.cut)).flatMap((other) => other.keys)
    const isPartlyPacked = archive && packed?.some((other) => overlaps(other, cut))
    const refusal = isPartlyPacked ? overlapRefusal(file.name, [archive.file.name]) : undefined
    sorter.place(SHAPE, { file, partition, replaces: otherKeys(file, keys), refusal })
  }
}

async function inventory(files: readonly RawFile[]): Promise<Inventory> {
  const sorter = new Sorter()
  for (const [year, found] of groupBy(sorter.identify(files, labelOf), ({ label }) => label.year))
    await placeYear(sorter, year, found)
  return sorter.finish(extentOf)
}

export const converter: LakeConverter = {
  sourceId: 'inmet',
  description: 'Hourly weather stations (INMET)',
  datasetIds: [SHAPE.datasetId],
  inventory,
  extentOf,
  signsOf: () => SIGNS,
}
