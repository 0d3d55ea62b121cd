// Seeded damage to a file's bytes.
const EDGES = [0, 1, 0x0a, 0x0d, 0x1a, 0x20, 0x2a, 0x7f, 0x80, 0xc3, 0xff]

/** `tokens` are pieces that mean something to the format. */
export function mutated(bytes, { below }, tokens = []) {
  const pick = (items) => items[below(items.length)]
  let result = Buffer.from(bytes)
  for (let left = 1 + (below(3) === 0 ? below(12) : below(2)); left > 0; left--) {
    // Headers are small, and most of a parser's decisions hang on them.
    const at = below(below(3) === 0 ? Math.min(result.length, 200) + 1 : result.length + 1)
    const span = 1 + below(pick([2, 8, 70, 1000]))
    const from = below(result.length + 1)
    const put = (piece, removed) =>
      Buffer.concat([result.subarray(0, at), Buffer.from(piece), result.subarray(at + removed)])
    const token = tokens.length > 0 ? pick(tokens) : [pick(EDGES)]
    result = pick([
      () => put([(result[at] ?? 0) ^ (1 << below(8))], 1),
      () => put([pick(EDGES)], 1),
      () => put([below(256)], 1),
      () => put(token, 0),
      () => put(token, token.length),
      () => put(Buffer.alloc(span, pick(EDGES)), below(2) * span),
      () => put([], span),
      () => put(result.subarray(from, from + span), below(2) * span),
      () => put([], below(4) === 0 ? result.length : Math.max(0, result.indexOf(10, at) + 1 - at)),
    ])()
  }
  return result
}
