import type { RawFile } from '../../archive/index.js'
import { distUrl, msg, someOf } from '../../platform/index.js'
import type { Field } from '../../tables/index.js'
import type { IgnoreReason } from '../converter.js'
import { type Dataset, defineSource, type FileLabel, type Layer, type Planner } from '../declared/form.js'
import { slugOf } from '../slug.js'
import type { Found } from '../sorter.js'
import { placeSheets, type Router } from '../table-router.js'
import { columnsOf, FAMILY, type Frequency, isSeries, SHEETS, SKIPPED_SHEETS, TABLES } from './sheets.js'
import { tablesIn } from './titles.js'

interface Edition extends FileLabel {
  /** Sorts as text, the newest last. */
  readonly age: string
}

const MONTH_FOLDER = /(?:^|\/)(\d{4})-(\d\d)\//

function accountsBy(frequency: Frequency): Layer {
  const fieldOf = (name: string): Field => ({
    name,
    type: name === 'value' ? 'double' : /^account(_name)?$/.test(name) ? 'text' : 'int32',
  })
  return { contract: { fields: columnsOf(frequency).map(fieldOf) } }
}

const LATEST: Dataset = {
  id: 'rtn',
  lakeId: FAMILY,
  description: {
    en: 'The latest workbook, whose 24 tables hold the whole revised history',
    pt: 'A planilha mais recente, cujas 24 tabelas trazem toda a série histórica revisada',
  },
  coverage: { from: '1997' },
  aliases: Array.from(SHEETS.keys(), (slug) => `${FAMILY}-${slug}`),
  files: [
    {
      url: 'http://sisweb.tesouro.gov.br/apex/cosis/thot/link/rtn/serie-historica?conteudo=cdn',
      extension: 'xlsx',
      precision: 'datetime',
    },
  ],
  figures: /^value$/,
  apart: [
    { column: 'account', labels: ['account_name'], isOutline: true, per: [] },
    // Sums of twelve months, and shares of each year's GDP.
    { column: 'year', per: [], spoils: ['sum'], datasets: /-(1-2-b|2-\d-a|pib)$/ },
    { column: 'month', per: [], spoils: ['sum'], datasets: /-1-2-b$/ },
  ],
  reader: { name: 'rtn-accounts', version: 1, moduleUrl: distUrl('sources/rtn/reader.js') },
}

const byEdition = (id: string, en: string, pt: string): Dataset => ({
  id,
  lakeId: null,
  description: { en, pt },
  coverage: { from: '1995', every: 'month' },
  onRequest: true,
  // A build has no use for the HTML parser.
  list: async (context) => (await import('./editions.js')).listGroup(id, context),
})

function labelOf({ key, name, relativePath, version }: RawFile): Edition | IgnoreReason | undefined {
  const slug = slugOf(key)
  const [, year, month] = MONTH_FOLDER.exec(relativePath) ?? []
  if (slug !== 'rtn' && !isSeries(slug))
    return year || /^rtn-(anexos|publicacoes)\//.test(relativePath) ? 'auxiliar' : undefined
  // Editions in older formats are archived only.
  if (!/\.xlsx$/i.test(name)) return slug === 'rtn' ? undefined : 'superado'
  // A month's edition comes out during the next, and a latest edition without a date is taken at its word.
  const age = year
    ? new Date(Date.UTC(Number(year), Number(month))).toISOString().replace(/\D/g, '')
    : version || (slug === 'rtn' ? '9' : '')
  return { identity: relativePath, anyFormat: true, dataset: LATEST, age }
}

async function plan(found: readonly Found<Edition>[], { sorter, shapeOf, wholeOf }: Planner): Promise<void> {
  // Each edition holds the whole history, revised.
  const [newest, ...older] = found.toSorted((a, b) => (a.label.age < b.label.age ? 1 : -1))
  for (const { file } of older) sorter.ignore(file, 'superado')
  if (!newest) return

  const [file, { label }] = [newest.file.name, newest]
  const router: Router = async (names) => {
    const tables = await tablesIn(newest.file.path, names)
    const present = new Set(tables.values())
    const absent = [...SHEETS.keys()].filter((table) => !present.has(table)).map((table) => `${FAMILY}-${table}`)
    const unknown = names.filter((name) => !tables.has(name) && !SKIPPED_SHEETS.includes(slugOf(name)))
    if (absent.length > 0) sorter.warn(msg('rtn.sheets-lacking', { file, tables: someOf(absent) }))
    if (unknown.length > 0) sorter.warn(msg('rtn.unknown-sheets', { file, sheets: someOf(unknown) }))
    return Array.from(tables, ([name, table]) => [
      name,
      { shape: shapeOf(label, table, accountsBy(TABLES.get(table) as Frequency)), partition: {} },
    ])
  }
  const { shape: _, ...input } = wholeOf({ ...newest, keys: older.map((each) => each.file.key) })
  const shape = shapeOf(label, '', accountsBy('month'))
  if (!(await placeSheets(sorter, { ...input, shape }, router)))
    sorter.place(shape, { ...input, refusal: { code: 'unsupported-format', ...msg('rtn.not-a-workbook', { file }) } })
}

export default defineSource({
  access: { connections: 2, pauseMs: 100 },
  datasets: [
    LATEST,
    byEdition(
      'rtn-edicoes',
      'The historical series, as each edition gave it',
      'A série histórica, como saiu em cada edição',
    ),
    byEdition(
      'rtn-anexos',
      'The other spreadsheets of each edition, archived only',
      'As demais planilhas de cada edição, só no acervo',
    ),
    byEdition(
      'rtn-publicacoes',
      'The reports of each edition, archived only',
      'Os boletins de cada edição, só no acervo',
    ),
  ],
  labelOf,
  filed: (name) =>
    name.endsWith('.xlsx') && isSeries(slugOf(name.slice(0, -'.xlsx'.length)))
      ? [{ datasetId: LATEST.id, folder: LATEST.id, base: LATEST.id, extension: 'xlsx' }]
      : [],
  plan,
})
