// JSON Lines with lines that are not JSON: each line stands or falls alone.

import { DAMAGED_FILE_HINT, errorOf, msg } from '../../../platform/index.js'
import type { Outline } from './outline.js'
import { JsonFault, JsonParser } from './parser.js'
import { MAX_JSON_VALUE } from './reader.js'
import { type JsonRecord, recordsIn, topOf } from './records.js'
import type { JsonValue } from './value.js'

const HEAD_LINES = 20
const [TOO_DEEP, INVALID] = [msg('json.line-too-deep'), msg('json.line-invalid')]

function parseLine(text: string): JsonValue[] | JsonFault {
  const parser = Object.assign(new JsonParser(), { text, isLast: true })
  const values: JsonValue[] = []
  try {
    while (parser.peek() >= 0) values.push(parser.value())
    return values
  } catch (fault) {
    if (fault instanceof JsonFault) return fault
    throw fault
  }
}

/** Only the last line can lack its line break. */
async function* lineBatches(pieces: AsyncIterable<string>, label: string): AsyncGenerator<string[]> {
  let carried = ''
  for await (const piece of pieces) {
    const end = piece.lastIndexOf('\n') + 1
    if (end > 0) yield (carried + piece.slice(0, end)).split(/(?<=\n)/)
    carried = end > 0 ? piece.slice(end) : carried + piece
    if (carried.length > MAX_JSON_VALUE)
      throw errorOf('limit-exceeded', 'json.line-too-long', { file: label, limit: MAX_JSON_VALUE >> 20 })
  }
  if (carried !== '') yield [carried]
}

/** The first line that is whole JSON, if at least half of the first lines are and no document opens above them. */
export async function firstWholeLine(pieces: AsyncIterable<string>, label: string): Promise<string | undefined> {
  let head: string[] = []
  for await (const lines of lineBatches(pieces, label)) {
    head = head.concat(lines.filter((line) => line.trim() !== '')).slice(0, HEAD_LINES)
    if (head.length === HEAD_LINES) break
  }
  const whole = head.filter((line) => /^\s*[[{]/.test(line) && !(parseLine(line) instanceof JsonFault))
  const opensDocument = whole[0] !== head[0] && /^\s*\[|^\s*\{\s*$|\[\s*$/.test(head[0] ?? '')
  return whole.length * 2 >= head.length && !opensDocument ? whole[0] : undefined
}

export async function* lineRecords(
  pieces: AsyncIterable<string>,
  { records, path }: Outline,
  label: string,
): AsyncGenerator<JsonRecord[]> {
  let line = 0
  for await (const lines of lineBatches(pieces, label)) {
    yield lines.flatMap((text): JsonRecord[] => {
      line++
      const values = parseLine(text.trimEnd())
      if (!(values instanceof JsonFault))
        return (records === 'path' ? values.flatMap((value) => recordsIn(value, topOf(path))) : values).map(
          (value) => ({
            line,
            value,
          }),
        )
      if (values.kind !== 'unfinished' || text.endsWith('\n'))
        return [{ line, rejected: values.kind === 'too-deep' ? TOO_DEEP : INVALID, text }]
      throw errorOf('truncated-source', 'json.line-cut', { file: label, line }, DAMAGED_FILE_HINT)
    })
  }
}
