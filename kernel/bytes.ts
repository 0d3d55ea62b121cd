/** A span is a run of bytes in one value: its address in the low half and its length in the high. */
// biome-ignore lint/complexity/noStaticOnlyClass: AssemblyScript's @inline is valid TypeScript only on methods
export class Bytes {
  @inline static span(start: usize, length: usize): u64 {
    return <u64>start | ((<u64>length) << 32)
  }

  @inline static start(span: u64): usize {
    return <usize>span
  }

  @inline static size(span: u64): usize {
    return <usize>(span >> 32)
  }

  /** Up to eight bytes as a number, with zeros after them. */
  @inline static word(start: usize, length: usize): u64 {
    const half = <u64>(length << 2)
    return load<u64>(start) & ~(((<u64>-1) << half) << half)
  }

  /** For lengths of eight and more. */
  @inline static equalLong(left: usize, right: usize, length: usize): bool {
    const last = length - 8
    let differs = load<u64>(left + last) ^ load<u64>(right + last)
    for (let at: usize = 0; at < last; at += 8) differs |= load<u64>(left + at) ^ load<u64>(right + at)
    return differs === 0
  }

  /** May write up to 16 bytes too many, and is much faster than `memory.copy` on short values. */
  @inline static copy(to: usize, from: usize, length: usize): void {
    let at: usize = 0
    do {
      v128.store(to + at, v128.load(from + at))
      at += 16
    } while (at < length)
  }
}
