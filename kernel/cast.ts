// One raw value to one Parquet value: trim, decode, null tokens, then the type.
import { Bytes } from './bytes'
import { castDate } from './dates'
import { castDecimal, castFloat, castInteger, castUsualNumber } from './numbers'
import { Kind, Rule } from './rule'
import { mayBeUntidy, tidyText } from './tidy'
import { bareNumber } from './units'

export const EMPTY = -1
export const NULL_TOKEN = -2
export const FAILED = -3

const SPACE: u8 = 0x20
const POINT_ZERO: u16 = 0x302e
const EIGHT_SPACES: u64 = 0x2020202020202020

/** Whether the last value held NUL bytes, which were taken out. */
export let hadNul = false
/** How many values `tidyText` has changed. */
export let tidiedValues: u32 = 0

/** The most that `castValue` writes for a raw value, beside the slack of every allocation. */
export function roomFor(length: usize, rule: Rule): usize {
  return length * 3 + rule.padTo + 16
}

function isBlank(byte: u8, nulIsPadding: u32): bool {
  return byte <= SPACE && (byte === SPACE || <u32>byte - 9 < 5 || (byte === 0 && nulIsPadding !== 0))
}

function trimmed(span: u64, nulIsPadding: u32): u64 {
  let start = Bytes.start(span)
  let end = start + Bytes.size(span)
  if (end - start <= 16) {
    // Padding with spaces is found at once, and the loops below then only confirm it.
    const spaces = <u32>i8x16.bitmask(i8x16.eq(v128.load(start), i8x16.splat(SPACE)))
    const filled = ~spaces & (((<u32>1) << (<u32>(end - start))) - 1)
    end = start + 32 - clz(filled)
    start = min<usize>(end, start + ctz(filled))
  }
  while (end - start >= 8 && load<u64>(end - 8) === EIGHT_SPACES) end -= 8
  while (end > start && isBlank(load<u8>(end - 1), nulIsPadding)) end--
  while (start < end && isBlank(load<u8>(start), nulIsPadding)) start++
  return Bytes.span(start, end - start)
}

/** Whether `tail` bytes from `start` end a UTF-8 character. */
function continuesCharacter(start: usize, tail: usize, end: usize): bool {
  if (start + tail > end || (tail === 3 && load<u8>(start) < 0x90)) return false
  for (let at = start; at < start + tail; at++) if ((load<u8>(at) & 0xc0) !== 0x80) return false
  return true
}

/** Writes UTF-8 without NULs and returns its length. */
function decode(from: usize, length: usize, codePage: usize, out: usize): usize {
  const end = from + length
  const zeros = i8x16.splat(0)
  let to = out
  while (from < end) {
    const bytes = v128.load(from)
    v128.store(to, bytes)
    const special = i8x16.bitmask(codePage ? i8x16.le_s(bytes, zeros) : i8x16.eq(bytes, zeros))
    const ordinary = min<usize>(ctz(special | 0x10000), end - from)
    from += ordinary
    to += ordinary
    if (ordinary === 16 || from === end) continue
    const byte = <usize>load<u8>(from++)
    if (byte === 0) {
      hadNul = true
      continue
    }
    const utf8 = load<u32>(codePage + ((byte - 0x80) << 2))
    const tail = <usize>(utf8 >> 26)
    if (tail > 0 && continuesCharacter(from, tail, end)) {
      store<u32>(to, load<u32>(from - 1))
      from += tail
      to += tail + 1
      continue
    }
    store<u32>(to, utf8)
    to += (utf8 >> 24) & 3
  }
  return to - out
}

function isListed(tokens: usize, start: usize, length: usize, anyCase: bool): bool {
  for (let size = <usize>load<u8>(tokens); size > 0; tokens += size + 1, size = load<u8>(tokens)) {
    if (size !== length) continue
    let same: usize = 0
    for (; same < length; same++) {
      let byte = <u32>load<u8>(start + same)
      // Folds ASCII and Latin-1 capitals, as in NÃO.
      const isCapital = byte - 0x41 < 26 || (same > 0 && load<u8>(start + same - 1) === 0xc3 && byte - 0x80 < 0x1f)
      if (anyCase && isCapital) byte += 0x20
      if (byte !== <u32>load<u8>(tokens + 1 + same)) break
    }
    if (same === length) return true
  }
  return false
}

