import { posix } from 'node:path'
import { fileKey, type ListingContext, type RawFile, type RemoteFile } from '../../archive/index.js'
import { compareText } from '../../platform/files/index.js'
import { about, anyOf, describeError, distUrl, errorOf, groupBy, toFailure } from '../../platform/index.js'
import { ByteStream, endOf, type FixedField, normalizeHeader, parseLayout, unpack } from '../../tables/index.js'
import type { Dataset, FileLabel, Filing, Layer, Planner } from '../declared/form.js'
import { fieldsOf } from '../declared/layers.js'
import { listedAs, nothingListed } from '../remote-folders.js'
import { type Found, otherKeys } from '../sorter.js'
import { placeMembers } from '../table-router.js'

// The PNAD Contínua's quarterly microdata, which only the layout in its documentation can read.

export interface SurveyLabel extends FileLabel {
  readonly kind: 'quarter' | 'layout' | 'dicionario' | 'deflatores'
  /** The date that a reissue has in its name. */
  readonly revision: string
}

const ROOT =
  'https://ftp.ibge.gov.br/Trabalho_e_Rendimento/Pesquisa_Nacional_por_Amostra_de_Domicilios_continua/Trimestral/Microdados'
const QUARTER = /^pnadc_0(?<quarter>[1-4])(?<year>20\d\d)(_\d{8})?$/
const KINDS = {
  quarter: QUARTER,
  layout: /^input_(pnadc_trimestral|\d{4})$/,
  dicionario: /^dicionario_(e_input|pnadc_microdados_trimestral)/,
  deflatores: /^deflator(es|_pnadc_\d{4}_trimestral)/,
}
const LAYOUT_MEMBER = /^input_.*\.(txt|sas)$/i
const [LONGEST_LINE, LARGEST_LAYOUT] = [1 << 16, 1 << 20]

const kindOf = (stem: string): SurveyLabel['kind'] | undefined =>
  (Object.keys(KINDS) as SurveyLabel['kind'][]).find((kind) => KINDS[kind].test(stem))

export function filed(name: string): Filing[] {
  const { name: base, ext } = posix.parse(name)
  const year = QUARTER.exec(base)?.groups?.year
  return kindOf(base) && /^\.(zip|txt|xls)$/.test(ext)
    ? [{ datasetId: 'pnadc', folder: `pnadc/${year ?? 'documentacao'}`, base, extension: ext.slice(1) }]
    : []
}

async function* list({ portal, years }: ListingContext): AsyncGenerator<RemoteFile> {
  const folders = (await portal.list(`${ROOT}/`))?.filter(({ isFolder }) => isFolder) ?? []
  const ofYears = folders.filter(({ name }) => /^20\d\d$/.test(name))
  if (ofYears.length === 0) throw nothingListed(portal, 'year', [`${ROOT}/`])
  const asked = [
    ...folders.filter(({ name }) => /^documentacao$/i.test(name)),
    ...ofYears.filter(({ name }) => years?.includes(Number(name)) ?? true),
  ]
  for (const folder of asked) {
    for (const entry of (await portal.list(folder.url)) ?? []) {
      const [filing] = entry.isFolder ? [] : filed(entry.name.toLowerCase())
      if (filing)
        yield {
          ...listedAs(entry),
          ...filing,
          slice: ofYears.includes(folder) ? { year: Number(folder.name) } : undefined,
        }
    }
  }
}

export const PNADC: Dataset = {
  id: 'pnadc',
  description: {
    en: 'PNAD Contínua: the quarterly survey of work and income',
    pt: 'PNAD Contínua: a pesquisa trimestral de trabalho e rendimento',
  },
  coverage: { en: '2012 on, quarterly', pt: 'desde 2012, trimestral' },
  ...{ onRequest: true, list },
}

export function labelOf({ key, relativePath }: RawFile): SurveyLabel | undefined {
  const [stem, kind] = [key.toLowerCase(), kindOf(key.toLowerCase())]
  const { year, quarter } = QUARTER.exec(stem)?.groups ?? {}
  const partition = year ? { ano: Number(year), trimestre: Number(quarter) } : undefined
  const revision = /_(\d{8})$/.exec(stem)?.[1] ?? /_(\d{4})_trimestral_(\d+)$/.exec(stem)?.slice(1).join('') ?? ''
  return kind && { identity: relativePath, anyFormat: true, dataset: PNADC, kind, revision, partition }
}

