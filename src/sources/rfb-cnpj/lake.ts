import type { RawFile } from '../../archive/raw/raw-file.js'
import type { Partition } from '../../lake/plan.js'
import { groupBy } from '../../platform/collections.js'
import type { Inventory, LakeConverter } from '../converter.js'
import type { Extent, Part } from '../extents.js'
import { BY_MONTH, PERIOD, type Period, periodSpellings } from '../period.js'
import { type DatasetShape, type Found, type Label, otherKeys, Sorter } from '../sorter.js'
import { PARTS, TABLES, type Table } from './datasets.js'
import { signsOf } from './signs.js'

interface ZipLabel extends Label {
  readonly table: Table
  readonly year: string
  readonly month: string
  /** A digit, or empty for a table that is not split. */
  readonly part: string
  /** The `-rf…` that marks rows added to a part after its release, or empty. */
  readonly correction: string
}

const MONTH_FOLDERS = new RegExp(`(?<=^|/)${PERIOD}(?=/)`, 'g')
// `Empresas0` inside a month's folder, or `empresas_0_2026-10` anywhere.
const NAME = new RegExp(`^(?<id>[a-z]+)(?:_?(?<part>\\d))?(?<correction>-rf.*?)?(?:_${PERIOD})?$`)

const TABLES_BY_ID = new Map(TABLES.map((table) => [table.id, table]))

/** What the key alone says. It has a month only in the second layout. */
function nameOf(key: string): (Pick<ZipLabel, 'table' | 'part' | 'correction'> & Partial<Period>) | undefined {
  const { id = '', part = '', correction = '', year, month } = NAME.exec(key.toLowerCase())?.groups ?? {}
  const table = TABLES_BY_ID.get(id)
  return table && Boolean(table.split) === (part !== '') ? { table, part, correction, year, month } : undefined
}

function labelOf({ key, relativePath }: RawFile): ZipLabel | undefined {
  const name = nameOf(key)
  if (!name) return undefined
  // The stamp never tells the month: two years of them were published again on one day.
  const months: Partial<Period>[] = name.month ? [name] : []
  for (const { groups = {} } of relativePath.matchAll(MONTH_FOLDERS)) if (groups.month) months.push(groups)
  const { year, month } = months[0] ?? {}
  if (!year || !month || months.some((other) => other.year !== year || other.month !== month)) return undefined
  const { table, part, correction } = name
  return { identity: `${table.id} ${year}${month} ${part}${correction}`, table, year, month, part, correction }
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

/** The empty part is a table that is not split. */
const WITHIN = new Map(['', ...PARTS].map((part) => [part, { part: [part] }]))
const withinOf = (part: string): Part['within'] => WITHIN.get(part) ?? { part: [part] }

function extentOf(key: string, { ano, mes }: Partition): Extent | undefined {
  const name = nameOf(key)
  if (!name || !ano || !mes) return undefined
  const { table, part, correction } = name
  const scope = `${table.id} ${ano}-${mes}`
  if (!table.split && !correction) return { scope, within: withinOf('') }
  const needs = (): Part[] =>
    (table.split ? PARTS : ['']).map((each) => ({
      path: `${table.id}/${table.id}${each && `_${each}`}_${ano}-${mes}.zip`,
      within: withinOf(each),
      year: Number(ano),
      month: Number(mes),
    }))
  // Sync spells a correction with hyphens alone.
  return { scope, within: withinOf(part + correction.replace(/[^a-z0-9]+/g, '-')), needs }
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
  for (const [{ id, split }, ofTable] of groupBy(found, ({ label }) => label.table)) {
    const shape = shapeOf(ofTable[0].label.table)
    for (const [month, zips] of split ? groupBy(ofTable, ({ label }) => `${label.year}-${label.month}`) : [])
      checkStamps(`${id} ${month}`, zips, sorter)
    for (const { file, label, keys } of ofTable) {
      const replaces = otherKeys(file, [...keys, ...keysOf(label)])
      sorter.place(shape, { file, partition: { ano: Number(label.year), mes: label.month }, replaces })
    }
  }
  const divided = new Set(found.flatMap(({ label }) => (label.part || label.correction ? label.table.id : [])))
  return sorter.finish(extentOf, (id) => divided.has(id))
}

export const converter: LakeConverter = {
  sourceId: 'rfb-cnpj',
  description: 'The company register (Receita Federal)',
  datasetIds: TABLES.map(({ id }) => id).sort(),
  inventory,
  extentOf,
  signsOf,
}
