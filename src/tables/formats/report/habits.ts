// How a table's rows are written, by which a row that is set apart shows whether it is one of them.
import type { Cell } from '../cells.js'
import { isSymbol, isValue, type Row, textOf } from './cells.js'

const MOST_CELLS = 50_000
const PLACEHOLDER =
  /^((a|em|sem|n[aã]o|aguardando) .+|(pendente|isent|ausente|faltou|cancelad|suspens|sigilos|indispon[ií]ve|ignorad|desconhecid|indefinid|inexistente|dispensad|afastad|gr[aá]tis|gratuit|nenhum|vazi)[aol]?|aguardando|f[eé]rias|s\/?[nid]|n\/?i|n\.[ad]\.?|null|nan|none|\?+)$/i

/** It says why a value is missing. */
export const isPlaceholder = (text: string): boolean => isSymbol(text) || PLACEHOLDER.test(text)

function formOf(cell: Cell): string {
  const text = textOf(cell)
  if (isValue(cell)) return 'value'
  return /^[A-Z]{2}$/.test(text) ? 'state' : /^\S+@\S+$/.test(text) ? 'address' : 'words'
}

export function caseOf(text: string): 'lower' | 'upper' | 'mixed' | undefined {
  const [hasLower, hasUpper] = [/\p{Ll}/u.test(text), /\p{Lu}/u.test(text)]
  return hasLower ? (hasUpper ? 'mixed' : 'lower') : hasUpper ? 'upper' : undefined
}

export class Habits {
  #rows = 0
  readonly #columns: readonly Record<'texts' | 'forms' | 'cases', Set<string | undefined>>[]

  constructor(readonly names: readonly string[]) {
    this.#columns = names.map(() => ({ texts: new Set(), forms: new Set(), cases: new Set() }))
  }

  add({ cells }: Row): void {
    if (this.#rows++ * this.names.length > MOST_CELLS) return
    for (const [at, { texts, forms, cases }] of this.#columns.entries()) {
      const text = textOf(cells[at])
      if (text === '' || isPlaceholder(text)) continue
      texts.add(text.toLowerCase())
      forms.add(formOf(cells[at]))
      cases.add(caseOf(text))
    }
  }

  /** The one form that a column has kept to, unless it is that of any words. */
  #formAt(column: number): string | undefined {
    const [form, ...others] = this.#columns[column]?.forms ?? []
    return this.#rows > 1 && others.length === 0 && form !== 'words' ? form : undefined
  }

  /** Its column has had this very word, or only words of its form, such as `SP`. */
  isFamiliar({ cells }: Row, column: number): boolean {
    const [cell, text] = [cells[column], textOf(cells[column])]
    if (text === '' || isValue(cell)) return false
    return this.#formAt(column) === formOf(cell) || Boolean(this.#columns[column]?.texts.has(text.toLowerCase()))
  }

  /** Words where its column has had only numbers, dates, states or addresses, or has had neither a name nor a value. */
  isForeign({ cells }: Row, column: number): boolean {
    const [text, form] = [textOf(cells[column]), this.#formAt(column)]
    if (text === '' || isPlaceholder(text)) return false
    if (!this.names[column]?.trim() && !this.#columns[column]?.texts.size) return column < this.names.length
    return form !== undefined && formOf(cells[column]) === 'words' && !/\d/.test(text)
  }

  /** In capitals or without them, as some cell of its column is. */
  hasUsualCase({ cells }: Row, column: number): boolean {
    return Boolean(this.#columns[column]?.cases.has(caseOf(textOf(cells[column]))))
  }
}
