import { posix } from 'node:path'
import { fileKey } from '../../archive/index.js'
import { distUrl, msg } from '../../platform/index.js'
import { type Dataset, defineSource, type FileLabel, type Files, type Layer, type Planner } from '../declared/form.js'
import { CODES } from '../declared/layers.js'
import { declaredNames, filedByName } from '../declared/names.js'
import { slugOf } from '../slug.js'
import type { Found } from '../sorter.js'
import { placeMembers, placeSheets, type Router } from '../table-router.js'
import { LINKED_MONTHS } from './linked-months.js'
import { layouts, nullTokens, PRICE_SERIES, PRICES, signsOfPrices } from './prices.js'
import { BY_SPAN, hasWells, PRODUCTION_SERIES, placeWells } from './production.js'
import { placeQuality, QUALITY } from './quality.js'
import { ROYALTIES } from './royalties.js'
import { FILES } from './site.js'
import { SNAPSHOTS, type Snapshot } from './snapshots.js'
import { UPSTREAM } from './upstream.js'

/** The agency's reports for people: pivot tables, or sales among their subtotals. */
const PANEL = /^(vendas|vdpb|ie|pp|pb|ppg|importacoes|processamento|producao)[^/]*\/.*\.xlsx?$/i

// Volumes come out of spreadsheets, with up to 15 significant digits in any position.
const VOLUMES: Layer = {
  contract: {
    decimalMark: ',',
    patterns: [
      { type: 'int32', match: ['ano'], nullTokens },
      { type: 'date', format: 'MM/YYYY', match: ['mes_ano'], nullTokens },
      {
        type: 'double',
        match: ['producao', 'queimado', 'consumo', 'disponivel', 'vendas', 'vendas_de_biodiesel'],
        nullTokens,
      },
    ],
  },
}

/** Volumes by month, in one file for all the years. */
const MONTHLY: Layer = {
  reader: { name: 'anp-months', version: 1, moduleUrl: distUrl('sources/anp/reader.js') },
  figures: /^(producao|queimado|consumo|disponivel|vendas|processado|importado|dispendio)(_|$)/,
  // Imports and exports share their columns.
  apart: [{ column: 'operacao_comercial', per: [] }],
}

/** A dataset with a prefix has, or may gain, several tables. */
function datasetOf({ id, description, prefix, isSeries, onRequest, files: paths }: Snapshot): Dataset {
  const isPrices = id.startsWith('shpc')
  const files = Object.entries(paths).map(([name, path]): Files => {
    const table = prefix ? name.slice(prefix.length + 1) : ''
    return {
      name,
      table: table === id || isSeries ? '' : table,
      url: new URL(posix.extname(path) ? path : `${path}.csv`, `${FILES}/`).href,
      // Extensions lie here, so any table, archive or workbook will do.
      signature: 'table',
      ...(isSeries && { ...BY_SPAN, partitionOf: () => ({ periodo: table }) }),
      ...(isPrices && { signs: signsOfPrices(table) }),
      ...(/^(pel-|vdpb-a-(combustiveis|biodiesel))/.test(name) && VOLUMES),
    }
  })
  const isMonthly = /^(pel|vdpb-a|pp-a|iea|pba)$/.test(prefix ?? '')
  return { id, description, onRequest, files, system: isPrices ? PRICES : isMonthly ? MONTHLY : undefined }
}

/** Each sheet, and each member of a zip, is a table of its own. */
async function placeTables(found: Found<FileLabel>, { sorter, shapeOf, wholeOf }: Planner): Promise<void> {
  const { file, label } = found
  const whole = wholeOf(found)
  const router =
    (nameOf: (name: string) => string, isAlwaysNamed: boolean): Router =>
    (names) =>
      names.map((name) => {
        const own = names.length > 1 || (isAlwaysNamed && name !== file.name) ? [slugOf(nameOf(name))] : []
        const table = [...(label.files?.table ? [label.files.table] : []), ...own].join('-')
        return [name, { shape: shapeOf(label, table), partition: whole.partition }]
      })
  if (await placeSheets(sorter, whole, router(String, false))) return
  const byMember = router((path) => fileKey(posix.basename(path)), label.dataset.id === 'movimentacao-derivados')
  await placeMembers(sorter, whole, byMember)
}

const datasets = [
  ...PRICE_SERIES,
  ...SNAPSHOTS.map(datasetOf),
  ...UPSTREAM.map((snapshot) => datasetOf({ ...snapshot, onRequest: true })),
  ROYALTIES,
  QUALITY,
  ...PRODUCTION_SERIES,
  ...LINKED_MONTHS,
]
const byOurName = declaredNames({ datasets })

export default defineSource({
  // The server is reported to reset a handshake that offers post-quantum keys.
  access: { connections: 2, pauseMs: 100, curves: 'P-256' },
  contract: { trim: true, patterns: [CODES] },
  infersTypes: true,
  read: { formats: ['delimited', 'xlsx', 'xls'], dropEmptyRows: true },
  fewestColumns: 2,
  signs: { layouts },
  datasets,
  labelOf({ key, name, relativePath }, { byName, warn }) {
    const label = byName(key)
    if (label || !PANEL.test(relativePath)) return label
    warn(msg('anp.pivot-report', { file: name }))
    return 'nao_tabular'
  },
  filed: filedByName(byOurName),
  async plan(found, planner) {
    const isQuality = ({ label }: Found<FileLabel>): boolean => label.dataset === QUALITY
    await placeQuality(found.filter(isQuality), planner)
    for (const each of found.filter((other) => !isQuality(other))) {
      // The members of a zip of prices are one table, whatever their names.
      if (each.label.dataset.system === PRICES) planner.place(planner.wholeOf(each))
      else await (hasWells(each.label) ? placeWells : placeTables)(each, planner)
    }
  },
  extentOf(key, { ano, mes }) {
    const label = byOurName(key)
    return label && { scope: label.dataset === QUALITY ? `${ano}-${mes}` : label.identity }
  },
})
