import { allocate, allocateZeroed } from './arena'
import { Bytes } from './bytes'
import { KEY_BITS, Key } from './key'

export const MAX_ENTRIES: u32 = 0xffff
const SPARSE_BITS: u32 = 12

/** Numbers distinct byte strings in the order they appear. A slot is 16 bytes: a key, with its code in the last two. */
@unmanaged
export class Dictionary {
  slots: usize
  bits: u32
  /** The span of each entry. */
  spans: usize
  count: u32
  capacity: u32

  static create(expected: u32): Dictionary {
    const dictionary = changetype<Dictionary>(allocateZeroed(offsetof<Dictionary>()))
    let bits: u32 = 5
    while (Dictionary.capacityOf(bits) < expected) bits++
    dictionary.resize(bits)
    return dictionary
  }

  // Small tables are kept emptier: a value that is not in its first slot takes the slow path.
  static capacityOf(bits: u32): u32 {
    return min<u32>(MAX_ENTRIES, 1 << (bits - (bits <= SPARSE_BITS ? 2 : 1)))
  }

  resize(bits: u32): void {
    const oldSlots = this.slots
    const oldEnd = oldSlots ? oldSlots + ((<usize>16) << this.bits) : 0
    const slots = allocateZeroed((<usize>16) << bits)
    const mask = ((<usize>16) << bits) - 1
    for (let old = oldSlots; old < oldEnd; old += 16) {
      const high = load<u64>(old, 8) & KEY_BITS
      if (high === 0) continue
      let at = Key.home(load<u64>(old), high, 64 - bits)
      while (load<u64>(slots + at, 8) !== 0) at = (at + 16) & mask
      v128.store(slots + at, v128.load(old))
    }
    this.capacity = Dictionary.capacityOf(bits)
    const spans = allocate((<usize>this.capacity) << 3)
    memory.copy(spans, this.spans, (<usize>this.count) << 3)
    this.slots = slots
    this.spans = spans
    this.bits = bits
  }

  @inline entry(code: u32): usize {
    return this.spans + ((<usize>code) << 3)
  }

  @inline span(code: u32): u64 {
    return load<u64>(this.entry(code))
  }

  /** The value's code, or -1 when it is new and the dictionary must grow first. A new value stays where it is. */
  @inline internKey(start: usize, length: usize, low: u64, high: u64): i32 {
    let at = Key.home(low, high, 64 - this.bits)
    let code = -1
    while (true) {
      const slot = this.slots + at
      const stored = load<u64>(slot, 8)
      if (stored === 0) {
        code = this.count < this.capacity ? <i32>this.count : -1
        if (code < 0) break
        this.count++
        store<u64>(slot, low)
        store<u64>(slot, high | ((<u64>code) << 48), 8)
        store<u64>(this.entry(code), Bytes.span(start, length))
        break
      }
      code = <i32>(stored >> 48)
      if (
        ((load<u64>(slot) ^ low) | ((stored & KEY_BITS) ^ high)) === 0 &&
        Key.confirms(start, length, this.entry(code))
      )
        break
      at = (at + 16) & (((<usize>16) << this.bits) - 1)
    }
    return code
  }

  intern(start: usize, length: usize): i32 {
    return this.internKey(start, length, Key.low(start, length), Key.high(start, length))
  }
}
