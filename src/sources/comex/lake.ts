import type { Partition } from '../../lake/plan.js'
import type { RawFile } from '../../raw/raw-file.js'
import type { ColumnPattern, Field } from '../../schema/contract.js'
import type { IgnoreReason, Inventory, LakeConverter } from '../converter.js'
import { BY_YEAR, PERIOD } from '../period.js'
import { type DatasetShape, hasReader, type Label, otherKeys, Sorter } from '../sorter.js'
import { CODE_TABLES, CODE_TABLES_ID, DATASET_IDS, TOTALS, TOTALS_ID, TRADE } from './datasets.js'

interface FileLabel extends Label {
  readonly shape: DatasetShape
  readonly partition: Partition
}

const YEARLY = new RegExp(`^(?<id>[^_]+)_${PERIOD}$`)
const WORKBOOKS_AND_JSON = ['exp-repetro', 'imp-repetro', 'ncm-vigente', 'tabelas-auxiliares']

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

function snapshotLabel(datasetId: string, column: string): FileLabel {
  return { identity: datasetId, shape: shapeOf(datasetId, [column], 'snapshot'), partition: {} }
}

function labelOf(file: RawFile): FileLabel | undefined {
  const key = file.key.toLowerCase()
  const { id = '', year, month } = YEARLY.exec(key)?.groups ?? {}
  const columns = TRADE.get(id)
  if (columns && !month)
    return { identity: key, shape: shapeOf(id, columns, 'yearly'), partition: { ano: Number(year) } }

  const slug = key.replaceAll('_', '-')
  const code = CODE_TABLES.get(slug)
  if (code) return snapshotLabel(`${CODE_TABLES_ID}-${slug}`, code)
  const totalled = TOTALS.find((each) => slug === `${each}-${TOTALS_ID}`)
  return totalled ? snapshotLabel(`${TOTALS_ID}-${totalled}`, 'arquivo') : undefined
}

function lacksReader(file: RawFile): boolean {
  return !hasReader(file) && WORKBOOKS_AND_JSON.includes(file.key.toLowerCase().replaceAll('_', '-'))
}

async function inventory(files: readonly RawFile[]): Promise<Inventory> {
  const sorter = new Sorter()
  const found = sorter.identify(files, (file): FileLabel | IgnoreReason | undefined => {
    if (!lacksReader(file)) return labelOf(file)
    // The standard has no word for "no reader", so the warning says what `nao_tabular` does not.
    sorter.warn(`${file.name} is left out: workbooks and JSON are not converted.`)
    return 'nao_tabular'
  })
  for (const { file, label, keys } of found) {
    const replaces = otherKeys(file, label.shape.snapshot ? keys : [...keys, label.identity])
    sorter.place(label.shape, { file, partition: label.partition, replaces })
  }
  return sorter.finish()
}

export const converter: LakeConverter = {
  sourceId: 'comex',
  description: 'Foreign trade (MDIC, Comex Stat)',
  datasetIds: DATASET_IDS,
  inventory,
}
