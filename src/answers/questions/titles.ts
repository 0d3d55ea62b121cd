// Names for people, in place of the names in SQL.

import { type Message, msg, ownText, verbatim } from '../../platform/index.js'
import { BUILT_IN, declaredDataset } from '../../sources/index.js'
import type { LakeTable } from '../explore/tables.js'
import type { Subject } from '../tables/subject.js'

const LANGUAGES = ['en', 'pt'] as const
const FILE_COLUMNS = new Map([
  ['ano', { en: 'Year', pt: 'Ano' }],
  ['mes', { en: 'Month', pt: 'Mês' }],
  ['uf', { en: 'State', pt: 'UF' }],
])

export const subjectTitle = async ({
  view,
  table,
  name,
}: Pick<Subject, 'view' | 'table' | 'name'>): Promise<Message> =>
  view?.title ? ownText(view.title) : ((table && (await declaredTitle(table))) ?? verbatim(table?.datasetId ?? name))

/** One of an archive's several tables keeps its own name beside the publisher's. */
async function declaredTitle({ sourceId, datasetId }: LakeTable): Promise<Message | undefined> {
  const declared = await declaredDataset(sourceId, datasetId)
  if (!declared || declared.publishedId === datasetId) return declared?.description
  return msg('question.qualified', { text: declared.description, more: datasetId })
}

/** The start of each description, as short as tells it from the others. Names come before their codes. */
export function titlesOf({ columns, table }: Subject): ReadonlyMap<string, Message> {
  const taken = new Set<string>()
  const all = [...columns.values()].sort((a, b) => Number(isCode(a.name)) - Number(isCode(b.name)))
  return new Map(
    all.map(
      ({ name, title = BUILT_IN.has(table?.sourceId ?? '') ? FILE_COLUMNS.get(name) : undefined, description }) => {
        if (title || !description) return [name, title ? ownText(title) : verbatim(name)]
        const [en = '', pt = ''] = LANGUAGES.map((language) => {
          const [short = ''] = description[language].split(/[.,:;] | \(/)
          const whole = description[language].split('. ')[0] as string
          const text =
            [short, whole].find((each) => each.length < 70 && !taken.has(language + each)) ?? `${short} (${name})`
          taken.add(language + text)
          return text
        })
        return [name, ownText({ en, pt })]
      },
    ),
  )
}

export const isCode = (name: string): boolean => /(^|_)codigo(_|$)/.test(name)

/** The columns that show one variable: a code with its name, or a name with its code. */
export function columnsShowing(name: string, { columns, view }: Subject, usable?: readonly string[]): string[] {
  const more = view && (columns.get(name)?.identity ?? `${name}_descricao`)
  return more && columns.has(more) && (usable?.includes(more) ?? true) ? [name, more] : [name]
}

/** `measure` is as `tabulate` names it. */
export function measureTitle(measure: string, titles: ReadonlyMap<string, Message>): Message {
  const [, averaged] = /^media\((.+)\)$/.exec(measure) ?? []
  if (averaged) return msg('question.mean', { name: titles.get(averaged) ?? averaged })
  return measure === 'Frequência' ? msg('question.count') : (titles.get(measure) ?? verbatim(measure))
}
