// A value's key in a dictionary is two words. A short value is its own key: 13 bytes, and then its length plus one.
// A long one has a hash of its bytes in the first word, and its length and a mark in the second.
import { Bytes } from './bytes'

export const LONGEST_SHORT: usize = 13
/** The top 16 bits of the second word are left for the entry's code. */
export const KEY_BITS: u64 = 0xffffffffffff
const LONG_MARK: u64 = (<u64>0xff) << 40
const MIX: u64 = 0x9e3779b97f4a7c15
const MIX_HIGH: u64 = 0xc2b2ae3d27d4eb4f

/** Loading 16 bytes from `MASKS - length` gives ones for that many bytes, and then zeros. */
const MASKS: usize = memory.data<u64>([-1, -1, 0, 0]) + 16

// biome-ignore lint/complexity/noStaticOnlyClass: AssemblyScript's @inline is valid TypeScript only on methods
export class Key {
  @inline static shortLow(start: usize, length: usize): u64 {
    return load<u64>(start) & load<u64>(MASKS - length)
  }

  @inline static shortHigh(start: usize, length: usize): u64 {
    const bytes = load<u64>(start, 8) & load<u64>(MASKS - length, 8)
    return bytes | ((<u64>(length + 1)) << 40)
  }

  /** Both words at once. A length of `LONGEST_SHORT + 1` gives a key that no entry has. */
  @inline static short(start: usize, length: usize): v128 {
    const masked = v128.and(v128.load(start), v128.load(MASKS - min(length, LONGEST_SHORT)))
    return i8x16.replace_lane(masked, 13, <i8>(length + 1))
  }

  @inline static low(start: usize, length: usize): u64 {
    if (length <= LONGEST_SHORT) return Key.shortLow(start, length)
    const last = start + length - 8
    let hash = load<u64>(start)
    for (let at = start + 8; at < last; at += 8) hash = rotl<u64>(hash * MIX, 29) ^ load<u64>(at)
    return rotl<u64>(hash * MIX, 29) ^ load<u64>(last)
  }

  @inline static high(start: usize, length: usize): u64 {
    return length <= LONGEST_SHORT ? Key.shortHigh(start, length) : LONG_MARK | <u64>length
  }

  /** The offset of a key's first slot, in a table of `64 - shift` bits. */
  @inline static home(low: u64, high: u64, shift: u64): usize {
    return (<usize>((low * MIX + high * MIX_HIGH) >> shift)) << 4
  }

  /** Whether a value with an entry's key is that entry. */
  @inline static confirms(start: usize, length: usize, entry: usize): bool {
    return length <= LONGEST_SHORT || Bytes.equalLong(start, Bytes.start(load<u64>(entry)), length)
  }
}
