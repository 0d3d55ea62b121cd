// What a form may offer: the lake's subjects, and each one's variables, measures and indicators.

import { listDatasets } from '../../lake/index.js'
import { type Message, msg, ownText, verbatim, type Warned, warned } from '../../platform/index.js'
import { type Count, loadDeclared, type View } from '../../sources/index.js'
import { tablesOf } from '../explore/tables.js'
import { dividersOf } from '../indicators/plan.js'
import { isNumber, type Subject, type SubjectColumn, subjectOf } from '../tables/subject.js'
import { type TabVariable, variablesOf } from '../tables/variables.js'
import { leftOutNotices } from '../views/lacking.js'
import { Shelf } from '../views/shelf.js'
import { type Question, whereOf } from './question.js'
import { columnsShowing, isCode, measureTitle, subjectTitle, titlesOf } from './titles.js'

export interface SubjectEntry {
  readonly name: string
  /** A reference table only names the codes of others. */
  readonly kind: 'view' | 'reference' | 'dataset'
  readonly title: Message
  readonly description?: Message
}

export interface IndicatorOffer {
  readonly name: string
  readonly title: Message
  readonly definition: Message
  /** The view whose events it counts. */
  readonly subject: string
  /** Undefined where any variable will do. */
  readonly variables?: readonly string[]
  /** A variable that must be filtered to one value. */
  readonly needs?: string
}

export interface VariableOffer {
  readonly name: string
  readonly title: Message
  readonly group: 'main' | 'def' | 'published' | 'code'
  /** How it is filtered: from a list, between two ends, or either way. */
  readonly filter: 'list' | 'codes' | 'range' | 'both'
  readonly isDate: boolean
}

export interface Menus extends Warned {
  readonly title: Message
  readonly variables: readonly VariableOffer[]
  /** The first is the default. */
  readonly measures: readonly { readonly name: string; readonly title: Message }[]
  readonly def: string | null
}

const NOT_AMOUNTS = /^(ano|mes|trimestre|semestre|cid_revisao|sinal)$|^semana(_|$)|_arquivo$|^_/
const REFERENCES = /^(cid|cid10|municipios|ufs|malha_\w+|cnae|cbo)$/

/** Less its advice on what to add up, which a form follows by itself. */
export function rowOf({ description: { en, pt }, weight }: View): Message {
  const first = (text: string): string => (weight ? (text.split('. ')[0] as string) : text)
  return ownText({ en: first(en), pt: first(pt) })
}

function indicatorsOf(shelf: Shelf): IndicatorOffer[] {
  const viewOf = ({ view }: Count): View => shelf.declared.views.get(view) as View
  return [...shelf.declared.indicators.values()].flatMap((indicator) => {
    const { name, title, definition, numerator, denominator, needs } = indicator
    const events = numerator.map(viewOf).find((view) => shelf.lacking(view).length === 0)
    if (!events) return []
    const variables = dividersOf(indicator, denominator ? viewOf(denominator) : events)
    return {
      name,
      title: ownText(title),
      definition: ownText(definition),
      subject: `br.${events.name}`,
      variables,
      needs,
    }
  })
}

/** An indicator is listed once the lake has its events. Asking for it then says what else it needs. */
export async function subjectsOf(lakeDir: string): Promise<{ subjects: SubjectEntry[]; indicators: IndicatorOffer[] }> {
  const shelf = new Shelf(await loadDeclared(), listDatasets(lakeDir))
  const views = [...shelf.declared.views.values()]
    .filter((view) => shelf.lacking(view).length === 0 && view.parts.some(({ dataset }) => dataset))
    .map(async (view): Promise<SubjectEntry> => {
      const [name, kind] = [`br.${view.name}`, REFERENCES.test(view.name) ? 'reference' : 'view'] as const
      return { name, kind, title: await subjectTitle({ name, view }), description: rowOf(view) }
    })
  const tables = tablesOf(lakeDir).map(
    async (table): Promise<SubjectEntry> => ({
      name: table.name,
      kind: 'dataset',
      title: await subjectTitle({ name: table.name, table }),
    }),
  )
  return { subjects: await Promise.all([...views, ...tables]), indicators: indicatorsOf(shelf) }
}

function offerOf(column: SubjectColumn, title: Message, { view }: Subject): VariableOffer {
  const { name, type, isHierarchy } = column
  const isDate = /^(date|timestamp)/.test(type)
  const isMain = view ? name in view.columns : column.description !== undefined || /^(ano|mes|uf)$/.test(name)
  const isContinuous = isDate || /decimal|double|float/.test(type)
  return {
    ...{ name, title, isDate },
    group: view && isCode(name) ? 'code' : isMain ? 'main' : 'published',
    filter: isContinuous ? 'range' : isNumber(column) ? 'both' : isHierarchy ? 'codes' : 'list',
  }
}

function measuresOf(column: SubjectColumn, titles: ReadonlyMap<string, Message>): string[] {
  const { name, codes, openEnd, isCompounded } = column
  if (!isNumber(column) || !titles.has(name) || NOT_AMOUNTS.test(name) || isCode(name) || codes || openEnd) return []
  return [...(isCompounded || name.startsWith('idade') ? [] : [name]), `media(${name})`]
}

/** A system has had several DEFs, so the question's filters on its period choose among them. */
export async function menusOf(question: Question, lakeDir: string): Promise<Menus> {
  const subject = await subjectOf(question.subject, { lakeDir })
  const titles = titlesOf(subject)
  const { def, variables, warningMessages } = await variablesOf(subject, { where: whereOf(question) })
  const fromDef = variables.filter(({ kind, problem }) => kind === 'def' && !problem)
  const isSum = ({ roles }: TabVariable): boolean => roles.includes('measure')
  const seconds = [...subject.columns.keys()].flatMap((name) => columnsShowing(name, subject).slice(1))
  const isName = (name: string): boolean => name.endsWith('_descricao') && seconds.includes(name)
  const columns = [...subject.columns.values()].filter(
    ({ name, type }) =>
      !isName(name) && !name.startsWith('_') && !/blob|binary/.test(type) && !subject.view?.replicates?.includes(name),
  )
  const weight = subject.view?.weight
  const measures = [
    ...fromDef.filter(isSum).map(({ name }) => name),
    ...columns.flatMap((column) => measuresOf(column, titles)).filter((name) => name !== weight),
  ]
  return {
    title: await subjectTitle(subject),
    variables: [
      ...columns.map((column) => offerOf(column, titles.get(column.name) as Message, subject)),
      ...fromDef
        .filter((each) => !isSum(each) && !subject.columns.has(each.name))
        .map(
          ({ name }): VariableOffer => ({ name, title: verbatim(name), group: 'def', filter: 'list', isDate: false }),
        ),
    ],
    measures: [
      { name: 'frequencia', title: measureTitle(weight ?? 'Frequência', titles) },
      ...[...new Set(measures)].map((name) => {
        const title = measureTitle(name, titles)
        return { name, title: titles.has(name) ? msg('question.sum', { name: title }) : title }
      }),
    ],
    def,
    ...warned([...warningMessages, ...leftOutNotices(subject.absent, lakeDir)]),
  }
}
