import type { RawFile } from '../../archive/index.js'
import { compareText } from '../../platform/files/index.js'
import { distUrl, groupBy } from '../../platform/index.js'
import type { Field } from '../../tables/index.js'
import type { IgnoreReason } from '../converter.js'
import type { Dataset, FileLabel, Layer, Planner } from '../declared/form.js'
import type { Extent, Part } from '../extents.js'
import { BY_YEAR } from '../period.js'
import type { Found } from '../sorter.js'
import type { Whole } from '../table-router.js'
import { note } from '../views/sql.js'
import { formatName, parseName, type ValuesName } from './names.js'

// A table's replies as a dataset of the lake, in which each cell has its latest value.

export interface ReplyLabel extends FileLabel {
  /** Undefined for the table's metadata or its periods. */
  readonly name: ValuesName | undefined
}

const TYPES: Readonly<Record<string, Field['type']>> = { data: 'date', data_fim: 'date', valor: 'double' }

export const TABLE: Layer = {
  partitionTypes: BY_YEAR,
  contract: {
    decimalMark: '.',
    patterns: [
      ...Object.entries(TYPES).map(([name, type]) => ({ match: [name], type })),
      { match: ['*'], type: 'text' },
    ],
  },
  reader: { name: 'sidra', version: 1, moduleUrl: distUrl('sources/sidra/reader.js') },
  columns: {
    localidade_codigo: note("IBGE's code of the place, at its level", 'Código do IBGE da localidade, no seu nível'),
    nivel: note('Territorial level. Each level repeats the whole', 'Nível territorial. Cada nível repete o todo'),
    data: note("The period's first day", 'Primeiro dia do período'),
    valor: note('The value. A published "-" is 0', 'O valor. Um "-" publicado é 0'),
    simbolo: note('What was published in place of a number', 'O que foi publicado no lugar de um número'),
  },
}

export const tableOf = (id: string): Dataset => ({
  id,
  description: { en: `SIDRA's table ${id}`, pt: `Tabela ${id} do SIDRA` },
})

export function labelOf(file: RawFile): ReplyLabel | IgnoreReason | undefined {
  const name = parseName(file.key)
  const [, id = name?.table, kind] = /^(\d+)_(metadados|periodos|localidades-n\d+)$/.exec(file.key) ?? []
  if (!id) return undefined
  if (kind?.startsWith('localidades')) return 'auxiliar'
  return { identity: file.key, anyFormat: true, dataset: tableOf(id), name, year: name?.period.slice(0, 4) }
}

const nameOf = ({ label }: Found<ReplyLabel>): ValuesName => label.name as ValuesName
const requestOf = (name: ValuesName): string => formatName({ ...name, part: 0, isFlat: false })
/** On one day of modification, SIDRA's own values outrank the other API's, which may be rounded. */
const rankOf = (reply: Found<ReplyLabel>): string =>
  `${reply.file.version.padStart(14, '0')}${Number(!nameOf(reply).isFlat)}${Number(!nameOf(reply).selection)}`

/** Replies of one period and level. Each gives the cells that no better one has. */
function placeRivals(replies: readonly Found<ReplyLabel>[], beside: readonly RawFile[], planner: Planner): Whole[] {
  const ranked = replies.toSorted((a, b) => compareText(rankOf(b) + b.file.key, rankOf(a) + a.file.key))
  const kept: { reply: Found<ReplyLabel>; companions: RawFile[] }[] = []
  const superseded: string[] = []
  for (const reply of ranked) {
    const name = nameOf(reply)
    const requests = groupBy(
      kept.map((each) => nameOf(each.reply)),
      requestOf,
    )
    const isCovered = [...requests].some(([request, some]) =>
      request === requestOf(name)
        ? some.some(({ part }) => part === name.part)
        : some.length === some[0].parts && ['', name.selection].includes(some[0].selection),
    )
    const rivals = kept.filter((each) => requestOf(nameOf(each.reply)) !== requestOf(name))
    if (isCovered) {
      superseded.push(reply.file.key)
      planner.sorter.ignore(reply.file, 'superado')
    } else kept.push({ reply, companions: [...beside, ...rivals.map((each) => each.reply.file)] })
  }
  return kept.map(({ reply, companions }) => ({ ...planner.wholeOf(reply), companions, replaces: superseded }))
}

export function plan(found: readonly Found<ReplyLabel>[], planner: Planner): void {
  for (const all of groupBy(found, ({ label }) => label.dataset.id).values()) {
    const beside = all.filter(({ label }) => !label.name).map(({ file }) => file)
    for (const file of beside) planner.sorter.ignore(file, 'auxiliar')
    const rivals = groupBy(
      all.filter(({ label }) => label.name),
      (reply) => `${nameOf(reply).period} ${nameOf(reply).level}`,
    )
    const inputs = [...rivals.values()].flatMap((replies) => placeRivals(replies, beside, planner))
    // A cell that moves from one file to another must not be seen in both.
    const atomic = inputs.some(({ companions = [] }) => companions.length > beside.length)
    for (const input of inputs) planner.place({ ...input, shape: { ...input.shape, atomic } })
  }
}

export function extentOf(key: string): Extent | undefined {
  const name = parseName(key)
  if (!name) return undefined
  const needs = (): Part[] =>
    Array.from({ length: name.parts }, (_, at) => ({
      path: `${name.table}/${formatName({ ...name, part: at + 1, isFlat: false })}.json`,
      ...{ within: { part: [String(at + 1)] }, year: Number(name.period.slice(0, 4)) },
    }))
  return { scope: requestOf(name), within: { part: [String(name.part)] }, needs }
}
