import { allocateZeroed } from './arena'

// Kept equal to `KINDS` in src/tables/columnar/kernel-rule.ts.
export enum Kind {
  Text = 0,
  Verbatim = 1,
  Integer = 2,
  Decimal = 3,
  Float = 4,
  Date = 5,
  Time = 6,
  Timestamp = 7,
  Boolean = 8,
  Nothing = 9,
}

export enum Order {
  Bytes = 0,
  Signed = 1,
  Unsigned = 2,
  Float = 3,
}

// Kept equal to `ROUNDINGS` there.
export enum Rounding {
  None = 0,
  Noise = 1,
  Doubles = 2,
}

/** How one column's raw values become Parquet values. The host fills it: 32 bits a field, in this order. */
@unmanaged
export class Rule {
  kind: Kind
  /** Bytes of a stored value, or 0 for text and binary. */
  width: u32
  order: Order
  /** Values come from `appendValues`, with a byte before them. */
  marked: u32
  trim: u32
  tidy: u32
  dropsPointZero: u32
  nulIsPadding: u32
  padTo: u32
  decimalMark: u32
  /** Accepted in its place. The same mark, unless a decimal takes either. */
  otherDecimalMark: u32
  /** 0 for none. */
  thousandsMark: u32
  /** Digits for a decimal, bits for an integer; for a float, the most digits that it may have, or 0. */
  precision: u32
  /** For a date, the first two-digit year that is 19xx. */
  scale: u32
  /**
   * For bytes from 0x80, 32 bits each: three bytes for their UTF-8, two bits for its length, and the count of bytes with
   * which they would be a UTF-8 character already. 0 when all the input is UTF-8.
   */
  codePage: usize
  /** Ends with a zero byte. */
  format: usize
  /** Each list is a run of tokens, a length byte and then UTF-8, that ends with a zero length. 0 for none. */
  nullTokens: usize
  trueTokens: usize
  falseTokens: usize
  /** A bit for each byte, set if a null token starts with it. */
  tokenStarts: usize
  /** A list of at most one token, which a number may have at either end. 0 for numbers that are always bare. */
  unit: usize
  /** A value of only digits and spaces that is no whole date is a null token. */
  partial: u32
  /** Which decimals an integer or a decimal may lose. */
  rounding: Rounding
  /** The rule for cells whose mark says that the file stated their kind, or 0. */
  native: usize
  /** Values that this other rule can cast are left empty. 0 for none. */
  unless: usize
}

export function createRule(): Rule {
  return changetype<Rule>(allocateZeroed(offsetof<Rule>()))
}
