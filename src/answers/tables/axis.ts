// The categories of a table's rows or columns, in their order.
import { groupBy } from '../../platform/index.js'
import type { QueryValue } from '../../tables/index.js'
import { ownNameOf } from '../views/other-place.js'
import { isCoded, type Request, type Variable } from './request.js'
import { isListed, UNCLASSIFIED } from './table-sql.js'

export interface Line {
  label: string | number | boolean
  /** What tells it from others of its name. */
  readonly code?: string
  /** Lines with a place come first, in its order. */
  place: number
  /** Its records are also added to that line. */
  parent?: Line
  readonly isApart?: boolean
  isUsed?: boolean
}

const [AFTER_LIST, LAST] = [1e9, Infinity]

export class Axis {
  readonly #lines = new Map<unknown, Line>()

  constructor(
    readonly variable: Variable,
    private readonly request: Request,
  ) {
    if (!isCoded(variable)) {
      const asked = (label: string): boolean =>
        request.filters.every(({ column, accepts }) => column !== variable.name || accepts(label))
      for (const [place, label] of variable.labels?.entries() ?? [])
        if (asked(label)) this.#lines.set(label, { label, place })
      return
    }
    const { categories } = variable.list
    for (const { number, label, isApart } of categories) this.#lines.set(number, { label, place: number, isApart })
    for (const { number, parent } of categories) (this.#lines.get(number) as Line).parent = this.#lines.get(parent)
  }

  /** Undefined where such records are left out. `first` is the first of them in the data. */
  lineOf(value: QueryValue, code: QueryValue, first: QueryValue): Line | undefined {
    const { variable, request } = this
    const isStray = value === null && code === null
    if (
      isStray &&
      (request.unclassified === 'ignore' ||
        (request.unclassified === 'list' && isCoded(variable) && !isListed(variable, request)))
    )
      return undefined
    const key = code === null ? (typeof value === 'object' ? JSON.stringify(value) : value) : `code ${code}`
    const label = (isStray ? UNCLASSIFIED : typeof value === 'object' && value ? key : (value ?? code)) as Line['label']
    const line = this.#lines.get(key) ?? { label, code: code === null ? undefined : String(code), place: LAST }
    if (!isStray && line.place >= AFTER_LIST) line.place = Math.min(line.place, AFTER_LIST + Number(first))
    this.#lines.set(key, line)
    return line
  }

  /** By the name of their columns. A municipality's state is known only by its code. */
  labelsOf({ label, code }: Line): [name: string, label: unknown][] {
    const { variable } = this
    const identity = isCoded(variable) ? undefined : variable.identity
    return [identity && code ? [identity, code] : [ownNameOf(this.request.subject.view, variable.name), label]]
  }

  /** It and the subtotals above it. A parent may be its own child. */
  static withParents(line: Line): Set<Line> {
    const lines = new Set([line])
    for (const { parent } of lines) if (parent) lines.add(parent)
    return lines
  }

  lines(withEmpty: boolean): Line[] {
    const lines = [...this.#lines.values()].filter(({ isUsed }) => withEmpty || isUsed)
    for (const alike of groupBy(lines, ({ label }) => label).values())
      for (const line of alike.length > 1 ? alike : []) if (line.code) line.label = `${line.label} (${line.code})`
    const isFree = lines.filter(({ place }) => place === AFTER_LIST)
    const compare = isFree.some(({ label }) => typeof label === 'string') ? new Intl.Collator('pt').compare : undefined
    const isText = isCoded(this.variable) || /^(text|varchar|date|time)/.test(this.variable.type)
    const byLabel = ({ label: a }: Line, { label: b }: Line): number =>
      isText ? (compare?.(String(a), String(b)) ?? 0) : Number(a) - Number(b)
    return lines.sort((a, b) => (a.place === b.place ? byLabel(a, b) : a.place < b.place ? -1 : 1))
  }
}
