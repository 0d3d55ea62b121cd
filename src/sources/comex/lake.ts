import type { RawFile } from '../../archive/raw/raw-file.js'
import type { Partition } from '../../lake/plan.js'
import { distUrl } from '../../platform/package.js'
import type { ColumnPattern, Field } from '../../tables/schema/contract.js'
import type { Inventory, LakeConverter } from '../converter.js'
import { byIdentity } from '../extents.js'
import { BY_YEAR, PERIOD } from '../period.js'
import { slugOf } from '../slug.js'
import { type DatasetShape, type Label, otherKeys, Sorter } from '../sorter.js'
import { placeSheets, type Router } from '../table-router.js'
import {
  CODE_TABLES,
  CODE_TABLES_ID,
  DATASET_IDS,
  NOMENCLATURE_ID,
  TOTALS,
  TOTALS_ID,
  TRADE,
  WORKBOOK_SLUG,
} from './datasets.js'
import { signsOf } from './signs.js'

interface FileLabel extends Label {
  readonly shape: DatasetShape
  readonly partition: Partition
}

const YEARLY = new RegExp(`^(?<id>[^_]+)_${PERIOD}$`)
const REPETRO = /^(?<flow>exp|imp)-repetro$/

const MEASURES: ColumnPattern = {
  type: 'int64',
  match: ['qt_estat', 'kg_liquido', 'vl_fob', 'vl_frete', 'vl_seguro', 'numero_linhas'],
}

function shapeOf(datasetId: string, columns: readonly string[], kind: 'yearly' | 'snapshot'): DatasetShape {
  // The server answers for a missing file with a page of PHP, which lacks the first column.
  const fields = columns.map(
    (name, at): Field => ({ name, type: MEASURES.match.includes(name) ? MEASURES.type : 'text', required: at === 0 }),
  )
  return {
    sourceId: 'comex',
    datasetId,
    partitionTypes: kind === 'yearly' ? BY_YEAR : {},
    contract: { id: datasetId, version: 1, fields, patterns: [MEASURES] },
    // The tables have quotes that never close, and also descriptions of several lines.
    read: { quoting: 'standard', fallbackEncoding: 'windows-1252', dropEmptyRows: true },
    snapshot: kind === 'snapshot',
  }
}

/** A workbook may hold a code as a number, without its zeros. */
const CODE_WIDTHS = {
  2: 'co_mes co_unid co_via co_sh2 co_isic_divisao',
  3: 'co_pais co_pais_ison3 co_isic_grupo',
  4: 'co_sh4 co_isic_classe',
  6: 'co_sh6',
  7: 'co_urf',
  8: 'co_ncm',
  10: 'co_nbm',
}

function workbookShape(datasetId: string): DatasetShape {
  const codes = Object.entries(CODE_WIDTHS).map(
    ([width, names]): ColumnPattern => ({ type: 'text', padTo: Number(width), match: names.split(' ') }),
  )
  return {
    sourceId: 'comex',
    datasetId,
    partitionTypes: {},
    contract: { id: datasetId, version: 1, fields: [], patterns: [{ ...MEASURES, type: 'double' }, ...codes] },
    read: { formats: ['xlsx', 'xls'] },
    snapshot: true,
  }
}

const NOMENCLATURE: DatasetShape = {
  sourceId: 'comex',
  datasetId: NOMENCLATURE_ID,
  partitionTypes: {},
  contract: {
    id: NOMENCLATURE_ID,
    version: 1,
    fields: `codigo codigo_ncm descricao data_inicio data_fim tipo_ato_ini numero_ato_ini ano_ato_ini nivel_digitos
      vigente_em ato`
      .split(/\s+/)
      .map((name): Field => {
        if (/^data_|_em$/.test(name)) return { name, type: 'date', format: 'DD/MM/YYYY' }
        return { name, type: name === 'nivel_digitos' ? 'int32' : 'text', required: name === 'codigo' }
      }),
  },
  reader: { name: 'comex-nomenclature', version: 1, moduleUrl: distUrl('sources/comex/nomenclature.js') },
  snapshot: true,
}

function snapshotLabel(datasetId: string, column: string): FileLabel {
  return { identity: datasetId, shape: shapeOf(datasetId, [column], 'snapshot'), partition: {} }
}

function labelOf(file: Pick<RawFile, 'key'>): FileLabel | undefined {
  const key = file.key.toLowerCase()
  const { id = '', year, month } = YEARLY.exec(key)?.groups ?? {}
  const columns = TRADE.get(id)
  if (columns && !month)
    return { identity: key, shape: shapeOf(id, columns, 'yearly'), partition: { ano: Number(year) } }

  const slug = key.replaceAll('_', '-')
  const { flow } = REPETRO.exec(slug)?.groups ?? {}
  const unpartitioned = { identity: slug, anyFormat: true, partition: {} }
  if (flow) return { ...unpartitioned, shape: workbookShape(`repetro-${flow}`) }
  if (slug === WORKBOOK_SLUG) return { ...unpartitioned, shape: workbookShape(`${CODE_TABLES_ID}-${slug}`) }
  if (slug === NOMENCLATURE_ID) return { ...unpartitioned, shape: NOMENCLATURE }
  const code = CODE_TABLES.get(slug)
  if (code) return snapshotLabel(`${CODE_TABLES_ID}-${slug}`, code)
  const totalled = TOTALS.find((each) => slug === `${each}-${TOTALS_ID}`)
  return totalled ? snapshotLabel(`${TOTALS_ID}-${totalled}`, 'arquivo') : undefined
}

async function inventory(files: readonly RawFile[]): Promise<Inventory> {
  const sorter = new Sorter()
  for (const { file, label, keys } of sorter.identify(files, labelOf)) {
    const { shape, partition, identity } = label
    const input = { file, partition, replaces: otherKeys(file, shape.snapshot ? keys : [...keys, identity]) }
    const bySheet: Router = (sheets) =>
      sheets.map((sheet) => [sheet, { shape: workbookShape(`${shape.datasetId}-${slugOf(sheet)}`), partition }])
    if (identity !== WORKBOOK_SLUG || !(await placeSheets(sorter, { ...input, shape }, bySheet)))
      sorter.place(shape, input)
  }
  return sorter.finish()
}

export const converter: LakeConverter = {
  sourceId: 'comex',
  description: 'Foreign trade (MDIC, Comex Stat)',
  datasetIds: DATASET_IDS,
  inventory,
  extentOf: byIdentity(labelOf),
  signsOf,
}
