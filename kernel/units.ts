// Numbers as people write them: `R$ 1.234,50`, `(12,00)`, `7,5 %`, `1 234`.

const MINUS: u8 = 0x2d

function isDigit(at: usize): bool {
  return <u32>load<u8>(at) - 0x30 < 10
}

/** The length of a space or a no-break space, or 0. */
function spaceAt(at: usize, end: usize): usize {
  return load<u8>(at) === 0x20 ? 1 : at + 1 < end && load<u16>(at) === 0xa0c2 ? 2 : 0
}

/**
 * Takes out, in place, the unit at either end and the spaces beside it, and turns brackets into a minus sign and spaces
 * between digits into the thousands mark. `unit` is a length byte and UTF-8. Returns the new length.
 */
export function bareNumber(start: usize, length: usize, unit: usize, thousandsMark: u32): usize {
  let end = start + length
  if (length > 2 && load<u8>(start) === 0x28 && load<u8>(end - 1) === 0x29) {
    store<u8>(start, MINUS)
    end--
  }
  let unitLength = <usize>load<u8>(unit)
  let to = start
  let sawDigit = false
  for (let at = start; at < end; ) {
    const space = spaceAt(at, end)
    if (space) {
      at += space
      if (sawDigit && at < end && isDigit(at)) store<u8>(to++, thousandsMark ? thousandsMark : 0x20)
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
  return to - start
}
