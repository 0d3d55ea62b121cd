// Exact numbers from text. Only a double is rounded: any other value that does not fit is refused.
import { Kind, Order, Rounding, Rule } from './rule'

/** The host's correctly rounded parser, for the rare floats that plain arithmetic would get wrong. */
declare function parseFloatExactly(start: usize, length: usize, decimalMark: u32, thousandsMark: u32): f64

const ZERO: u32 = 0x30
const PLUS: u8 = 0x2b
const MINUS: u8 = 0x2d
const SMALL_E: u8 = 0x65
const MAX_DIGITS: u32 = 38
/** A number with fewer digits was not printed from a double that had noise. */
const NOISY_DIGITS: u32 = 13
/** So many zeros or nines put a number within a millionth of its last place. */
const NOISY_RUN: u32 = 6

// What `scanNumber` found: the magnitude in 128 bits, without leading zeros or zeros that end the fraction.
let low: u64 = 0
let high: u64 = 0
let digits: u32 = 0
let fractionDigits: u32 = 0
let negative = false

function pushDigit(digit: u32): void {
  if (digits < 19) {
    low = low * 10 + digit
    digits += <u32>(low !== 0)
    return
  }
  const lower = (low & 0xffffffff) * 10 + digit
  const upper = (low >> 32) * 10 + (lower >> 32)
  low = (upper << 32) | (lower & 0xffffffff)
  high = high * 10 + (upper >> 32)
  digits++
}

function popDigit(): u32 {
  const upper = ((high % 10) << 32) | (low >> 32)
  const lower = ((upper % 10) << 32) | (low & 0xffffffff)
  high /= 10
  low = ((upper / 10) << 32) | (lower / 10)
  digits -= <u32>(digits > 0)
  return <u32>(lower % 10)
}

/** Rounds to `scale` decimals, halves away from zero. False if that loses digits that the rule must keep. */
function roundOff(rule: Rule, scale: u32): bool {
  if (rule.rounding === Rounding.None || digits > MAX_DIGITS) return false
  const given = digits
  // The first digit that is lost, and how many like it follow each other from there.
  let first: u32 = 0
  let run: u32 = 0
  for (; fractionDigits > scale; fractionDigits--) {
    const digit = popDigit()
    run = digit === first ? run + 1 : 1
    first = digit
  }
  if (first !== 0 && first !== 9) run = 0
  // A double is printed with 15 to 17 digits, so a large one has no room for a long run.
  const isLarge = given >= 15 && given <= 17 && run > 1 && digits + run >= NOISY_DIGITS
  const isDouble = rule.rounding === Rounding.Doubles
  const isNoise = isLarge || (run >= NOISY_RUN && (isDouble || given >= NOISY_DIGITS))
  if (!isNoise && !(isDouble && rule.kind === Kind.Decimal)) return false
  if (first < 5) return true
  // Carries through the nines, so that `digits` stays right.
  let nines = 0
  let last = popDigit()
  for (; last === 9; nines++) last = popDigit()
  pushDigit(last + 1)
  for (; nines > 0; nines--) pushDigit(0)
  return true
}

/** Reads a sign, digits and a fraction. Returns where they end, or 0 if they are malformed. */
function scanNumber(at: usize, end: usize, rule: Rule): usize {
  low = high = 0
  digits = fractionDigits = 0
  negative = load<u8>(at) === MINUS
  if (negative || load<u8>(at) === PLUS) at++
  const first = at
  let groupStart = at
  for (; at < end; at++) {
    const byte = <u32>load<u8>(at)
    if (byte - ZERO < 10) {
      pushDigit(byte - ZERO)
      continue
    }
    if (byte !== rule.thousandsMark || byte === 0) break
    // Zero padding may lengthen the first group, but its value is from 1 to 999.
    if (groupStart === first ? digits < 1 || digits > 3 : at - groupStart !== 3) return 0
    groupStart = at + 1
  }
  if (groupStart !== first && at - groupStart !== 3) return 0
  let hasDigits = at > first
  if (at < end && (<u32>load<u8>(at) === rule.decimalMark || <u32>load<u8>(at) === rule.otherDecimalMark)) {
    let zeros: u32 = 0
    for (at++; at < end && <u32>load<u8>(at) - ZERO < 10; at++) {
      const digit = <u32>load<u8>(at) - ZERO
      hasDigits = true
      if (digit === 0) {
        zeros++
        continue
      }
      fractionDigits += zeros + 1
      for (; zeros > 0; zeros--) pushDigit(0)
      pushDigit(digit)
    }
  }
  return hasDigits ? at : 0
}

/** Where people wrote the number, it may have an exponent. */
function scanExact(start: usize, end: usize, rule: Rule): bool {
  let at = scanNumber(start, end, rule)
  if (at === end) return true
  if (at === 0 || !rule.unit || end - at > 5 || !isExponent(at, end)) return false
  const isSmall = load<u8>(++at) === MINUS
  let power: u32 = 0
  for (; at < end; at++) if (<u32>load<u8>(at) - ZERO < 10) power = power * 10 + load<u8>(at) - ZERO
  if (isSmall) fractionDigits += power
  for (; !isSmall && power > 0 && digits <= MAX_DIGITS; power--) {
    if (fractionDigits > 0) fractionDigits--
    else pushDigit(0)
  }
  return true
}

