import type { ListingContext, RemoteFile } from '../../archive/index.js'
import { errorOf, msg } from '../../platform/index.js'
import { defineSource } from '../declared/form.js'
import { EVERY_FIGURE } from '../views/apart.js'
import { type Answer, askPeriods, askPlaces, askTable } from './metadata.js'
import { formatName, parseName, selectionTag, splitTag } from './names.js'
import { chooseAxes, chooseLevels, choosePeriods, sliceOf } from './selection.js'
import { splitBlock } from './split.js'
import { extentOf, labelOf, plan, TABLE, tableOf } from './tables.js'
import { ValuesReader } from './values.js'

/** Fixed, so that names never depend on the server's limit. A lower one makes more requests, not more files. */
const VALUES_IN_A_FILE = 50_000

function readSettings({ api = 'sidra', 'max-values': most }: ListingContext['options']): {
  limit: number
  isFlat: boolean
} {
  if (api !== 'sidra' && api !== 'agregados') throw errorOf('usage', 'sidra.bad-api', { given: JSON.stringify(api) })
  if (most !== undefined && !/^[1-9]\d*$/.test(most))
    throw errorOf('usage', 'sidra.bad-max-values', { given: JSON.stringify(most) })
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
  if (context.ufs?.length) context.warn(msg('sidra.every-place', { tableId }))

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
    if (!hasWarned) context.warn(msg('sidra.rounded', { tableId }))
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
          options: { ...options, levels: level, periods: period },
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
  if (empty.length === levels.length) throw errorOf('not-found', 'sidra.no-places', { tableId, levels: empty })
  if (empty.length > 0) context.warn(msg('sidra.level-left-out', { tableId, levels: empty }))
}

const EXAMPLES = [
  ['1737', 'IPCA, the consumer price index', 'IPCA, o índice de preços ao consumidor', 'monthly', 'mensal'],
  ['6579', 'Population estimates', 'População residente estimada', 'yearly, with gaps', 'anual, com lacunas'],
  ['6588', 'Crop forecasts: area, output and yield', 'Safras: área, produção e rendimento', 'monthly', 'mensal'],
] as const

export default defineSource({
  ...TABLE,
  ...{ labelOf, plan, extentOf },
  figures: /^valor$/,
  apart: [
    { column: /^(?!localidade_|periodo_)\w+_codigo$/, spoils: EVERY_FIGURE },
    // One variable has a mean over its periods.
    { column: 'periodo_codigo', labels: ['ano', 'data', 'data_fim'], spoils: ['count', 'sum'] },
  ],
  filed(name) {
    const base = name.replace(/\.json$/, '')
    const id = parseName(base)?.table
    return id ? [{ datasetId: id, folder: id, base, extension: 'json' }] : []
  },
  datasets: EXAMPLES.map(([id, en, pt, span, periodo]) => ({
    id,
    description: { en, pt },
    coverage: { en: span, pt: periodo },
    onRequest: true,
  })),
  openIds: {
    pattern: /^[1-9]\d*$/,
    description: {
      en: 'the number of any SIDRA table, such as 1737',
      pt: 'o número de qualquer tabela do SIDRA, como 1737',
    },
    list,
    datasetOf: tableOf,
  },
  access: { connections: 2, pauseMs: 100 },
  options: {
    levels: { en: 'only these territorial levels: n1,n3,n6', pt: 'só estes níveis territoriais: n1,n3,n6' },
    variables: { en: 'only these variables: 63,69', pt: 'só estas variáveis: 63,69' },
    classifications: {
      en: 'only these categories of each classification: 81=2702,2701/82=all',
      pt: 'só estas categorias de cada classificação: 81=2702,2701/82=all',
    },
    periods: {
      en: 'only these periods: 202001,202101-202112,last12',
      pt: 'só estes períodos: 202001,202101-202112,last12',
    },
    'max-values': {
      en: 'the most values in a request (default: 50000, or what the server states)',
      pt: 'o máximo de valores por requisição (padrão: 50000, ou o que o servidor informar)',
    },
    api: {
      en: 'sidra (the default), or agregados, which may round',
      pt: 'sidra (o padrão) ou agregados, que pode arredondar',
    },
  },
})
