import type { Catalog, ListingContext, RemoteFile } from '../../archive/fetch/catalog.js'
import type { RemoteEntry } from '../../archive/fetch/portal.js'
import { LagoaError } from '../../platform/errors.js'
import { catalogOf } from '../offers.js'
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
    if (!zip && /\.zip$/i.test(entry.name)) warn(`${entry.url} is left out: no dataset has such a name.`)
    if (zip?.table !== table) continue
    const { digit, correction } = zip
    if (correction) warn(`${month}/${entry.name} is a correction. Its rows are added to those of ${table.id}.`)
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
  if (lacking.size > 0) {
    const what = table.split ? `part ${[...lacking].join(', ')} of ${table.id}` : `zip of ${table.id}`
    warn(`The server lists no ${what} for ${month}. If the month is still being published, sync again later.`)
  }
  return oneOfEach(files, context)
}

/** Every month repeats the whole register, so without a choice of years only the latest is wanted. */
async function chosenMonths(share: Share, { years, months, warn }: ListingContext): Promise<readonly string[]> {
  const matching = share.months.filter(
    (name) => (years?.includes(Number(name.slice(0, 4))) ?? true) && (months?.includes(Number(name.slice(5))) ?? true),
  )
  if (matching.length === 0)
    warn(`The server has no such month: its folders go from ${share.months[0]} to ${share.months.at(-1)}.`)
  if (years) return matching
  const latest = months ? new Map(matching.map((name) => [name.slice(5), name])).values() : matching.slice(-1)
  return [...latest].sort()
}

async function* listTable(table: Table, context: ListingContext): AsyncGenerator<RemoteFile> {
  const share = await openShare(context)
  const bare: string[] = []
  for (const month of await chosenMonths(share, context)) {
    const entries = await share.filesOf(month)
    if (entries.length === 0) bare.push(month)
    else yield* filesOf(table, month, entries, context)
  }
  if (bare.length > 0) {
    throw new LagoaError(`The server lists no file for ${bare.join(', ')}.`, {
      code: 'not-found',
      hint: 'Sync again later, or choose another month with --years and --months.',
    })
  }
}

export const catalog: Catalog = {
  access: { connections: 2 },
  options: [{ name: 'token', description: "the token of the Receita's public share, or its link" }],
  ...catalogOf(
    TABLES.map((table) => ({
      id: table.id,
      description: table.description,
      coverage: '2023-05 on, monthly; the latest without --years',
      list: (context) => listTable(table, context),
    })),
  ),
}
