import { STATE_LIST, STATES } from '../../sources/index.js'
import { type Held, heldIn, periodOf } from '../views/stored.js'
import { accepted, type Filter } from './filters.js'
import type { Request } from './request.js'
import type { SubjectPart } from './subject.js'

// Which years and states a table's files cover. Outside them, no record is not the same as zero.

type Asking = Pick<Request, 'subject' | 'filters'>

export const isYearAsked = (filters: readonly Filter[], year: number): boolean =>
  year === 0 || (accepted(filters, 'ano', year) && accepted(filters, 'ano_arquivo', year))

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
  #files: readonly Held[] | undefined
  readonly #answers = new Map<string, boolean>()
  readonly parts: readonly SubjectPart[]
  /** Nothing says what a user's table should have. */
  readonly isKnown: boolean

  constructor({ subject, filters }: Asking) {
    const all = subject.parts()
    this.isKnown = all.length > 0
    this.parts = partsAsked(all, filters)
  }

  get files(): readonly Held[] {
    this.#files ??= this.parts.flatMap(({ dataset, regions }) => heldIn(dataset, regions))
    return this.#files
  }

  /** Whether some file is of this year and this state. Either may be left open. */
  covers(year: number | undefined, state: string | undefined): boolean {
    const key = `${year} ${state}`
    const isOf = (file: Held): boolean =>
      (!year || !file.year || file.year === year) && (!state || !file.uf || file.uf === state)
    if (!this.#answers.has(key)) this.#answers.set(key, this.files.some(isOf))
    return this.#answers.get(key) as boolean
  }
}

export const isYearAxis = (name: string): boolean => /^ano(_arquivo)?$/.test(name)

/** The state that a label of this variable lies in, if it names a place. */
export function stateNamed(name: string, label: unknown): string | undefined {
  const text = String(label).toUpperCase()
  if (/^uf(_ocorrencia)?$/.test(name)) return STATES.has(text.toLowerCase()) ? text : undefined
  if (!/^(municipio_codigo|codigo_ibge6)(_ocorrencia)?$/.test(name)) return undefined
  return STATE_LIST.find(({ code }) => text.startsWith(String(code)))?.uf
}
