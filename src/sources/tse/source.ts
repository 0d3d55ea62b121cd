import { posix } from 'node:path'
import { fileKey, type RawFile } from '../../archive/index.js'
import { type Clue, MEMBER_NAME } from '../../lake/index.js'
import { errorOf, groupBy, msg } from '../../platform/index.js'
import type { ColumnPattern } from '../../tables/index.js'
import { type Dataset, defineSource, type FileLabel, type Planner } from '../declared/form.js'
import { fieldsOf } from '../declared/layers.js'
import type { Extent, Part } from '../extents.js'
import { placeMembers, type Router } from '../table-router.js'
import { BALLOT_BOXES, SUBJECTS, type Subject } from './datasets.js'
import { noticesIn } from './notices.js'
import { coverageOf, listDataset } from './remote-files.js'

interface ZipLabel extends FileLabel {
  readonly dataset: Subject
  readonly year: string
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

// A by-election is filed under the regular one, so its date shows nothing. A member's name already tells its table.
const YEAR: readonly Clue[] = [
  { column: 'ano_eleicao', forms: 'YYYY' },
  { column: 'aa_eleicao', forms: 'YYYY' },
  { column: MEMBER_NAME, forms: 'YYYY *_YYYY *_YYYY_?? *_YYYY_brasil', unless: ['ano_eleicao', 'aa_eleicao'] },
]

const DATASETS = SUBJECTS.map(
  (subject): Subject => ({
    ...subject,
    coverage: coverageOf(subject),
    onRequest: subject.from === undefined,
    // Only these have a state in the zip's own name.
    signs: { clues: subject.byState ? [...YEAR, { column: 'sg_uf', forms: 'UF' }] : YEAR },
    list: (context) => listDataset(subject, context),
  }),
)

const CROSSWALK: Dataset = {
  id: 'municipios-ibge',
  description: {
    en: "TSE's codes of municipalities, beside IBGE's",
    pt: 'Os códigos de municípios do TSE, ao lado dos do IBGE',
  },
  files: [{ url: 'https://cdn.tse.jus.br/estatistica/sead/odsele/municipio_tse_ibge/municipio_tse_ibge.zip' }],
  ...{ onRequest: true, partitionTypes: {}, splitMembers: false, read: { members: ['*.csv'] } },
  contract: {
    fields: fieldsOf('cd_municipio_tse cd_municipio_ibge', (_, at) => ({
      required: true,
      padTo: at === 0 ? 5 : undefined,
    })),
  },
}

function labelOf({ key }: Pick<RawFile, 'key'>): ZipLabel | undefined {
  const { prefix, year = '', uf, round } = ZIP.exec(key.toLowerCase())?.groups ?? {}
  const dataset = DATASETS.find((each) => each.prefix === prefix && Boolean(each.byState) === Boolean(uf))
  const identity = `${prefix}_${year}${uf ? `-${uf}` : ''}${round ?? ''}`
  const partition = { ano: Number(year), uf: uf ?? null }
  return dataset && { identity, spellings: [identity], dataset, year, uf, round, partition }
}

function extentOf(key: string): Extent | undefined {
  const label = labelOf({ key })
  if (!label) return undefined
  const { dataset, year, uf, round } = label
  const firstRound = (): Part[] => [
    { path: `${dataset.id}/${dataset.prefix}_${year}-${uf}-1t.zip`, within: { round: ['-1t'] }, year: +year, uf },
  ]
  const needs = round === '-2t' ? firstRound : undefined
  return { scope: `${dataset.id} ${year} ${uf}`, within: { round: round ? [round] : undefined }, needs }
}

function routerOf(file: RawFile, { dataset, year, uf }: ZipLabel, { shapeOf, sorter }: Planner): Router {
  const describe = (path: string): { path: string; table?: string; place: string } => {
    if (uf) return { path, place: uf }
    const { prefix = '', place = EVERYWHERE } = MEMBER.exec(fileKey(posix.basename(path)).toLowerCase())?.groups ?? {}
    const table = dataset.tables && Object.hasOwn(dataset.tables, prefix) ? dataset.tables[prefix] : undefined
    if (table ?? (!dataset.tables && prefix === dataset.prefix)) return { path, table, place }
    throw errorOf('contract-violation', 'tse.unknown-member', { file: file.name, path, id: dataset.id })
  }
  return async (members) => {
    const notices = await noticesIn(file)
    for (const [path, text] of notices) sorter.warn(msg('tse.notice', { file: file.name, path, text }))
    const tables = members.filter((path) => !notices.has(path)).map(describe)
    return [...groupBy(tables, ({ table }) => table).values()].flatMap((table) => {
      // BRASIL is a copy of all the others, where BR is the nationwide races alone.
      const hasStates = table.some(({ place }) => ![EVERYWHERE, 'br', 'zz'].includes(place))
      const copies = table.filter(({ place }) => place === EVERYWHERE)
      const chosen = hasStates || copies.length === 0 ? table.filter((each) => !copies.includes(each)) : copies
      return chosen.map(({ path, table, place }) => {
        const partition = { ano: Number(year), uf: place === EVERYWHERE ? null : place }
        return [path, { shape: shapeOf({ dataset }, table), partition }] as const
      })
    })
  }
}

export default defineSource({
  access: { connections: 2, asBrowser: true, pauseMs: 100 },
  partitionTypes: { ano: 'int', uf: 'varchar' },
  contract: { patterns: PATTERNS, renames: RENAMES },
  read: { separator: ';', quoting: 'standard', fallbackEncoding: 'windows-1252' },
  fewestColumns: 2,
  splitMembers: true,
  datasets: [...DATASETS, CROSSWALK],
  labelOf: (file, { byName }): FileLabel | undefined => labelOf(file) ?? byName(file.key),
  filed(name, { period }) {
    const [, round, uf, made] = /^bweb_([12])t_([a-z]{2})_\d{4}(\d{4})\d*\.zip$/.exec(name) ?? []
    const base = `bweb_${period?.slice(0, 4) ?? made}-${uf}-${round}t`
    return uf ? [{ datasetId: BALLOT_BOXES, folder: BALLOT_BOXES, base, extension: 'zip' }] : []
  },
  extentOf,
  async plan(found, planner) {
    for (const each of found)
      if (each.label.dataset === CROSSWALK) planner.place(planner.wholeOf(each))
      else
        await placeMembers(planner.sorter, planner.wholeOf(each), routerOf(each.file, each.label as ZipLabel, planner))
  },
})
