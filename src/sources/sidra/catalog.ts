import type { Catalog, ListingContext, RemoteFile } from '../../archive/fetch/catalog.js'
import { LagoaError } from '../../platform/errors.js'
import { type Answer, askPeriods, askPlaces, askTable } from './metadata.js'
import { formatName, selectionTag, splitTag } from './names.js'
import { chooseAxes, chooseLevels, choosePeriods, sliceOf } from './selection.js'
import { splitBlock } from './split.js'
import { ValuesReader } from './values.js'

/** Fixed, so that names never depend on the server's limit. A lower one makes more requests, not more files. */
const VALUES_IN_A_FILE = 50_000
const ROUNDING = 'may have fewer decimals. Their names end in -flat, and a later sync from SIDRA takes their place.'

function readSettings({ api = 'sidra', 'max-values': most }: ListingContext['options']): {
  limit: number
  isFlat: boolean
} {
  if (api !== 'sidra' && api !== 'agregados')
    throw new LagoaError(`--api is sidra or agregados, not ${JSON.stringify(api)}.`, { code: 'usage' })
  if (most !== undefined && !/^[1-9]\d*$/.test(most))
    throw new LagoaError(`--max-values is a whole number from 1 up, not ${JSON.stringify(most)}.`, { code: 'usage' })
  return { limit: Number(most ?? VALUES_IN_A_FILE), isFlat: api === 'agregados' }
}

async function* list(tableId: string, context: ListingContext): AsyncGenerator<RemoteFile> {
  const { portal, options } = context
  const { limit, isFlat } = readSettings(options)
  const table = await askTable(portal, tableId)
  const levels = chooseLevels(table.value, options.levels)
  const axes = chooseAxes(table.value, options)
  const allPeriods = await askPeriods(portal, tableId)
  const periods = choosePeriods(table.value, allPeriods.value, context)
  if (context.ufs?.length) context.warn(`--uf does not narrow table ${tableId}: every place of each level is fetched.`)

  const inFolder = { folder: tableId, extension: 'json' }
  const archived = (name: string, { url, body }: Answer<unknown>): RemoteFile => ({
    ...{ ...inFolder, url, base: `${tableId}_${name}`, precision: 'datetime' },
    ...{ size: body.length, content: async () => body },
  })
  yield archived('metadados', table)
  yield archived('periodos', allPeriods)

  const exact = new ValuesReader('sidra', tableId, limit, portal)
  const flat = new ValuesReader('agregados', tableId, limit, portal)
  let hasWarned = false
  const warnOfRounding = (): void => {
    if (!hasWarned) context.warn(`Values of table ${tableId} come from the aggregates API, and ${ROUNDING}`)
    hasWarned = true
  }
  const empty: string[] = []
  for (const level of levels) {
    const places = await askPlaces(portal, tableId, level)
    if (places.value.length === 0) {
      empty.push(level)
      continue
    }
    yield archived(`localidades-${level}`, places)
    const blocks = splitBlock([{ name: level, ids: places.value, isWhole: true }, ...axes], VALUES_IN_A_FILE)
    const set = { table: tableId, level, selection: selectionTag(axes), parts: blocks.length, split: splitTag(blocks) }
    for (const { id: period, modified } of periods) {
      for (const [at, block] of blocks.entries()) {
        const fileFrom = (reader: ValuesReader): RemoteFile => ({
          ...{ ...inFolder, url: reader.urlOf(period, block), slice: sliceOf(table.value, period), modified },
          base: formatName({ ...set, period, part: at + 1, isFlat: reader === flat }),
          content: () => {
            if (reader === flat) warnOfRounding()
            return reader.read(period, block)
          },
        })
        yield isFlat ? fileFrom(flat) : { ...fileFrom(exact), fallback: fileFrom(flat) }
      }
    }
  }
  if (empty.length === levels.length)
    throw new LagoaError(`Table ${tableId} has no places at ${empty.join(', ')}.`, { code: 'not-found' })
  if (empty.length > 0) context.warn(`Table ${tableId} has no places at ${empty.join(', ')}, which is left out.`)
}

export const catalog: Catalog = {
  datasets: [
    { id: '1737', description: 'IPCA, the consumer price index', coverage: 'monthly', onRequest: true },
    { id: '6579', description: 'Population estimates', coverage: 'yearly, with gaps', onRequest: true },
    { id: '6588', description: 'Crop forecasts: area, output and yield', coverage: 'monthly', onRequest: true },
  ],
  openIds: { pattern: /^[1-9]\d*$/, description: 'the number of any SIDRA table, such as 1737' },
  access: { connections: 2, pauseMs: 100 },
  options: [
    { name: 'levels', description: 'only these territorial levels: n1,n3,n6' },
    { name: 'variables', description: 'only these variables: 63,69' },
    { name: 'classifications', description: 'only these categories of each classification: 81=2702,2701/82=all' },
    { name: 'periods', description: 'only these periods: 202001,202101-202112,last12' },
    { name: 'max-values', description: 'the most values in a request (default: 50000, or what the server states)' },
    { name: 'api', description: 'sidra (the default), or agregados, which may round' },
  ],
  list,
}
