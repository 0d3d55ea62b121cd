// Dates and times from text, by a format that the host has compiled: bytes under 0x20 are parts, the rest literals.
import { Kind, Rule } from './rule'

// Kept equal to `FORMAT_PARTS` in src/tables/columnar/kernel-rule.ts.
enum Part {
  Year = 1,
  ShortYear = 2,
  Month = 3,
  Day = 4,
  Hour = 5,
  Minute = 6,
  Second = 7,
  Zone = 8,
  MonthName = 9,
  Serial = 10,
}

const FIRST_LITERAL: u8 = 0x20
const MICROS_PER_DAY: i64 = 86_400_000_000
const parts = memory.data(8 * 4, 4)

function part(which: Part): i32 {
  return load<i32>(parts + (which << 2))
}

function isDigit(at: usize, end: usize): bool {
  return at < end && <u32>load<u8>(at) - 0x30 < 10
}

export function daysInMonth(year: i32, month: i32): i32 {
  if (month !== 2) return 30 + ((month + (month >> 3)) & 1)
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28
}

function daysSinceEpoch(year: i32, month: i32, day: i32): i32 {
  // Years that start in March end with the leap day.
  const marchYear = month > 2 ? year : year - 1
  const dayOfYear = (153 * ((month + 9) % 12) + 2) / 5 + day - 1
  return marchYear * 365 + marchYear / 4 - marchYear / 100 + marchYear / 400 + dayOfYear - 719_468
}

let micros: i64 = 0

/** Returns where the fraction ends, or 0 if it is finer than microseconds. */
function scanFraction(at: usize, end: usize): usize {
  if (at >= end || (load<u8>(at) !== 0x2e && load<u8>(at) !== 0x2c) || !isDigit(at + 1, end)) return at
  let unit = 100_000
  for (at++; isDigit(at, end); at++, unit /= 10) {
    const digit = <i32>load<u8>(at) - 0x30
    if (unit === 0 && digit !== 0) return 0
    micros += digit * unit
  }
  return at
}

/** Reads `Z`, `UTC`, `-03`, `-0300` or `-03:00`, which must end the value. */
function scanZone(at: usize, end: usize): bool {
  if (at >= end) return false
  if (end - at === 3 + <usize>(load<u8>(at) === 0x20) && load<u32>(end - 4) >> 8 === 0x435455) return true
  const sign = load<u8>(at++)
  if (sign === 0x5a) return at === end
  let digits = 0
  let value = 0
  for (; at < end; at++) {
    if (digits === 2 && load<u8>(at) === 0x3a && at + 3 === end) continue
    if (!isDigit(at, end) || ++digits > 4) return false
    value = value * 10 + load<u8>(at) - 0x30
  }
  if (digits === 2) value *= 100
  micros += <i64>((value / 100) * 60 + (value % 100)) * (sign === 0x2d ? 60_000_000 : -60_000_000)
  return (sign === 0x2b || sign === 0x2d) && (digits === 2 || digits === 4) && value <= 1800 && value % 100 < 60
}

/** In English, then in Portuguese. No name means two months. */
const MONTH_NAMES = 'janfebmaraprmayjunjulaugsepoctnovdecjanfevmarabrmaijunjulagosetoutnovdez'

/** The month that these three letters name, in any case, or 0. */
function monthNamed(at: usize): i32 {
  for (let name = 0; name < 24; name++) {
    let same = 0
    while (same < 3 && (<i32>load<u8>(at + same) | 0x20) === MONTH_NAMES.charCodeAt(name * 3 + same)) same++
    if (same === 3) return (name % 12) + 1
  }
  return 0
}

function mayStopAt(step: usize, rule: Rule): bool {
  const next = load<u8>(step, 1)
  return (
    step > rule.format &&
    load<u8>(step) >= FIRST_LITERAL &&
    (next === Part.Second || (next === Part.Hour && rule.kind !== Kind.Time))
  )
}

