// Parses one JSON value out of a piece of text.
import { JsonNumber, JsonObject, type JsonValue } from './value.js'

export const MAX_JSON_DEPTH = 200

/** What should have stood where the syntax is wrong. */
type Expected = 'listEnd' | 'objectEnd' | 'key' | 'colon' | 'quote' | 'escapes' | 'digit' | 'value'

/** Not an Error: it is thrown at the end of every piece, where a stack trace would be wasted. */
export class JsonFault {
  constructor(
    readonly kind: 'unfinished' | 'syntax' | 'too-deep',
    readonly expected: Expected = 'value',
  ) {}
}

const UNFINISHED = new JsonFault('unfinished')
const [QUOTE, COMMA, MINUS, POINT, COLON, BACKSLASH] = [0x22, 0x2c, 0x2d, 0x2e, 0x3a, 0x5c]
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d]
const BOM = 0xfeff
// The last three are not JSON, but Python writes them.
const WORDS: readonly (readonly [string, JsonValue])[] = [
  ['null', null],
  ['true', true],
  ['false', false],
  ['NaN', 'NaN'],
  ['Infinity', 'Infinity'],
  ['-Infinity', '-Infinity'],
]
const LONE_SURROGATE = /\p{Surrogate}/gu

const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39

export class JsonParser {
  text = ''
  /** After a fault, where it is. */
  at = 0
  /** Nothing follows `text`, so a number may end with it. */
  isLast = false

  /** Moves to the next character that is not blank, and returns its code: -1 at the end. */
  peek(): number {
    const { text } = this
    for (; this.at < text.length; this.at++) {
      const code = text.charCodeAt(this.at)
      if (code !== 0x20 && code !== 0x0a && code !== 0x0d && code !== 0x09 && code !== BOM) return code
    }
    return -1
  }

  #fault(expected: Expected): JsonFault {
    return this.at >= this.text.length ? UNFINISHED : new JsonFault('syntax', expected)
  }

  /** Takes a comma, and says that more follows, or takes `close`. */
  continues(close: number): boolean {
    const code = this.peek()
    if (code !== COMMA && code !== close) throw this.#fault(close === CLOSE_ARRAY ? 'listEnd' : 'objectEnd')
    this.at++
    return code === COMMA
  }

  /** Takes the opening bracket at hand, and says whether anything is inside; if not, takes `close` too. */
  opens(close: number): boolean {
    this.at++
    const code = this.peek()
    if (code < 0) throw UNFINISHED
    if (code === close) this.at++
    return code !== close
  }

  /** A key and its colon. */
  key(): string {
    if (this.peek() !== QUOTE) throw this.#fault('key')
    const key = this.#string()
    if (this.peek() !== COLON) throw this.#fault('colon')
    this.at++
    return key
  }

  #string(): string {
    const { text } = this
    const start = this.at + 1
    let hasEscapes = false
    for (let at = start; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (code === QUOTE) {
        const value = hasEscapes ? this.#unescaped(text.slice(start - 1, at + 1)) : text.slice(start, at)
        this.at = at + 1
        return value
      }
      if (code === BACKSLASH) {
        hasEscapes = true
        at++
      } else if (code === 0x0a || code === 0x0d) {
        this.at = at
        throw this.#fault('quote')
      }
    }
    throw UNFINISHED
  }

  #unescaped(quoted: string): string {
    try {
      // Half a character has no UTF-8, so it stays the escape that it was.
      return (JSON.parse(quoted.replaceAll('\t', '\\t')) as string).replace(
        LONE_SURROGATE,
        (half) => `\\u${half.charCodeAt(0).toString(16)}`,
      )
    } catch {
      throw this.#fault('escapes')
    }
  }

  #digits(): void {
    const { text, at: start } = this
    let at = start
    while (at < text.length && isDigit(text.charCodeAt(at))) at++
    if (at === start) throw this.#fault('digit')
    this.at = at
  }

  #number(): JsonNumber {
    const { text, at: start } = this
    if (text.charCodeAt(start) === MINUS) this.at++
    if (text.charCodeAt(this.at) === 0x30) this.at++
    else this.#digits()
    if (text.charCodeAt(this.at) === POINT) {
      this.at++
      this.#digits()
    }
    if ((text.charCodeAt(this.at) | 0x20) === 0x65) {
      this.at += text[this.at + 1] === '+' || text[this.at + 1] === '-' ? 2 : 1
      this.#digits()
    }
    if (this.at === text.length && !this.isLast) throw UNFINISHED
    return new JsonNumber(text.slice(start, this.at))
  }

  #word(): JsonValue {
    for (const [word, value] of WORDS) {
      if (!this.text.startsWith(word, this.at)) continue
      this.at += word.length
      return value
    }
    const rest = this.text.slice(this.at, this.at + 10)
    throw WORDS.some(([word]) => word.startsWith(rest)) ? UNFINISHED : this.#fault('value')
  }

  value(depth = 0): JsonValue {
    const code = this.peek()
    if (code === QUOTE) return this.#string()
    if (isDigit(code) || (code === MINUS && this.text[this.at + 1] !== 'I')) return this.#number()
    if (code !== OPEN_OBJECT && code !== OPEN_ARRAY) return this.#word()
    if (depth >= MAX_JSON_DEPTH) throw new JsonFault('too-deep')
    if (code === OPEN_ARRAY) {
      const items: JsonValue[] = []
      for (let more = this.opens(CLOSE_ARRAY); more; more = this.continues(CLOSE_ARRAY))
        items.push(this.value(depth + 1))
      return items
    }
    const object = new JsonObject()
    for (let more = this.opens(CLOSE_OBJECT); more; more = this.continues(CLOSE_OBJECT)) {
      object.keys.push(this.key())
      object.values.push(this.value(depth + 1))
    }
    return object
  }
}
