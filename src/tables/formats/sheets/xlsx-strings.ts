import { msg } from '../../../platform/index.js'
import { withSuperscript } from './cells.js'
import { tooLarge } from './workbook.js'
import { type Bytes, readXml, type Tag } from './xml.js'

const KEPT_AS_STRINGS = 1 << 16
const PAGE_BYTES = 4 << 20
const MAX_BYTES = 2 ** 30

/** Characters that XML cannot hold are written as `_x000D_`. */
export function unescapeCell(text: string): string {
  if (!text.includes('_x')) return text
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
}

/** The texts that cells refer to by number. Past the first, which repeat most, they are packed outside the heap. */
export class SharedStrings {
  readonly #first: string[] = []
  readonly #pages: Buffer[] = []
  /** For each packed text: its page, its start and its end. */
  #places = new Uint32Array(3 << 10)
  #packed = 0
  #used = 0
  #bytes = 0

  at(index: number): string | undefined {
    if (index < KEPT_AS_STRINGS) return this.#first[index]
    const at = 3 * (index - KEPT_AS_STRINGS)
    if (!(at < this.#packed)) return undefined
    return this.#pages[this.#places[at] as number]?.toString('utf8', this.#places[at + 1], this.#places[at + 2])
  }

  #add(text: string, label: string): void {
    this.#bytes += text.length + 12
    if (this.#bytes > MAX_BYTES) throw tooLarge(msg('sheet.too-many-texts', { file: label, limit: MAX_BYTES >> 30 }))
    if (this.#first.length < KEPT_AS_STRINGS) {
      this.#first.push(text)
      return
    }
    let page = this.#pages.at(-1)
    if (!page || this.#used + 3 * text.length > page.length) {
      page = Buffer.allocUnsafe(Math.max(PAGE_BYTES, 3 * text.length))
      this.#pages.push(page)
      this.#used = 0
    }
    if (this.#packed === this.#places.length) {
      const larger = new Uint32Array(2 * this.#packed)
      larger.set(this.#places)
      this.#places = larger
    }
    this.#places[this.#packed++] = this.#pages.length - 1
    this.#places[this.#packed++] = this.#used
    this.#used += page.write(text, this.#used)
    this.#places[this.#packed++] = this.#used
  }

  async load(bytes: Bytes, label: string): Promise<this> {
    let text = ''
    let inText = false
    let inPhonetics = false
    let isRaised = false
    const open = (name: string, tag: Tag): void => {
      if (name === 't') inText = !inPhonetics
      else if (name === 'vertAlign') isRaised = tag.attribute('val') === 'superscript'
      else if (name === 'rPh') inPhonetics = true
    }
    const close = (name: string): void => {
      if (name === 't') inText = isRaised = false
      else if (name === 'rPh') inPhonetics = false
      else if (name === 'si') {
        this.#add(unescapeCell(text), label)
        text = ''
      }
    }
    const gather = (piece: string): void => {
      if (inText) text = isRaised ? withSuperscript(text, piece) : text + piece
    }
    await readXml(bytes, { open, close, text: gather }, label)
    return this
  }
}
