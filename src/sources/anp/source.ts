import { posix } from 'node:path'
import { fileKey } from '../../archive/index.js'
import { msg } from '../../platform/index.js'
import { type Dataset, defineSource, type FileLabel, type Files, type Layer, type Planner } from '../declared/form.js'
import { slugOf } from '../slug.js'
import type { Found } from '../sorter.js'
import { placeMembers, placeSheets, type Router } from '../table-router.js'
import { layouts, nullTokens, PRICE_SERIES, PRICES, SITE, signsOfPrices } from './prices.js'
import { SNAPSHOTS, type Snapshot } from './snapshots.js'

/** The agency's reports for people: pivot tables, one above another. */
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

/** A dataset with a prefix has, or may gain, several tables. */
function datasetOf({ id, description, prefix, files: paths }: Snapshot): Dataset {
  const isPrices = id.startsWith('shpc')
  const files = Object.entries(paths).map(([name, path]): Files => {
    const table = prefix ? name.slice(prefix.length + 1) : ''
    return {
      name,
      table: table === id ? '' : table,
      url: `${SITE}/arquivos/${path}${path.endsWith('.zip') ? '' : '.csv'}`,
      // Extensions lie here, so any table, archive or workbook will do.
      signature: 'table',
      ...(isPrices && { signs: signsOfPrices(table) }),
      ...(/^(pel-|vdpb-a-(combustiveis|biodiesel))/.test(name) && VOLUMES),
    }
  })
  return { id, description, files, system: isPrices ? PRICES : undefined }
}

/** Each sheet, and each member of a zip, is a table of its own. */
async function placeTables(found: Found<FileLabel>, { sorter, shapeOf, wholeOf }: Planner): Promise<void> {
  const { file, label } = found
  const router =
    (nameOf: (name: string) => string, isAlwaysNamed: boolean): Router =>
    (names) =>
      names.map((name) => {
        const own = names.length > 1 || (isAlwaysNamed && name !== file.name) ? [slugOf(nameOf(name))] : []
        const table = [...(label.files?.table ? [label.files.table] : []), ...own].join('-')
        return [name, { shape: shapeOf(label, table), partition: {} }]
      })
  if (await placeSheets(sorter, wholeOf(found), router(String, false))) return
  const byMember = router((path) => fileKey(posix.basename(path)), label.dataset.id === 'movimentacao-derivados')
  await placeMembers(sorter, wholeOf(found), byMember)
}

export default defineSource({
  // The server is reported to reset a handshake that offers post-quantum keys.
  access: { connections: 2, pauseMs: 100, curves: 'P-256' },
  contract: { trim: true },
  read: { formats: ['delimited', 'xlsx', 'xls'], dropEmptyRows: true },
  fewestColumns: 2,
  signs: { layouts },
  datasets: [...PRICE_SERIES, ...SNAPSHOTS.map(datasetOf)],
  labelOf({ key, name, relativePath }, { byName, warn }) {
    const label = byName(key)
    if (label || !PANEL.test(relativePath)) return label
    warn(msg('anp.pivot-report', { file: name }))
    return 'nao_tabular'
  },
  async plan(found, planner) {
    for (const each of found) {
      // The members of a zip of prices are one table, whatever their names.
      if (each.label.dataset.system === PRICES) planner.place(planner.wholeOf(each))
      else await placeTables(each, planner)
    }
  },
})
