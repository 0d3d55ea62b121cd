// Text that looks the same and differs in its bytes: hard spaces, invisible marks, and accents stored apart from their letters.

/** The host rewrites UTF-8 in place, and returns its new length, or -1 if nothing changed. */
export declare function tidyText(start: usize, length: usize): i32

function isUntidyAt(at: usize): bool {
  const first = load<u8>(at)
  const second = load<u8>(at, 1)
  const third = load<u8>(at, 2)
  if (first === 0xe2) return second === 0x80 && (third < 0x90 || third >= 0xaa)
  return first === 0xcc || (first === 0xc2 && second === 0xa0) || (first === 0xef && second === 0xbb)
}

/** Whether `tidyText` may change this UTF-8. It passes over ASCII and accented letters sixteen bytes at a time. */
export function mayBeUntidy(start: usize, length: usize): bool {
  for (let done: usize = 0; done < length; done += 16) {
    const bytes = v128.load(start + done)
    const leads = v128.and(i8x16.ge_u(bytes, i8x16.splat(<i8>0xc2)), i8x16.ne(bytes, i8x16.splat(<i8>0xc3)))
    for (let found = i8x16.bitmask(leads); found; found &= found - 1) {
      const at = done + ctz(found)
      if (at < length && isUntidyAt(start + at)) return true
    }
  }
  return false
}

export function isAscii(start: usize, length: usize): bool {
  for (let done: usize = 0; done < length; done += 16) {
    const high = i8x16.bitmask(v128.load(start + done))
    if (high) return done + ctz(high) >= length
  }
  return true
}