function storeNarrow(out: usize, rule: Rule): void {
  const value = negative ? 0 - low : low
  if (rule.width === 4) store<u32>(out, <u32>value)
  else store<u64>(out, value)
}

export function castInteger(start: usize, end: usize, rule: Rule, out: usize): bool {
  // R writes 100000 as `1e+05`. A spreadsheet's `1,23457E+13` is a code that has lost digits, unless it is noise around zero.
  const stop = scanNumber(start, end, rule)
  if (stop !== end && !(scanExact(start, end, rule) && (load<u8>(stop) === SMALL_E || fractionDigits > digits)))
    return false
  if ((fractionDigits > 0 && !roundOff(rule, 0)) || high !== 0 || digits > 20) return false
  const unsignedMax = <u64>-1 >> <u64>(64 - rule.precision)
  const limit = rule.order === Order.Signed ? (unsignedMax >> 1) + <u64>negative : negative ? 0 : unsignedMax
  if (low > limit) return false
  storeNarrow(out, rule)
  return true
}

export function castDecimal(start: usize, end: usize, rule: Rule, out: usize): bool {
  if (!scanExact(start, end, rule) || (fractionDigits > rule.scale && !roundOff(rule, rule.scale))) return false
  for (let missing = rule.scale - fractionDigits; missing > 0; missing--) pushDigit(0)
  if (digits > min(rule.precision, MAX_DIGITS)) return false
  if (rule.width < 16) {
    storeNarrow(out, rule)
    return true
  }
  store<u64>(out, bswap<u64>(negative ? ~high + <u64>(low === 0) : high))
  store<u64>(out, bswap<u64>(negative ? 0 - low : low), 8)
  return true
}

const POWERS_OF_TEN = memory.data<u64>([
  1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000, 10_000_000_000,
  100_000_000_000, 1_000_000_000_000, 10_000_000_000_000, 100_000_000_000_000, 1_000_000_000_000_000,
])

/**
 * The usual 64-bit integer or decimal, read without a loop: up to 16 bytes of digits with at most one decimal mark.
 * False means only that the value is not of that kind.
 */
export function castUsualNumber(start: usize, length: usize, rule: Rule, out: usize): bool {
  if (length > 16) return false
  const bytes = v128.load(start)
  const inValue = ((<u32>1) << (<u32>length)) - 1
  const values = i8x16.sub(bytes, i8x16.splat(<i8>ZERO))
  const others = ~(<u32>i8x16.bitmask(i8x16.lt_u(values, i8x16.splat(10)))) & inValue
  const marks = <u32>i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(<i8>rule.decimalMark))) & inValue
  if (others !== marks || marks & (marks - 1) || marks === inValue) return false
  const whole = min<u32>(ctz(marks), <u32>length)
  const count = <u32>length - <u32>(marks !== 0)
  const missing = rule.scale - (count - whole)
  if (missing > 15 || whole + rule.scale > (rule.kind === Kind.Decimal ? rule.precision : 18)) return false
  // Moves the digits to the last lanes, past the mark. A lane whose index falls below zero becomes zero.
  const lanes = i8x16.add(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), i8x16.splat(<i8>(count - 16)))
  const aligned = v128.swizzle(values, i8x16.sub(lanes, i8x16.ge_s(lanes, i8x16.splat(<i8>whole))))
  const pairs = i16x8.shr_u(i16x8.mul(aligned, i16x8.splat(1 + (10 << 8))), 8)
  const fours = i32x4.dot_i16x8_s(pairs, i32x4.splat(100 + (1 << 16)))
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), i32x4.splat(10_000 + (1 << 16)))
  const number = <u64>i32x4.extract_lane(eights, 0) * 100_000_000 + <u64>i32x4.extract_lane(eights, 1)
  store<u64>(out, number * load<u64>(POWERS_OF_TEN + (missing << 3)))
  return true
}

function isExponent(at: usize, end: usize): bool {
  if ((load<u8>(at++) | 0x20) !== 0x65) return false
  if (at < end && (load<u8>(at) === PLUS || load<u8>(at) === MINUS)) at++
  const first = at
  while (at < end && <u32>load<u8>(at) - ZERO < 10) at++
  return at === end && at > first
}

export function castFloat(start: usize, end: usize, rule: Rule, out: usize): bool {
  const stop = scanNumber(start, end, rule)
  if (stop === 0 || (stop < end && !isExponent(stop, end))) return false
  if (rule.precision > 0 && digits > rule.precision) return false
  let value: f64
  if (stop === end && digits <= 15 && fractionDigits <= 22) {
    // Both operands are exact, so their quotient is correctly rounded.
    let divisor: f64 = 1
    for (let power: u32 = 0; power < fractionDigits; power++) divisor *= 10
    value = (negative ? -(<f64>low) : <f64>low) / divisor
  } else {
    value = parseFloatExactly(start, end - start, rule.decimalMark, rule.thousandsMark)
  }
  if (rule.width === 4) value = <f64>(<f32>value)
  if (value - value !== 0 || (value === 0 && digits > 0)) return false
  if (rule.width === 4) store<f32>(out, <f32>value)
  else store<f64>(out, value)
  return true
}