function mayBeToken(start: usize, rule: Rule): bool {
  const byte = <u32>load<u8>(start)
  return rule.tokenStarts !== 0 && ((load<u8>(rule.tokenStarts + (byte >> 3)) >> <u8>(byte & 7)) & 1) !== 0
}

function isDigits(start: usize, length: usize): bool {
  for (let at = start; at < start + length; at++)
    if (<u32>load<u8>(at) - 0x30 > 9 && load<u8>(at) !== SPACE) return false
  return true
}

function padded(out: usize, length: usize, width: usize): usize {
  for (let at: usize = 0; at < length; at++) if (<u32>load<u8>(out + at) - 0x30 > 9) return length
  memory.copy(out + width - length, out, length)
  memory.fill(out, 0x30, width - length)
  return width
}

function castTyped(start: usize, length: usize, rule: Rule, out: usize): bool {
  const end = start + length
  switch (rule.kind) {
    case Kind.Integer:
      return castInteger(start, end, rule, out)
    case Kind.Decimal:
      return castDecimal(start, end, rule, out)
    case Kind.Float:
      return castFloat(start, end, rule, out)
    case Kind.Boolean: {
      const isTrue = isListed(rule.trueTokens, start, length, true)
      if (!isTrue && !isListed(rule.falseTokens, start, length, true)) return false
      store<u8>(out, <u8>isTrue)
      return true
    }
    case Kind.Nothing:
      return false
    default:
      return castDate(start, end, rule, out)
  }
}

/** Writes the value at `out` and returns its length, or says why it is null. */
export function castValue(span: u64, rule: Rule, out: usize): i32 {
  hadNul = false
  if (Bytes.size(span) === 0) return EMPTY
  if (rule.unless && castValue(span, changetype<Rule>(rule.unless), out) >= EMPTY) return EMPTY
  if (rule.marked) {
    const isNative = rule.native !== 0 && load<u8>(Bytes.start(span)) >= 0x10
    span = Bytes.span(Bytes.start(span) + 1, Bytes.size(span) - 1)
    const outcome = isNative ? castValue(span, changetype<Rule>(rule.native), out) : FAILED
    // The number 20240315 may still be a date, but a number must never be read by another decimal mark.
    if (outcome !== FAILED || (isNative && rule.kind <= Kind.Float)) return outcome
  }
  if (rule.kind === Kind.Verbatim) {
    Bytes.copy(out, Bytes.start(span), Bytes.size(span))
    return <i32>Bytes.size(span)
  }
  if (rule.trim) span = trimmed(span, rule.nulIsPadding)
  const isNumber = rule.width === 8 && (rule.kind === Kind.Decimal || rule.kind === Kind.Integer)
  if (
    isNumber &&
    !mayBeToken(Bytes.start(span), rule) &&
    castUsualNumber(Bytes.start(span), Bytes.size(span), rule, out)
  )
    return 8
  let length = decode(Bytes.start(span), Bytes.size(span), rule.codePage, out)
  if (hadNul && rule.trim) {
    span = trimmed(Bytes.span(out, length), 0)
    length = Bytes.size(span)
    memory.copy(out, Bytes.start(span), length)
  }
  const tidyLength = rule.tidy && mayBeUntidy(out, length) ? tidyText(out, length) : -1
  if (tidyLength >= 0) {
    length = tidyLength
    tidiedValues++
  }
  if (length === 0) return EMPTY
  if (rule.nullTokens) {
    const bare = rule.trim ? Bytes.span(out, length) : trimmed(Bytes.span(out, length), 0)
    if (mayBeToken(Bytes.start(bare), rule) && isListed(rule.nullTokens, Bytes.start(bare), Bytes.size(bare), false))
      return NULL_TOKEN
  }
  if (rule.dropsPointZero && length > 2 && load<u16>(out + length - 2) === POINT_ZERO) length -= 2
  if (rule.kind === Kind.Text) return <i32>(length < <usize>rule.padTo ? padded(out, length, rule.padTo) : length)
  if (rule.unit) length = bareNumber(out, length, rule.unit, rule.thousandsMark)
  const misfit = rule.partial && isDigits(out, length) ? NULL_TOKEN : FAILED
  return length > 0 && castTyped(out, length, rule, out) ? <i32>rule.width : misfit
}
