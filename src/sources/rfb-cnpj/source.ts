import type { RawFile } from '../../archive/index.js'
import type { Partition } from '../../lake/index.js'
import { groupBy, msg } from '../../platform/index.js'
import { type Clues, type Dataset, defineSource, type FileLabel, type Filing } from '../declared/form.js'
import { fieldsOf } from '../declared/layers.js'
import type { Extent, Part } from '../extents.js'
import { BY_MONTH, PERIOD, type Period, periodSpellings } from '../period.js'
import type { Found, Sorter } from '../sorter.js'
import { PARTS, TABLES, type Table } from './datasets.js'
import { listTable } from './remote-files.js'

interface ZipLabel extends FileLabel {
  readonly dataset: Table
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

const DATASETS = TABLES.map(
  (table): Table => ({
    ...table,
    coverage: msg('cnpj.span'),
    contract: { fields: table.fields },
    searchedColumn: /^(estabelecimentos|socios|simples)$/.test(table.id) ? 'cnpj_basico' : undefined,
    read: { columns: table.fields.map(({ name }) => name) },
    list: (context) => listTable(table, context),
  }),
)
const CROSSWALK: Dataset = {
  id: 'municipios-ibge',
  description: {
    en: "The Receita's codes of municipalities, beside IBGE's",
    pt: 'Os códigos de municípios da Receita, ao lado dos do IBGE',
  },
  files: [{ url: 'https://www.gov.br/receitafederal/dados/municipios.csv' }],
  ...{ onRequest: true, partitionTypes: {} },
  contract: {
    fields: fieldsOf('codigo_do_municipio_tom codigo_do_municipio_ibge', (_, at) => ({
      required: true,
      padTo: at === 0 ? 4 : undefined,
    })),
  },
}
const TABLES_BY_ID = new Map(DATASETS.map((table) => [table.id, table]))

/** What the key alone says. It has a month only in the second layout. */
function nameOf(key: string): ({ table: Table; part: string; correction: string } & Partial<Period>) | undefined {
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
  // The keys that this zip has in the two layouts.
  const published = table.id.charAt(0).toUpperCase() + table.id.slice(1) + part + correction.toUpperCase()
  const stem = table.id + (part && `_${part}`) + correction
  const spellings = [published, ...periodSpellings({ year, month }).map((period) => `${stem}_${period}`)]
  const identity = `${table.id} ${year}${month} ${part}${correction}`
  return { identity, dataset: table, year, month, part, correction, spellings }
}

function filed(fileName: string, clues: Clues): Filing[] {
  const name = fileName.endsWith('.zip') ? nameOf(fileName.slice(0, -'.zip'.length)) : undefined
  if (!name) return []
  const { table, part, correction, year, month } = name
  const period = month ? `${year}-${month}` : clues.period?.includes('-') ? clues.period : null
  const base = `${table.id}${part && `_${part}`}${correction.replace(/[^a-z0-9]+/g, '-')}_${period}`
  return [{ datasetId: table.id, folder: table.id, base, extension: 'zip', period }]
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
  if (days.length > 1) sorter.warn(msg('cnpj.mixed-stamps', { snapshot, files: days.map(([{ file }]) => file.name) }))
}

export default defineSource({
  access: { connections: 2 },
  options: {
    token: {
      en: "the token of the Receita's public share, or its link",
      pt: 'o token do compartilhamento público da Receita, ou o link dele',
    },
  },
  partitionTypes: BY_MONTH,
  contract: { decimalMark: ',' },
  read: { separator: ';', quoting: 'standard', fallbackEncoding: 'windows-1252', dropEmptyRows: true },
  datasets: [...DATASETS, CROSSWALK],
  labelOf: (file, { byName }): FileLabel | undefined => labelOf(file) ?? byName(file.key),
  filed,
  plan(found, { sorter, wholeOf, place }) {
    const split = found.filter((each): each is Found<ZipLabel> => Boolean((each.label as ZipLabel).part))
    for (const [snapshot, zips] of groupBy(split, ({ label }) => `${label.dataset.id} ${label.year}-${label.month}`))
      checkStamps(snapshot, zips, sorter)
    for (const each of found) place(wholeOf(each))
  },
  extentOf,
  isDivided: ({ part, correction }: FileLabel & Partial<Pick<ZipLabel, 'part' | 'correction'>>) =>
    Boolean(part || correction),
})