async function layoutsIn(file: RawFile): Promise<FixedField[][]> {
  const layouts: FixedField[][] = []
  for await (const member of unpack(file.path, {}))
    if (LAYOUT_MEMBER.test(posix.basename(member.path)))
      layouts.push(await parseLayout(Buffer.from(await new ByteStream(member.read()).peek(LARGEST_LAYOUT)), file.name))
  return layouts
}

/** In bytes, since the lines are of digits. */
async function lineLengthOf(file: RawFile): Promise<number> {
  for await (const member of unpack(file.path, {})) {
    if (!/\.txt$/i.test(member.path)) continue
    const head = Buffer.from(await new ByteStream(member.read()).peek(LONGEST_LINE))
    return (
      head
        .toString('latin1')
        .replace(/^\xef\xbb\xbf/, '')
        .split(/\r?\n/, 1)[0]?.length ?? 0
    )
  }
  return 0
}

/** Weights have their own point. A lone one means "not applicable". */
const microdata = (layout: readonly FixedField[]): Layer => ({
  partitionTypes: { ano: 'int', trimestre: 'int' },
  contract: {
    ...{ trim: true, nullTokens: ['.'], decimalMark: '.' },
    patterns: [
      { match: ['v1027', 'v1028*'], type: 'double' },
      { match: layout.flatMap(({ name, text }) => (text ? [] : normalizeHeader(name))), type: 'int64' },
    ],
  },
  read: { formats: ['fixed'] },
})

export const OUTLINE_READER = { name: 'ibge-outline', version: 1, moduleUrl: distUrl('sources/ibge/reader.js') }

const WORKBOOKS: Readonly<Record<string, Layer>> = {
  dicionario: { read: { formats: ['xls', 'xlsx'] }, reader: OUTLINE_READER },
  deflatores: {
    read: { formats: ['xls', 'xlsx'] },
    contract: {
      fields: fieldsOf('ano trim uf habitual efetivo', (_, at) => ({
        type: at < 3 ? 'text' : 'double',
        required: true,
      })),
    },
  },
}

/** The latest first. A stamp is the day that the portal changed the file. */
const byAge = (all: readonly Found<SurveyLabel>[]): Found<SurveyLabel>[] => {
  const dayOf = ({ file, label }: Found<SurveyLabel>): string =>
    `${label.revision || file.version} ${file.version} ${file.name}`
  return all.toSorted((a, b) => compareText(dayOf(b), dayOf(a)))
}

export async function plan(found: readonly Found<SurveyLabel>[], { sorter, shapeOf }: Planner): Promise<void> {
  const layouts: FixedField[][] = []
  for (const { file, label } of byAge(found)) {
    if (label.kind === 'layout') sorter.ignore(file, 'auxiliar')
    if (label.kind !== 'layout' && !file.key.toLowerCase().startsWith('dicionario_e_input')) continue
    await layoutsIn(file).then(
      (some) => layouts.push(...some),
      (error: unknown) => sorter.warn(about(file.name, describeError(error))),
    )
  }
  const tables = byAge(found).filter(({ label }) => label.kind !== 'layout')
  for (const [{ file, label }, ...older] of groupBy(tables, ({ label }) =>
    JSON.stringify([label.kind, label.partition]),
  ).values()) {
    for (const each of older) sorter.ignore(each.file, 'superado')
    const { kind, partition = {} } = label
    const whole = {
      file,
      partition,
      replaces: otherKeys(
        file,
        older.map((each) => each.file.key),
      ),
    }
    if (kind !== 'quarter') {
      const shape = shapeOf(label, kind, WORKBOOKS[kind])
      await placeMembers(sorter, { ...whole, shape }, (members) =>
        members
          .filter((path) => /\.xlsx?$/i.test(path) && kindOf(fileKey(posix.basename(path)).toLowerCase()) === kind)
          .map((path) => [path, { shape, partition }]),
      )
      continue
    }
    const length = await lineLengthOf(file).catch(toFailure)
    const layout = layouts.find((fields) => endOf(fields) === length)
    const facts = {
      file: file.name,
      length: Number(length),
      hasLayouts: layouts.length > 0,
      lengths: anyOf([...new Set(layouts.map((each) => String(endOf(each))))]),
    }
    const refusal =
      typeof length !== 'number'
        ? length
        : layout
          ? undefined
          : toFailure(errorOf('contract-violation', 'ibge.no-layout', facts))
    sorter.place(shapeOf(label, '', microdata(layouts.flat())), { ...whole, refusal, read: { layout } })
  }
}
