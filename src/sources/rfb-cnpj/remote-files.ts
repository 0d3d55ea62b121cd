import type { ListingContext, RemoteEntry, RemoteFile } from '../../archive/index.js'
import { errorOf, msg } from '../../platform/index.js'
import { listedAs, oneOfEach } from '../remote-folders.js'
import { PARTS, TABLES, type Table } from './datasets.js'
import { openShare, type Share } from './share.js'

const NAME = /^(?<id>[a-z]+)(?<digit>\d?)(?<correction>-rf.*)?\.zip$/

interface Zip {
  readonly table: Table
  readonly digit: string
  readonly correction: string
}

function zipOf({ name }: RemoteEntry): Zip | undefined {
  const { id, digit = '', correction = '' } = NAME.exec(name.toLowerCase())?.groups ?? {}
  const table = TABLES.find((each) => each.id === id)
  if (!table || Boolean(table.split) !== (digit !== '')) return undefined
  return { table, digit, correction: correction.replace(/[^a-z0-9]+/g, '-') }
}

function filesOf(table: Table, month: string, entries: readonly RemoteEntry[], context: ListingContext): RemoteFile[] {
  const { warn } = context
  const files: RemoteFile[] = []
  const lacking = new Set(table.split ? PARTS : [''])
  for (const entry of entries) {
    const zip = zipOf(entry)
    if (!zip && /\.zip$/i.test(entry.name)) warn(msg('cnpj.stray', { url: context.portal.shownAddress(entry.url) }))
    if (zip?.table !== table) continue
    const { digit, correction } = zip
    if (correction) warn(msg('cnpj.correction', { file: `${month}/${entry.name}`, id: table.id }))
    else lacking.delete(digit)
    const part = digit + correction
    files.push({
      ...listedAs(entry),
      folder: table.id,
      base: `${table.id}${digit && '_'}${part}_${month}`,
      extension: 'zip',
      slice: { year: Number(month.slice(0, 4)), month: Number(month.slice(5)), ...(part && { part }) },
    })
  }
  if (lacking.size > 0)
    warn(msg('cnpj.parts-lacking', { isSplit: Boolean(table.split), parts: [...lacking], id: table.id, month }))
  return oneOfEach(files, context)
}

/** Every month repeats the whole register, so without a choice of years only the latest is wanted. */
async function chosenMonths(share: Share, { years, months, warn }: ListingContext): Promise<readonly string[]> {
  const matching = share.months.filter(
    (name) => (years?.includes(Number(name.slice(0, 4))) ?? true) && (months?.includes(Number(name.slice(5))) ?? true),
  )
  if (matching.length === 0)
    warn(msg('cnpj.no-month', { first: share.months[0] ?? '', last: share.months.at(-1) ?? '' }))
  if (years) return matching
  const latest = months ? new Map(matching.map((name) => [name.slice(5), name])).values() : matching.slice(-1)
  return [...latest].sort()
}

export async function* listTable(table: Table, context: ListingContext): AsyncGenerator<RemoteFile> {
  const share = await openShare(context)
  const bare: string[] = []
  for (const month of await chosenMonths(share, context)) {
    const entries = await share.filesOf(month)
    if (entries.length === 0) bare.push(month)
    else yield* filesOf(table, month, entries, context)
  }
  if (bare.length > 0) throw errorOf('not-found', 'cnpj.empty-months', { months: bare })
}
