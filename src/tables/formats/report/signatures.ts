// Official reports end with their signers' names and offices, side by side, which would pass for rows or for another table.
import { filledIn, isValue, type Row } from './cells.js'

const MOST_ROWS = 12
const LINE = /^[_.\s-]*_{5,}[_.\s-]*$|^(assinatura|crc)(?!\p{L})/iu
const OFFICE =
  /^(s[ií]ndic[oa]|gerente|coordenador|(vice.)?(prefeit[oa]|governador|president[ea])|secret[aá]ri[oa] (municipal|estadual|d[aeo])|contador|tesoureir[oa]|controlador|diretor|ordenador|respons[aá]vel pel[ao])a?(?!\p{L})/iu

/** One office alone may be a vacant post, or an expense with no amount yet. */
const areSigning = (texts: readonly string[]): boolean =>
  texts.every((text) => LINE.test(text) || (texts.length > 1 && OFFICE.test(text)))

interface Listener {
  add(row: Row): void
  addBlank(): void
}

/** Holds back the rows with no value that follow a gap, until the table goes on or ends. Undefined stands for a gap. */
export class Signatures implements Listener {
  #held: (Row | undefined)[] = []

  /** Among rows of words alone, an office is one more. */
  #hasValues = false

  constructor(private readonly next: Listener) {}

  release(): void {
    for (const row of this.#held.splice(0)) row ? this.next.add(row) : this.next.addBlank()
  }

  addBlank(): void {
    if (this.#held.length === 0 || this.#held.at(-1)) this.#held.push(undefined)
  }

  add(row: Row): void {
    this.#hasValues ||= row.cells.some(isValue)
    const mayBeOne =
      this.#hasValues && this.#held.length > 0 && this.#held.length < MOST_ROWS && !row.cells.some(isValue)
    if (mayBeOne) this.#held.push(row)
    else {
      if (this.#held.length > 0) this.release()
      this.next.add(row)
    }
  }

  /** The rows of the signatures, if the table ends with some: one has nothing but offices, or lines to sign on. */
  close(): Row[] {
    const isSigning = (row: Row | undefined): boolean => row !== undefined && areSigning(filledIn(row))
    const at = this.#held.findIndex(isSigning)
    const rows = at < 0 ? [] : this.#held.splice(this.#held.lastIndexOf(undefined, at))
    this.release()
    return rows.filter((row) => row !== undefined)
  }
}
