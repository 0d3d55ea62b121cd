import { posix } from 'node:path'
import type { RawFile } from '../../archive/raw/raw-file.js'
import { someOf } from '../../platform/collections.js'
import type { ColumnPattern, Contract } from '../../tables/schema/contract.js'
import type { Inventory, LakeConverter } from '../converter.js'
import { byIdentity } from '../extents.js'
import { BY_YEAR } from '../period.js'
import { slugOf } from '../slug.js'
import { type DatasetShape, type Label, otherKeys, Sorter } from '../sorter.js'
import { placeMembers, type Router } from '../table-router.js'
import { DATASETS, type Dataset } from './datasets.js'
import { signsOf } from './signs.js'

interface ZipLabel extends Label {
  readonly dataset: Dataset
  readonly year: number
}

/** Until this year, ENEM's questions have other names and meanings. */
const LAST_OLD_ENEM = 2008
const DATA_FOLDER = /(^|[/\\])dados[/\\]/i

// SAS writes a missing number as a point.
const PATTERNS: readonly ColumnPattern[] = [
  { type: 'int64', match: ['qt_*'], nullTokens: ['.'] },
  { type: 'decimal(20,10)', decimalMark: 'either', match: ['nu_nota_*', 'nu_param_*', 'vl_perc_*'], nullTokens: ['.'] },
  { type: 'int32', match: ['nu_ano', 'nu_ano_censo'] },
  { type: 'date', format: ['DDMMMYYYY:HH:mm:ss', 'DD/MM/YYYY'], match: ['dt_*'], nullTokens: ['0', '.'] },
]
const RENAMES = {
  qt_docente_total: 'qt_doc_total',
  'doc_ex_*': 'qt_doc_ex_*',
  co_cine_rotulo2: 'co_cine_rotulo',
  nr_ano: 'nu_ano',
}

function labelOf({ key }: Pick<RawFile, 'key'>): ZipLabel | undefined {
  const [, stem, year] = /^(.+)_(\d{4})_?$/.exec(key.toLowerCase()) ?? []
  const dataset = DATASETS.find(({ id, path }) => stem === `${id}-microdados` || `${stem}_*` === posix.basename(path))
  return dataset && { identity: `${dataset.id} ${year}`, dataset, year: Number(year) }
}

/** Without what changes from one edition to the next: `Tabela_Escola_2025_V2.csv` is `escola`. */
function tableOf(member: string): string {
  const words = slugOf(posix.basename(member.replaceAll('\\', '/')).replace(/\.csv$/i, '')).split('-')
  const table = words.filter((word) => !/^((19|20)\d\d|v\d+)$/.test(word)).join('-')
  return table.replace(/^(microdados-(enem$|cadastro-|ed-sup-)?|tabela-)/, '') || 'microdados'
}

function shapeOf(
  { dataset: { id, lastQuestionnaireYear = 0 }, year }: ZipLabel,
  table: string | undefined,
): DatasetShape {
  const isQuestionnaire = year <= lastQuestionnaireYear
  const era = isQuestionnaire ? year : id === 'enem' && year <= LAST_OLD_ENEM && `1998-${LAST_OLD_ENEM}`
  const datasetId = table ? [id, table, era].filter(Boolean).join('-') : id
  const types: Partial<Contract> = isQuestionnaire ? {} : { patterns: PATTERNS, renames: RENAMES }
  return {
    sourceId: 'inep',
    datasetId,
    partitionTypes: BY_YEAR,
    contract: { id: datasetId, version: 1, fields: [], ...types },
    read: { headerRow: 1, fallbackEncoding: 'windows-1252' },
    fewestColumns: 2,
    splitMembers: true,
  }
}

async function inventory(files: readonly RawFile[]): Promise<Inventory> {
  const sorter = new Sorter()
  for (const { file, label, keys } of sorter.identify(files, labelOf)) {
    const partition = { ano: label.year }
    const router: Router = (members) => {
      const inFolder = members.filter((member) => DATA_FOLDER.test(member))
      // Beside the data folder are dictionaries, scripts and exam papers.
      const data = inFolder.length > 0 ? inFolder : members.filter((member) => !member.includes('/'))
      const others = data.filter((member) => !/\.csv$/i.test(member))
      if (others.length > 0) sorter.warn(`${file.name} has data that is not CSV, which is left out: ${someOf(others)}.`)
      const tables = data.filter((member) => !others.includes(member))
      return tables.map((member) => [member, { shape: shapeOf(label, tableOf(member)), partition }])
    }
    const replaces = otherKeys(file, [...keys, `${label.dataset.id}-microdados_${label.year}`])
    await placeMembers(sorter, { file, shape: shapeOf(label, undefined), partition, replaces }, router)
  }
  return sorter.finish()
}

export const converter: LakeConverter = {
  sourceId: 'inep',
  description: 'ENEM and the education censuses (INEP)',
  datasetIds: DATASETS.map(({ id }) => id).sort(),
  inventory,
  extentOf: byIdentity(labelOf),
  signsOf,
}
