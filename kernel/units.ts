// Values as people write them: `R$ 1.234,50`, `(12,00)`, `7,25-`, `7,5 %`, `1 234`.

const MINUS: u8 = 0x2d

function isDigit(at: usize): bool {
  return <u32>load<u8>(at) - 0x30 < 10
}

/** The three bytes of a character, the first lowest. */
function threeAt(at: usize, end: usize): u32 {
  return at + 2 < end ? load<u32>(at) & 0xffffff : 0
}

/** The length of a space, be it no-break, narrow or thin, or 0. */
function spaceAt(at: usize, end: usize): usize {
  if (threeAt(at, end) === 0xaf80e2 || threeAt(at, end) === 0x8980e2) return 3
  return load<u8>(at) === 0x20 ? 1 : at + 1 < end && load<u16>(at) === 0xa0c2 ? 2 : 0
}

/**
 * Takes out, in place, the unit at either end and the spaces beside it. Brackets, a dash and a minus at the end become a
 * minus in front, and spaces between digits the thousands mark. `unit` is a length byte and UTF-8. Returns the new length.
 */
export function bareNumber(start: usize, length: usize, unit: usize, thousandsMark: u32): usize {
  let end = start + length
  let signs = 0
  if (length > 1 && load<u8>(end - 1) === MINUS) {
    signs++
    end--
  }
  const hasLastMinus = signs > 0
  let unitLength = <usize>load<u8>(unit)
  let to = start
  let sawDigit = false
  for (let at = start; at < end; ) {
    const space = spaceAt(at, end)
    if (space) {
      at += space
      if (sawDigit && at < end && isDigit(at)) store<u8>(to++, thousandsMark ? thousandsMark : 0x20)
    } else if (!sawDigit && load<u8>(at) === 0x28 && load<u8>(end - 1) === 0x29) {
      signs++
      at++
      end--
    } else if (!sawDigit && (threeAt(at, end) === 0x9288e2 || threeAt(at, end) === 0x9380e2)) {
      signs++
      at += 3
    } else if (
      unitLength &&
      at + unitLength <= end &&
      (!sawDigit || at + unitLength === end) &&
      memory.compare(at, unit + 1, unitLength) === 0
    ) {
      at += unitLength
      unitLength = 0
    } else {
      sawDigit = sawDigit || isDigit(at)
      store<u8>(to++, load<u8>(at++))
    }
  }
  // `R$ -` is the zero of a spreadsheet's accounting format.
  if (to === start && hasLastMinus && signs === 1 && unitLength < <usize>load<u8>(unit)) {
    store<u8>(start, 0x30)
    return 1
  }
  memory.copy(start + signs, start, to - start)
  memory.fill(start, MINUS, signs)
  return to - start + signs
}
