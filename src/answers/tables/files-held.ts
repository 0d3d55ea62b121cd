import { STATE_LIST, STATES, stateOfCode } from '../../sources/index.js'
import { allRows } from '../query/query.js'
import { monthsOf } from '../views/months.js'
import { type Held, heldIn, periodOf } from '../views/stored.js'
import { isByOtherPlace } from './elsewhere.js'
import { accepted, type Filter, statesAsked } from './filters.js'
import type { Request } from './request.js'
import type { Subject, SubjectPart } from './subject.js'

// Which years and states a table's files cover. Outside them, no record is not the same as zero.

/** By the name of their variables. */
export type Labels = Readonly<Record<string, unknown>>
const PERIOD = /^(ano|mes|trimestre)(_arquivo)?$/

type Asking = Pick<Request, 'subject' | 'filters'>

export const isYearAsked = (filters: readonly Filter[], year: number): boolean =>
  year === 0 ||
  (accepted(filters, 'ano', year) &&
    accepted(filters, 'ano_arquivo', year) &&
    filters.every(({ column, touches }) => column !== 'data' || (touches?.(year) ?? true)))

/** Each with only its files of the years that were asked for. */
export const partsAsked = (parts: readonly SubjectPart[], filters: readonly Filter[]): SubjectPart[] =>
  parts.flatMap(({ dataset, ...part }) => {
    const fits = Object.entries(part.constants ?? {}).every(([name, value]) => accepted(filters, name, value))
    const isKept = (_: string, at: number): boolean =>
      isYearAsked(filters, periodOf(dataset.parquets[at] as string).year)
    const [parquets, locations] = [dataset.parquets.filter(isKept), dataset.locations.filter(isKept)]
    return fits && parquets.length > 0 ? { ...part, dataset: { ...dataset, parquets, locations } } : []
  })

export class FilesHeld {
  #files: readonly (Held & Pick<SubjectPart, 'constants'>)[] | undefined
  /** The last month of a year whose file is still growing. */
  #growing: { readonly year: number; readonly month: number } | undefined
  readonly #subject: Subject
  readonly #states: readonly string[]
  readonly #filters: readonly Filter[]
  readonly #answers = new Map<string, boolean>()
  readonly parts: readonly SubjectPart[]
  /** Nothing says what a user's table should have. */
  readonly isKnown: boolean

  constructor({ subject, filters }: Asking) {
    const all = subject.parts()
    this.#subject = subject
    this.#filters = filters
    const { view } = subject
    const isByOccurrence = view && isByOtherPlace(view, [], filters) !== Boolean(view.isFiledByOccurrence)
    this.#states = statesAsked(filters, isByOccurrence ? '_ocorrencia' : '')
    this.isKnown = all.length > 0
    this.parts = partsAsked(all, filters)
  }

  get files(): readonly (Held & Pick<SubjectPart, 'constants'>)[] {
    this.#files ??= this.parts.flatMap(({ dataset, regions, constants }) =>
      heldIn(dataset, regions).map((file) => ({ ...file, constants })),
    )
    return this.#files
  }

  /** Only the rows tell how far a growing file goes. */
  async readLastMonth(): Promise<void> {
    const subject = this.#subject
    const [latest = 0] = subject.view?.isGrowing ? subject.parts().flatMap(({ dataset }) => monthsOf(dataset)) : []
    const year = latest / 100
    if (!year || this.#growing || !isYearAsked(this.#filters, year)) return
    const sql = `SELECT max(mes) FROM ${subject.sql} WHERE ano = ${year}`
    this.#growing = { year, month: Number(await allRows(sql, { ...subject, isExact: true })) }
  }

  hasMonth(year: number, month: number): boolean {
    if (year === this.#growing?.year) return month <= this.#growing.month
    return this.files.some((file) => file.year === year && (file.month || month) === month)
  }

  /** Whether some file was read for the period, the state and the part, such as a disease, that these labels name. */
  covers(labels: Labels): boolean {
    const { year, month, quarter, state } = placeIn(labels)
    const named = Object.keys(this.parts[0]?.constants ?? {}).filter((name) => name in labels)
    const region = STATE_LIST.filter((each) => each.region === (labels.regiao ?? labels.regiao_ocorrencia))
    const key = String([year, month, quarter, state, region[0]?.region, named.map((name) => labels[name])])
    const fits = (asked: unknown, own: unknown): boolean => !asked || !own || asked === own
    const isOf = (file: FilesHeld['files'][number]): boolean =>
      fits(year, file.year) &&
      fits(month, file.month) &&
      fits(quarter, file.quarter) &&
      (state ? fits(state, file.uf) : !file.uf || this.#states.includes(file.uf)) &&
      (region.length === 0 || region.some(({ uf }) => fits(uf, file.uf))) &&
      named.every((name) => fits(labels[name], file.constants?.[name]))
    if (!this.#answers.has(key)) {
      const isAsked = Object.entries(labels).every(
        ([name, label]) => !PERIOD.test(name) || accepted(this.#filters, name, Number(label)),
      )
      this.#answers.set(
        key,
        isAsked &&
          this.files.some(isOf) &&
          (!year || !month || year !== this.#growing?.year || this.hasMonth(year, month)),
      )
    }
    return this.#answers.get(key) as boolean
  }
}

export function placeIn(labels: Labels): { year?: number; month?: number; quarter?: number; state?: string } {
  const [year, month, quarter] = ['ano', 'mes', 'trimestre'].map(
    (name) => Number(labels[name] ?? labels[`${name}_arquivo`]) || undefined,
  )
  return {
    year,
    month,
    quarter,
    state: Object.entries(labels)
      .map(([name, label]) => stateNamed(name, label))
      .find(Boolean),
  }
}

export const isYearAxis = (name: string): boolean => /^ano(_arquivo)?$/.test(name)

/** The state that a label of this variable lies in, if it names a place. */
export function stateNamed(name: string, label: unknown): string | undefined {
  const text = String(label).toUpperCase()
  if (/^uf(_ocorrencia)?$/.test(name)) return STATES.has(text.toLowerCase()) ? text : undefined
  if (!/^(municipio|municipio_codigo|codigo_ibge6)(_ocorrencia)?$/.test(name)) return undefined
  return stateOfCode(text)
}
