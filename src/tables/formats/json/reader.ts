// Walks a JSON text of any size: containers are entered one by one, and only the values asked for are held.

import { DAMAGED_FILE_HINT, errorOf, type LagoaError } from '../../../platform/index.js'
import { MAX_RECORD_BYTES } from '../limits.js'
import { JsonFault, JsonParser, MAX_JSON_DEPTH } from './parser.js'
import type { JsonValue } from './value.js'

const [CLOSE_ARRAY, CLOSE_OBJECT] = [0x5d, 0x7d]
/** In characters. A detailed state border takes tens of megabytes. */
export const MAX_JSON_VALUE = 4 * MAX_RECORD_BYTES

export interface JsonItem {
  readonly value: JsonValue
  /** Where it starts, from 1. */
  readonly line: number
}

/** After `peek`, take the next value with exactly one of `value`, `skip`, `keys` and `items`. */
export class JsonReader {
  readonly #pieces: AsyncIterator<string>
  readonly #parser = new JsonParser()
  #depth = 0
  #line = 1
  /** Positions in the parser's text: where that line starts, which may be before it, and its end if it has one. */
  #lineStart = 0
  #lineEnd = -1

  constructor(
    pieces: AsyncIterable<string>,
    private readonly label: string,
  ) {
    this.#pieces = pieces[Symbol.asyncIterator]()
  }

  /** `at` never goes back. */
  #lineAt(at: number): number {
    while (this.#lineEnd >= 0 && this.#lineEnd < at) {
      this.#line++
      this.#lineStart = this.#lineEnd + 1
      this.#lineEnd = this.#parser.text.indexOf('\n', this.#lineStart)
    }
    return this.#line
  }

  /** Keeps the text from `start` and at least doubles it, so that a long value is parsed only a few times. */
  async #readMore(start: number): Promise<void> {
    const parser = this.#parser
    const line = this.#lineAt(start)
    const kept = parser.text.slice(start)
    if (kept.length > MAX_JSON_VALUE)
      throw errorOf('limit-exceeded', 'json.value-too-large', { file: this.label, limit: MAX_JSON_VALUE >> 20, line })
    const pieces = [kept]
    for (let added = 0; added <= Math.min(kept.length, MAX_JSON_VALUE - kept.length) && !parser.isLast; ) {
      const next = await this.#pieces.next()
      if (next.done) parser.isLast = true
      else added += (pieces[pieces.push(next.value) - 1] as string).length
    }
    parser.text = pieces.join('')
    parser.at = 0
    this.#lineStart -= start
    this.#lineEnd = parser.text.indexOf('\n')
  }

  #errorFor({ kind, expected }: JsonFault): LagoaError {
    const { text, at } = this.#parser
    const line = this.#lineAt(kind === 'unfinished' ? text.length : at)
    if (kind === 'too-deep') {
      return errorOf('limit-exceeded', 'json.too-deep', { file: this.label, limit: MAX_JSON_DEPTH, line })
    }
    if (kind === 'unfinished') {
      return errorOf('truncated-source', 'json.unclosed', { file: this.label, line }, DAMAGED_FILE_HINT)
    }
    const [column, found] = [at - this.#lineStart + 1, JSON.stringify(text.slice(at, at + 20))]
    return errorOf('corrupt-source', 'json.invalid', { file: this.label, line, column, found, expected })
  }

  async #recover(fault: unknown, start: number): Promise<void> {
    if (!(fault instanceof JsonFault)) throw fault
    if (fault.kind !== 'unfinished' || this.#parser.isLast) throw this.#errorFor(fault)
    await this.#readMore(start)
  }

  async #step<Result>(parse: (parser: JsonParser) => Result): Promise<Result> {
    for (;;) {
      const start = this.#parser.at
      try {
        return parse(this.#parser)
      } catch (fault) {
        await this.#recover(fault, start)
      }
    }
  }

  /** Parses values, a piece of text at a time, until `continues` says that one was the last. */
  async *#batches(continues: () => boolean): AsyncGenerator<JsonItem[]> {
    const parser = this.#parser
    for (let more = true; more; ) {
      const batch: JsonItem[] = []
      let start = parser.at
      let fault: unknown
      try {
        while (more) {
          parser.peek()
          start = parser.at
          const value = parser.value(this.#depth)
          more = continues()
          batch.push({ value, line: this.#lineAt(start) })
        }
      } catch (error) {
        fault = error
      }
      if (batch.length > 0) yield batch
      if (fault) await this.#recover(fault, start)
    }
  }

  /** The kind of the next value. */
  async peek(): Promise<'object' | 'array' | 'scalar' | 'end'> {
    const parser = this.#parser
    while (parser.peek() < 0 && !parser.isLast) await this.#readMore(parser.at)
    const first = parser.text[parser.at]
    return first === '{' ? 'object' : first === '[' ? 'array' : first === undefined ? 'end' : 'scalar'
  }

  value(): Promise<JsonValue> {
    return this.#step((parser) => parser.value(this.#depth))
  }

  /** The keys of the object at hand. Take each one's value before asking for the next. */
  async *keys(): AsyncGenerator<string> {
    if (++this.#depth > MAX_JSON_DEPTH) throw this.#errorFor(new JsonFault('too-deep'))
    await this.peek()
    let more = await this.#step((parser) => parser.opens(CLOSE_OBJECT))
    for (; more; more = await this.#step((parser) => parser.continues(CLOSE_OBJECT)))
      yield await this.#step((parser) => parser.key())
    this.#depth--
  }

  /** The items of the array at hand, in batches. */
  async *items(): AsyncGenerator<JsonItem[]> {
    await this.peek()
    if (await this.#step((parser) => parser.opens(CLOSE_ARRAY)))
      yield* this.#batches(() => this.#parser.continues(CLOSE_ARRAY))
  }

  /** All the values that remain at the top level, in batches. */
  async *sequence(): AsyncGenerator<JsonItem[]> {
    while ((await this.peek()) !== 'end') yield* this.#batches(() => this.#parser.peek() >= 0)
  }

  /** Checks the value at hand, and holds no more of it than an item of an array. */
  async skip(): Promise<void> {
    const kind = await this.peek()
    if (kind === 'object') for await (const _ of this.keys()) await this.skip()
    else if (kind === 'array') for await (const _ of this.items());
    else await this.value()
  }

  async close(): Promise<void> {
    await this.#pieces.return?.()
  }
}
