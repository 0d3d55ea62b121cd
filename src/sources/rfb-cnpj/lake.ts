import type { Partition } from '../../lake/plan.js'
import { groupBy } from '../../platform/collections.js'
import type { RawFile } from '../../raw/raw-file.js'
import type { Inventory, LakeConverter } from '../converter.js'
import type { Extent, Part } from '../extents.js'
import { BY_MONTH, PERIOD, periodSpellings } from '../period.js'
import { type DatasetShape, type Found, type Label, otherKeys, Sorter } from '../sorter.js'
import { PARTS, TABLES, type Table } from './datasets.js'

interface ZipLabel extends Label {
  readonly table: Table
  readonly year: string
  readonly month: string
  /** A digit, or empty for a table that is not split. */
  readonly part: string
  /** The `-rf…` that marks rows added to a part after its release, or empty. */
  readonly correction: string
}

const MONTH_FOLDER = new RegExp(`^${PERIOD}$`)
// `Empresas0` inside a month's folder, or `empresas_0_2026-10` anywhere.
const NAME = new RegExp(`^(?<id>[a-z]+)(?:_?(?<part>\\d))?(?<correction>-rf.*?)?(?:_${PERIOD})?$`)

function labelOf(file: Pick<RawFile, 'key' | 'relativePath'>): ZipLabel | undefined {
  const name = NAME.exec(file.key.toLowerCase())?.groups ?? {}
  const { part = '', correction = '' } = name
  const table = TABLES.find(({ id }) => id === name.id)
  if (!table || Boolean(table.split) !== (part !== '')) return undefined
  // The stamp never tells the month: two years of them were published again on one day.
  const folders = file.relativePath.split('/').slice(0, -1)
  const months = [name, ...folders.map((folder) => MONTH_FOLDER.exec(folder)?.groups)].filter((each) => each?.month)
  const { year, month } = months[0] ?? {}
  if (!year || !month || months.some((other) => other?.year !== year || other.month !== month)) return undefined
  return { identity: [table.id, year, month, part, correction].join(' '), table, year, month, part, correction }
}

/** The keys that this zip has in the two layouts. */
function keysOf(label: ZipLabel): string[] {
  const { table, part, correction } = label
  const published = table.id.charAt(0).toUpperCase() + table.id.slice(1) + part + correction.toUpperCase()
  const stem = table.id + (part && `_${part}`) + correction
  return [published, ...periodSpellings(label).map((period) => `${stem}_${period}`)]
}

function shapeOf({ id, fields }: Table): DatasetShape {
  return {
    sourceId: 'rfb-cnpj',
    datasetId: id,
    partitionTypes: BY_MONTH,
    contract: { id, version: 1, fields, decimalMark: ',' },
    read: {
      columns: fields.map(({ name }) => name),
      separator: ';',
      quoting: 'standard',
      fallbackEncoding: 'windows-1252',
      dropEmptyRows: true,
    },
  }
}

const WHOLE_TABLE = { part: [''] }

function extentOf(key: string, { ano, mes }: Partition): Extent | undefined {
  const label = labelOf({ key, relativePath: `${ano}-${mes}/${key}` })
  if (!label) return undefined
  const { table, year, month, part, correction } = label
  const scope = `${table.id} ${year}-${month}`
  if (!table.split && !correction) return { scope, within: WHOLE_TABLE }
  const needs = (): Part[] =>
    (table.split ? PARTS : ['']).map((each) => ({
      path: `${table.id}/${table.id}${each && `_${each}`}_${year}-${month}.zip`,
      within: { part: [each] },
      year: Number(year),
      month: Number(month),
    }))
  // Sync spells a correction with hyphens alone.
  return { scope, within: { part: [part + correction.replace(/[^a-z0-9]+/g, '-')] }, needs }
}

function checkStamps(snapshot: string, zips: readonly Found<ZipLabel>[], sorter: Sorter): void {
  const parts = zips.filter(({ label }) => !label.correction)
  const days = [...groupBy(parts, ({ file }) => file.version.slice(0, 8)).values()]
  if (days.length > 1) {
    const examples = days.map(([{ file }]) => file.name).join(', ')
    sorter.warn(`${snapshot} mixes stamps (${examples}): parts of different releases can repeat or miss companies.`)
  }
}

async function inventory(files: readonly RawFile[]): Promise<Inventory> {
  const sorter = new Sorter()
  const found = sorter.identify(files, labelOf)
  for (const [snapshot, zips] of groupBy(found, ({ label }) => `${label.table.id} ${label.year}-${label.month}`)) {
    const { table, year, month } = zips[0].label
    const shape = shapeOf(table)
    if (table.split) checkStamps(snapshot, zips, sorter)
    for (const { file, label, keys } of zips) {
      const replaces = otherKeys(file, [...keys, ...keysOf(label)])
      sorter.place(shape, { file, partition: { ano: Number(year), mes: month }, replaces })
    }
  }
  return sorter.finish(extentOf)
}

export const converter: LakeConverter = {
  sourceId: 'rfb-cnpj',
  description: 'The company register (Receita Federal)',
  datasetIds: TABLES.map(({ id }) => id).sort(),
  inventory,
  extentOf,
}