function scanParts(at: usize, end: usize, rule: Rule): bool {
  memory.fill(parts, 0, 32)
  store<i32>(parts + (Part.Year << 2), 1970)
  store<i32>(parts + (Part.Month << 2), 1)
  store<i32>(parts + (Part.Day << 2), 1)
  micros = 0
  for (let step = rule.format; load<u8>(step); step++) {
    const expected = load<u8>(step)
    // A timestamp may stop after its date or its minutes, as spreadsheets write it.
    if (at === end && mayStopAt(step, rule)) return true
    if (expected === Part.Zone) return scanZone(at, end)
    // The seconds may be missing before a zone too.
    if (load<u16>(step) === 0x073a && load<u8>(at) !== 0x3a) {
      step++
      continue
    }
    if (expected >= FIRST_LITERAL) {
      // ISO 8601 has a T where SQL has a space.
      const found = at < end ? load<u8>(at++) : 0
      if (found !== expected && !(expected === 0x20 && found === 0x54)) return false
      continue
    }
    if (expected === Part.MonthName) {
      if (end - at < 3) return false
      store<i32>(parts + (Part.Month << 2), monthNamed(at))
      // The rest of a name that is written out, or the point of its abbreviation.
      for (at += 3; at < end && load<u8>(at) >= 0x41; ) at++
      if (at < end && load<u8>(at) === 0x2e && load<u8>(step, 1) !== 0x2e) at++
      continue
    }
    const which = <Part>expected
    const length = which === Part.Year ? 4 : 2
    const next = load<u8>(step, 1)
    const standsAlone =
      (next === 0 || next >= FIRST_LITERAL) && (step === rule.format || load<u8>(step - 1) >= FIRST_LITERAL)
    const shortest = standsAlone && which >= Part.Month && which <= Part.Hour ? 1 : length
    let value = 0
    let count = 0
    for (; count < length && isDigit(at, end); count++) value = value * 10 + load<u8>(at++) - 0x30
    if (count < shortest) return false
    if (which === Part.ShortYear) store<i32>(parts + (Part.Year << 2), value + (<u32>value >= rule.scale ? 1900 : 2000))
    else store<i32>(parts + (which << 2), value)
    if (which === Part.Second) at = scanFraction(at, end)
    if (at === 0) return false
  }
  return at === end
}

/** Where the `AM` or `p.m.` that ends a value starts, or 0. */
function meridiemAt(start: usize, end: usize): usize {
  let at = end - 1 - <usize>(load<u8>(end - 1) === 0x2e)
  if (at < start + 4 || (load<u8>(at--) | 0x20) !== 0x6d) return 0
  if (load<u8>(at) === 0x2e) at--
  return (load<u8>(at) | 0x20) === 0x61 || (load<u8>(at) | 0x20) === 0x70 ? at : 0
}

/** A spreadsheet's day number. Five digits cover 1927 to 2173, and are no year or month. */
function castSerial(start: usize, end: usize, out: usize): bool {
  let days = 0
  for (let at = start; at < end; at++) {
    if (!isDigit(at, end)) return false
    days = days * 10 + load<u8>(at) - 0x30
  }
  store<i32>(out, days + daysSinceEpoch(1899, 12, 30))
  return end - start === 5 && days >= 10_000
}

export function castDate(start: usize, end: usize, rule: Rule, out: usize): bool {
  if (load<u8>(rule.format) === Part.Serial) return rule.kind === Kind.Date && castSerial(start, end, out)
  // Web pages pad with no-break spaces.
  while (end - start > 2 && load<u16>(end - 2) === 0xa0c2) end -= 2
  while (end - start > 2 && load<u16>(start) === 0xa0c2) start += 2
  const meridiem = meridiemAt(start, end)
  if (meridiem) end = meridiem
  // Browsers put a narrow space there.
  while (meridiem && end > start && (load<u8>(end - 1) === 0x20 || load<u8>(end - 1) >= 0x80)) end--
  if (!scanParts(start, end, rule)) return false
  if (meridiem) {
    if (part(Part.Hour) < 1 || part(Part.Hour) > 12) return false
    store<i32>(parts + (Part.Hour << 2), (part(Part.Hour) % 12) + ((load<u8>(meridiem) | 0x20) === 0x70 ? 12 : 0))
  }
  const year = part(Part.Year)
  const month = part(Part.Month)
  const day = part(Part.Day)
  if (year < 1 || month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return false
  if (part(Part.Hour) > 23 || part(Part.Minute) > 59 || part(Part.Second) > 59) return false
  const days = daysSinceEpoch(year, month, day)
  const time = <i64>(part(Part.Hour) * 3600 + part(Part.Minute) * 60 + part(Part.Second)) * 1_000_000 + micros
  if (rule.kind === Kind.Date) store<i32>(out, days)
  else store<i64>(out, rule.kind === Kind.Time ? time : <i64>days * MICROS_PER_DAY + time)
  return rule.kind !== Kind.Date || time === 0
}
