import { posix } from 'node:path'
import { fileKey } from '../../archive/raw/names.js'
import type { RawFile } from '../../archive/raw/raw-file.js'
import { groupBy } from '../../platform/collections.js'
import { LagoaError } from '../../platform/errors.js'
import type { ColumnPattern } from '../../tables/schema/contract.js'
import type { Inventory, LakeConverter } from '../converter.js'
import type { Extent, Part } from '../extents.js'
import { type DatasetShape, type Label, otherKeys, Sorter } from '../sorter.js'
import { placeMembers, type Router } from '../table-router.js'
import { DATASETS, type Dataset } from './datasets.js'
import { signsOf } from './signs.js'

interface ZipLabel extends Label {
  readonly dataset: Dataset
  readonly year: number
  readonly uf: string | undefined
  /** `-1t` or `-2t`, for the report of one round. */
  readonly round: string | undefined
}

const ZIP = /^(?<prefix>.+)_(?<year>\d{4})(?:[-_](?<uf>[a-z]{2})(?<round>-[12]t)?)?$/
const MEMBER = /^(?<prefix>.+)_\d{4}(?:_(?<place>[a-z]{2}|brasil))?$/
const EVERYWHERE = 'brasil'

/** How the court writes "blank", "not recorded" and "withheld". Text columns keep them. */
const nullTokens = [
  '#NULO',
  '#NULO#',
  '#NE',
  '#NE#',
  'NÃO DIVULGÁVEL',
  ...['-1', '-3', '-4'].flatMap((code) => [code, `${code},00`]),
]
const PATTERNS: readonly ColumnPattern[] = [
  // The moments of a ballot box's day, whose form is unconfirmed.
  { type: 'text', match: ['dt_abertura', 'dt_encerramento', 'dt_*_bu*', 'dt_bu_*', 'dt_carga_*', 'dt_*_hor_*'] },
  { type: 'date', format: 'DD/MM/YYYY', match: ['dt_*'], nullTokens },
  { type: 'decimal(20,2)', decimalMark: 'either', match: ['vr_*'], nullTokens },
  { type: 'int64', match: ['qt_*'], nullTokens },
  { type: 'int32', match: ['ano_eleicao', 'aa_eleicao'], nullTokens },
]
const RENAMES = { cd_situacao_diploma: 'cd_situacao_dconst_diploma', ds_situacao_diploma: 'ds_situacao_dconst_diploma' }

function labelOf({ key }: Pick<RawFile, 'key'>): ZipLabel | undefined {
  const { prefix, year, uf, round } = ZIP.exec(key.toLowerCase())?.groups ?? {}
  const dataset = DATASETS.find((each) => each.prefix === prefix && Boolean(each.byState) === Boolean(uf))
  return (
    dataset && {
      identity: `${prefix}_${year}${uf ? `-${uf}` : ''}${round ?? ''}`,
      dataset,
      year: Number(year),
      uf,
      round,
    }
  )
}

function extentOf(key: string): Extent | undefined {
  const label = labelOf({ key })
  if (!label) return undefined
  const { dataset, year, uf, round } = label
  const firstRound = (): Part[] => [
    { path: `${dataset.id}/${dataset.prefix}_${year}-${uf}-1t.zip`, within: { round: ['-1t'] }, year, uf },
  ]
  const needs = round === '-2t' ? firstRound : undefined
  return { scope: `${dataset.id} ${year} ${uf}`, within: { round: round ? [round] : undefined }, needs }
}

function shapeOf(datasetId: string): DatasetShape {
  return {
    sourceId: 'tse',
    datasetId,
    partitionTypes: { ano: 'int', uf: 'varchar' },
    contract: { id: datasetId, version: 1, fields: [], patterns: PATTERNS, renames: RENAMES },
    read: { separator: ';', quoting: 'standard', fallbackEncoding: 'windows-1252' },
    fewestColumns: 2,
    splitMembers: true,
  }
}

function routerOf(file: RawFile, { dataset, year, uf }: ZipLabel): Router {
  const describe = (path: string): { path: string; datasetId: string; place: string } => {
    if (uf) return { path, datasetId: dataset.id, place: uf }
    const { prefix = '', place = EVERYWHERE } = MEMBER.exec(fileKey(posix.basename(path)).toLowerCase())?.groups ?? {}
    const table = dataset.tables && Object.hasOwn(dataset.tables, prefix) ? `-${dataset.tables[prefix]}` : undefined
    if (table ?? (!dataset.tables && prefix === dataset.prefix))
      return { path, datasetId: dataset.id + (table ?? ''), place }
    const hint = 'Its other members are not converted either. A later version of Lagoa may know it.'
    throw new LagoaError(`${file.name} holds ${path}, which is no known table of ${dataset.id}`, {
      code: 'contract-violation',
      hint,
    })
  }
  return (members) =>
    [...groupBy(members.map(describe), ({ datasetId }) => datasetId).values()].flatMap((table) => {
      // BRASIL is a copy of all the others, where BR is the nationwide races alone.
      const hasStates = table.some(({ place }) => ![EVERYWHERE, 'br', 'zz'].includes(place))
      const copies = table.filter(({ place }) => place === EVERYWHERE)
      const chosen = hasStates || copies.length === 0 ? table.filter((each) => !copies.includes(each)) : copies
      return chosen.map(({ path, datasetId, place }) => {
        const partition = { ano: year, uf: place === EVERYWHERE ? null : place }
        return [path, { shape: shapeOf(datasetId), partition }] as const
      })
    })
}

async function inventory(files: readonly RawFile[]): Promise<Inventory> {
  const sorter = new Sorter()
  for (const { file, label, keys } of sorter.identify(files, labelOf)) {
    const whole = { file, shape: shapeOf(label.dataset.id), partition: { ano: label.year, uf: label.uf ?? null } }
    await placeMembers(
      sorter,
      { ...whole, replaces: otherKeys(file, [...keys, label.identity]) },
      routerOf(file, label),
    )
  }
  return sorter.finish(extentOf)
}

export const converter: LakeConverter = {
  sourceId: 'tse',
  description: 'Elections (Tribunal Superior Eleitoral)',
  datasetIds: DATASETS.map(({ id }) => id).sort(),
  inventory,
  extentOf,
  signsOf,
}
