// A label that is merged over several rows belongs to each of them. An amount stays in the first, so that no sum doubles.
import { normalizeHeader } from '../../columnar/names.js'
import { amountsOf } from '../report/cells.js'
import { isKeyName, isTaxIdName } from '../report/total-signs.js'
import { isFilled, type Merge, type SheetCell, type SheetRow, shownText } from './workbook.js'

const CODE_NAME =
  /^(municipio|uf|regiao|idade|sexo|loja|filial|agencia|serie|turma|zona|secao|dia|semana|periodo|competencia|nf|pedido|cep|cnae|ncm|cbo)$/

export class MergedLabels {
  /** Those that no row has reached yet, the highest last. */
  readonly #ahead: Merge[]
  #open: { readonly merge: Merge; readonly label: SheetCell }[] = []
  /** The merged cells whose value only their first row has. */
  readonly unfilled: Merge[] = []

  /** `names` are by the sheet's column. Without them, nothing is taken for a label. */
  constructor(
    merges: readonly Merge[],
    private readonly names: ReadonlyMap<number, string> | undefined,
  ) {
    this.#ahead = merges.toSorted((one, other) => other.top - one.top)
  }

  #isLabel(cell: SheetCell, column: number): boolean {
    const name = this.names?.get(column) ?? ''
    if (!this.names || (typeof cell === 'object' && cell.kind === 'flawed')) return false
    const [text, [first]] = [shownText(cell), this.names.keys()]
    // Where its name does not tell, a null label is the lesser harm: it shows, and a doubled sum does not.
    const isCode = isKeyName(name) || isTaxIdName(name) || CODE_NAME.test(normalizeHeader(name))
    return !amountsOf(text) || (isCode && /^\d+$/.test(text)) || (column === first && /^(19|20)\d\d$/.test(text))
  }

  /** Takes the rows in order. */
  fill(row: SheetRow): SheetRow {
    if (this.#ahead.length + this.#open.length === 0) return row
    const cells = [...row.cells]
    this.#open = this.#open.filter(({ merge }) => merge.bottom >= row.line)
    for (const { merge, label } of this.#open) cells[merge.left] = label
    while ((this.#ahead.at(-1)?.top ?? Infinity) <= row.line) {
      const merge = this.#ahead.pop() as Merge
      if (merge.top < row.line || !isFilled(cells[merge.left])) continue
      if (this.#isLabel(cells[merge.left], merge.left)) this.#open.push({ merge, label: cells[merge.left] })
      else this.unfilled.push(merge)
    }
    return { ...row, cells }
  }
}
