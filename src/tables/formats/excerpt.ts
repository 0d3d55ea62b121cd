// For a sample of a format that is read twice: both passes get the same start of the text, and stop at the same record.
import type { ByteStream } from './byte-stream.js'

const EXCERPT_BYTES = 4 << 20

/** Thrown in place of the bytes that follow, so that no parser takes the cut for the file's end. */
export class EndOfExcerpt extends Error {
  /** The list of records in which it fell, where one is known. */
  path?: string
}

/** Undefined where the text is short enough to read whole. It consumes nothing of `text`. */
export async function excerptOf(text: ByteStream): Promise<(() => AsyncIterable<Uint8Array>) | undefined> {
  const start = Buffer.from((await text.peek(EXCERPT_BYTES)).subarray(0, EXCERPT_BYTES))
  if (start.length < EXCERPT_BYTES) return undefined
  return async function* () {
    for (let at = 0; at < EXCERPT_BYTES; at += EXCERPT_BYTES / 16) yield start.subarray(at, at + EXCERPT_BYTES / 16)
    throw new EndOfExcerpt()
  }
}

export async function* withinExcerpt<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  let isEmpty = true
  try {
    for await (const item of items) {
      isEmpty = false
      yield item
    }
  } catch (error) {
    if (!(error instanceof EndOfExcerpt) || isEmpty) throw error
  }
}

/** Undefined where the excerpt did not reach a record, so that the whole text must be read after all. */
export const unlessTooShort = <Result>(attempt: Promise<Result>): Promise<Result | undefined> =>
  attempt.catch((error: unknown) => (error instanceof EndOfExcerpt ? undefined : Promise.reject(error)))
