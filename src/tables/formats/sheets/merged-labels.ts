// A label that is merged over several rows belongs to each of them. An amount stays in the first, so that no sum doubles.
import { errorOf } from '../../../platform/index.js'
import { normalizeHeader } from '../../columnar/names.js'
import type { ReadOptions } from '../read-options.js'
import { amountsOf } from '../report/cells.js'
import { isKeyName, isRateName, isTaxIdName } from '../report/total-signs.js'
import { columnLetters, isFilled, type Merge, type SheetCell, type SheetRow, shownText } from './workbook.js'

const CODE_NAME =
  /^((n|no|nr|num|numero)_(d[aeo]_)?)?(municipio|uf|regiao|idade|sexo|loja|filial|agencia|serie|turma|zona|secao|dia|semana|periodo|competencia|nfe?|pedido|cep|cnae|ncm|cbo|lote|matricula|contrato|processo|protocolo|empenho|conta|sala|grupo|etapa|nota_fiscal)$/
const AMOUNT_NAME =
  /(^|_)(valor|vlr?|(sub)?total|soma|meta|qtde?|qt|quantidade|custo|gasto|receita|despesa|saldo|salario|venda|frete|desconto|peso|area|vaga|populacao|capacidade|lotacao|orcamento|estoque|hora|carga)s?(_|$)/

export const rangeOf = ({ left, top, right, bottom }: Merge): string =>
  `${columnLetters(left)}${top}:${columnLetters(right)}${bottom}`

export class MergedLabels {
  /** Those that no row has reached yet, the highest last. */
  readonly #ahead: Merge[]
  #open: { readonly merge: Merge; readonly label: SheetCell }[] = []
  /** The merged cells whose value only their first row has. */
  readonly unfilled: Merge[] = []
  /** The columns, from the first on, each of which divides the groups of the one before it. Nothing else names their groups. */
  readonly #groupings = new Set<number>()

  /** `names` are by the sheet's column. Without them, nothing is taken for a label. */
  constructor(
    merges: readonly Merge[],
    private readonly names: ReadonlyMap<number, string> | undefined,
    private readonly clues: { readonly label: string; readonly read: ReadOptions },
  ) {
    this.#ahead = merges.toSorted((one, other) => other.top - one.top)
    let outer = new Set<string>()
    for (const column of names?.keys() ?? []) {
      const spans = merges.filter(({ left }) => left === column).map(({ top, bottom }) => `${top} ${bottom}`)
      if (spans.length === 0) break
      if (spans.some((span) => !outer.has(span))) this.#groupings.add(column)
      outer = new Set(spans)
    }
  }

  #isLabel(cell: SheetCell, merge: Merge): boolean {
    const [name, text, { label, read }] = [this.names?.get(merge.left) ?? '', shownText(cell), this.clues]
    if (!this.names || (typeof cell === 'object' && cell.kind === 'flawed')) return false
    if (!amountsOf(text)) return true
    if (!/^\d+$/.test(text) || (typeof cell === 'object' && cell.unit)) return false
    if (isKeyName(name) || isTaxIdName(name) || CODE_NAME.test(normalizeHeader(name))) return true
    if (isRateName(name) || AMOUNT_NAME.test(normalizeHeader(name)) || /\d{4}|\$/.test(name)) return false
    if (read.mergedNumbers) return read.mergedNumbers === 'codes'
    // A name in the plural is likelier to count things than to number them.
    if ((this.#groupings.has(merge.left) && !/s$/i.test(name)) || /^0\d/.test(text)) return true
    throw errorOf('ambiguous-source', 'sheet.merged-number', { file: label, range: rangeOf(merge), name, text })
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
      if (this.#isLabel(cells[merge.left], merge)) this.#open.push({ merge, label: cells[merge.left] })
      else this.unfilled.push(merge)
    }
    return { ...row, cells }
  }
}
