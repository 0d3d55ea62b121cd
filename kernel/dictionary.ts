import { allocate, allocateZeroed } from './arena'
import { Bytes } from './bytes'

export const MAX_ENTRIES: u32 = 0xffff
const SLOT_SHIFT = 4
const SPARSE_BITS: u32 = 12

/** Numbers distinct byte strings in the order they appear. A slot is: key (8 bytes), length + 1 (4), code (4). */
@unmanaged
export class Dictionary {
  slots: usize
  bits: u32
  /** The span of each entry. The bytes stay where they were first seen. */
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

  // Small tables are kept emptier: a collision costs a mispredicted branch, and they fit in cache anyway.
  static capacityOf(bits: u32): u32 {
    return 1 << (bits - (bits <= SPARSE_BITS ? 3 : 1))
  }

  resize(bits: u32): void {
    const oldSlots = this.slots
    const oldEnd = oldSlots ? oldSlots + ((<usize>1) << (this.bits + SLOT_SHIFT)) : 0
    const slots = allocateZeroed((<usize>1) << (bits + SLOT_SHIFT))
    const mask = ((<usize>1) << bits) - 1
    for (let old = oldSlots; old < oldEnd; old += 16) {
      if (load<u32>(old, 8) === 0) continue
      let index = Bytes.slot(load<u64>(old), 64 - bits)
      while (load<u32>(slots + (index << SLOT_SHIFT), 8) !== 0) index = (index + 1) & mask
      v128.store(slots + (index << SLOT_SHIFT), v128.load(old))
    }
    this.capacity = Dictionary.capacityOf(bits)
    const spans = allocate((<usize>this.capacity) << 3)
    memory.copy(spans, this.spans, (<usize>this.count) << 3)
    this.slots = slots
    this.spans = spans
    this.bits = bits
  }

  @inline span(code: u32): u64 {
    return load<u64>(this.spans + ((<usize>code) << 3))
  }

  /** The entry's code, or -1 when it is new and the dictionary must grow first. */
  @inline intern(start: usize, length: usize): i32 {
    const key = Bytes.key(start, length)
    let index = Bytes.slot(key, 64 - this.bits)
    let code = -1
    while (true) {
      const slot = this.slots + (index << SLOT_SHIFT)
      const storedLength = <usize>load<u32>(slot, 8)
      if (load<u64>(slot) === key && storedLength === length + 1) {
        code = load<i32>(slot, 12)
        if (length <= 8 || Bytes.equalLong(start, Bytes.start(this.span(code)), length)) break
      } else if (storedLength === 0) {
        code = this.count
        if (<u32>code >= min(this.capacity, MAX_ENTRIES)) {
          code = -1
          break
        }
        store<u64>(slot, key)
        store<u32>(slot, length + 1, 8)
        store<u32>(slot, code, 12)
        store<u64>(this.spans + ((<usize>code) << 3), Bytes.span(start, length))
        this.count = code + 1
        break
      }
      index = (index + 1) & (((<usize>1) << this.bits) - 1)
    }
    return code
  }
}
