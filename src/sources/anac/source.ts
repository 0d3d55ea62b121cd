import type { RawFile } from '../../archive/index.js'
import { groupBy, msg } from '../../platform/index.js'
import { type Dataset, defineSource, type FileLabel, type Files } from '../declared/form.js'
import { CODES } from '../declared/layers.js'
import { PERIOD, periodSpellings } from '../period.js'
import { MONTHLY, SNAPSHOTS } from './datasets.js'
import { layouts } from './layers.js'
import { listMonths } from './months.js'

interface Copy extends FileLabel {
  readonly files: Files
  /** Its table and period. Each format holds the same rows. */
  readonly scope: string
  readonly format: string
  readonly spellings: readonly string[]
}

/** The best first. */
const FORMATS = ['csv', 'json', 'xls']
const NAME = new RegExp(`^(?<slug>.+?)(?:-(?:csv|json|xlsx?))?(?:_${PERIOD})?$`)

const DATASETS: readonly Dataset[] = [
  ...MONTHLY.map((each): Dataset => ({ ...each, list: (context, declared) => listMonths(each.id, context, declared) })),
  ...SNAPSHOTS,
]

/** By slug. An annex also goes by its number alone. */
const TABLES = new Map<string, Pick<Copy, 'dataset' | 'files'>>()
for (const dataset of DATASETS) {
  for (const files of dataset.files ?? []) {
    TABLES.set(files.name ?? dataset.id, { dataset, files })
    if (files.every && files.table) TABLES.set(files.table, { dataset, files })
  }
}

function labelOf({ key, name }: Pick<RawFile, 'key' | 'name'>): Copy | undefined {
  const { slug = '', year, month } = NAME.exec(key.toLowerCase())?.groups ?? {}
  const table = TABLES.get(slug) ?? (year ? undefined : TABLES.get(`${slug}-atual`))
  if (!table || (table.files.every ? !month : year)) return undefined
  const format = /\.(json|xls)x?(\.|$)/i.exec(name)?.[1]?.toLowerCase() ?? 'csv'
  const scope = [table.files.name ?? table.dataset.id, year, month].join(' ')
  const periods = year ? periodSpellings({ year, month }).map((period) => `_${period}`) : ['']
  const spellings = periods.flatMap((period) => [slug + period, ...FORMATS.map((each) => `${slug}-${each}${period}`)])
  return { ...table, identity: `${scope} ${format}`, anyFormat: true, scope, format, year, month, spellings }
}

export default defineSource({
  access: { connections: 2, asBrowser: true, pauseMs: 300 },
  read: { formats: ['delimited', 'json', 'xls', 'xlsx'], fallbackEncoding: 'windows-1252', dropEmptyRows: true },
  contract: { patterns: [CODES] },
  infersTypes: true,
  fewestColumns: 2,
  signs: { layouts },
  datasets: DATASETS,
  labelOf,
  extentOf(key) {
    const label = labelOf({ key, name: key })
    return label && { scope: label.scope }
  },
  isDivided: () => false,
  plan(found, { sorter, wholeOf, place }) {
    for (const copies of groupBy(found, ({ label }) => label.scope).values()) {
      const [{ file, label }] = copies
      const { url } = label.files
      const trusted = typeof url === 'string' && url.endsWith('.json') ? FORMATS.slice(1) : FORMATS
      const best = trusted.map((format) => copies.find((copy) => copy.label.format === format)).find(Boolean)
      if (!best) {
        sorter.warn(msg('anac.untrusted', { file: file.name }))
        for (const copy of copies) sorter.unknown(copy.file)
        continue
      }
      for (const copy of copies) if (copy !== best) sorter.ignore(copy.file, 'gemeo')
      place(wholeOf({ ...best, keys: copies.flatMap((copy) => [...copy.keys, ...copy.label.spellings]) }))
    }
  },
})
