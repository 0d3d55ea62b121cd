import type { RawFile } from '../../archive/index.js'
import { distUrl, groupBy } from '../../platform/index.js'
import { type Dataset, defineSource, type FileLabel, type Planner } from '../declared/form.js'
import type { Extent } from '../extents.js'
import { listMembers } from '../members.js'
import { overlapRefusal } from '../overlapping-inputs.js'
import { BY_YEAR } from '../period.js'
import { type Found, otherKeys } from '../sorter.js'
import { noSum } from '../views/apart.js'
import { CONTRACT } from './columns.js'
import { type Cut, covers, cutOf, daysOf, overlaps, supersedes } from './cuts.js'

/** A year's archive or, with a `cut`, one station's file that was taken out of it. */
interface Named extends FileLabel {
  readonly year: string
  readonly cut?: Cut
}

type Station = Found<Named> & { readonly cut: Cut }

/** A year's archive appears only when its first month has been released. */
const DAYS_OF_GRACE = 90

const dataset: Dataset = {
  id: 'bdmep',
  description: {
    en: 'Hourly readings of every automatic weather station',
    pt: 'Medições horárias de todas as estações meteorológicas automáticas',
  },
  files: [
    {
      name: 'inmet-bdmep',
      url: 'https://portal.inmet.gov.br/uploads/dadoshistoricos/{year}.zip',
      every: 'year',
      from: '2000',
    },
  ],
  list: (_, declared) =>
    declared.map((file) => {
      const year = Number(file.slice?.year)
      return { ...file, folder: `bdmep/${year}`, dueBy: new Date(Date.UTC(year, 0, 1 + DAYS_OF_GRACE)) }
    }),
  partitionTypes: BY_YEAR,
  contract: CONTRACT,
  figures: /^(precipitacao|radiacao)$/,
  apart: [
    noSum(/^(pressao|temperatura|umidade|vento)_/),
    // Rain and sunshine add up over the hours, but not over places.
    { column: 'codigo_wmo', labels: ['estacao'], per: [], spoils: ['sum'], measures: /^(precipitacao|radiacao)$/ },
  ],
  reader: { name: 'inmet-stations', version: 1, moduleUrl: distUrl('sources/inmet/reader.js') },
  signs: { clues: [{ column: 'data_hora', forms: 'YYYY-*' }] },
}

const yearKeys = (year: string): string[] => ['inmet-bdmep_', 'inmet_', 'bdmep_', ''].map((prefix) => prefix + year)

function labelOf({ key }: Pick<RawFile, 'key'>): Named | undefined {
  const year = key.slice(-4)
  if (/^20\d\d$/.test(year) && yearKeys(year).includes(key.toLowerCase())) return { identity: year, dataset, year }
  const cut = cutOf(key)
  if (!cut || cut.first.slice(0, 4) !== cut.last.slice(0, 4)) return undefined
  return { identity: `${cut.station} ${cut.first} ${cut.last}`, dataset, year: cut.first.slice(0, 4), cut }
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
function cutsIn({ file }: Found<Named>): Promise<Cut[] | undefined> {
  return listMembers(file).then(
    (paths) => paths.flatMap((path) => cutOf(path) ?? []),
    () => undefined,
  )
}

/** No hour of a station may come from two files. */
async function placeYear({ sorter, shapeOf }: Planner, year: string, found: readonly Found<Named>[]): Promise<void> {
  const [shape, partition] = [shapeOf({ dataset }), { ano: Number(year) }]
  const archive = found.find(({ label }) => !label.cut)
  const stations = found.flatMap((each): Station[] => (each.label.cut ? [{ ...each, cut: each.label.cut }] : []))
  const packed = archive && stations.length > 0 ? await cutsIn(archive) : []
  const isPacked = ({ cut }: Station): boolean => packed?.some((other) => covers(other, cut)) ?? true
  const isSuperseded = ({ cut }: Station): boolean => stations.some((other) => supersedes(other.cut, cut))
  if (archive) {
    const keys = [...archive.keys, ...yearKeys(year), ...stations.filter(isPacked).flatMap((each) => each.keys)]
    sorter.place(shape, { file: archive.file, partition, replaces: otherKeys(archive.file, keys) })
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
    sorter.place(shape, { file, partition, replaces: otherKeys(file, keys), refusal })
  }
}

export default defineSource({
  // The host has long outages, during which a patient probe would take hours.
  access: { connections: 2, probeSeconds: 30 },
  datasets: [dataset],
  labelOf,
  filed(name) {
    const [base, label] = [name.slice(0, -'.csv'.length), labelOf({ key: name.slice(0, -'.csv'.length) })]
    return label?.cut ? [{ datasetId: dataset.id, folder: `bdmep/${label.year}`, base, extension: 'csv' }] : []
  },
  extentOf,
  async plan(found, planner) {
    for (const [year, some] of groupBy(found, ({ label }) => label.year)) await placeYear(planner, year, some)
  },
})
