import type { Block, RowNotes } from '../table.js'

/** Keeps the first `lines` lines of text. The blocks say how many more they held, unless `rest` accounts for them. */
export async function* firstLines(
  blocks: AsyncIterable<Block>,
  newline: number,
  lines: number,
  rest?: RowNotes,
): AsyncGenerator<Block> {
  let left = Math.max(0, lines)
  for await (const block of blocks) {
    if (left === Infinity) {
      yield block
      continue
    }
    const bytes = Buffer.from(block.bytes.buffer, block.bytes.byteOffset, block.bytes.length)
    const after = (start: number): number => bytes.indexOf(newline, start) + 1 || bytes.length
    let end = 0
    for (; left > 0 && end < bytes.length; left--) end = after(end)
    let dropped = 0
    for (let at = end; at < bytes.length; at = after(at)) dropped++
    const counted = { lines: new Uint32Array(0), dropped: { after_last_row: dropped }, rejected: [] }
    const notes = rest ? (block.last ? rest : undefined) : counted
    yield { ...block, bytes: block.bytes.subarray(0, end), last: block.last || left === 0, notes }
  }
}
