// A float's last digits are noise, of a size that only its history could tell, so an exact type takes it rounded.
import type { ValueRule } from '../columnar/kernel-rule.js'
import { type ColumnType, decimalParts, MAX_PRECISION } from '../columnar/types.js'

const FINITE = /^(-?)(\d+)(?:\.(\d+))?(?:e([-+]?\d+))?$/
/** How far from a whole number noise may be: a millionth, or the last two bits. */
const NOISE = { least: 1e-6, float: 2 ** -22, double: 2 ** -50 }

/**
 * Rounds a float's shortest spelling, in which 2.675 is the half that it looks like. DuckDB's cast would make 0.01 of
 * 5e-17. What cannot be rounded keeps its spelling, and fails the cast that follows.
 */
export function floatRounder(from: ColumnType, { type, nullTokens = [] }: ValueRule): (text: string) => string {
  const decimal = decimalParts(type)
  const scale = decimal?.scale ?? 0
  const share = from === 'float' ? NOISE.float : NOISE.double
  const isWhole = (value: number): boolean =>
    Math.abs(value - Math.round(value)) <= Math.max(NOISE.least, Math.abs(value) * share)
  return (text) => {
    const [, sign, whole, fraction = '', exponent] = FINITE.exec(text) ?? []
    if (!whole || (!exponent && fraction.length <= scale) || nullTokens.includes(text)) return text
    const shift = Number(exponent ?? 0) - fraction.length + scale
    if (shift > MAX_PRECISION || !(decimal || isWhole(Number(text)))) return text
    const [given, step] = [BigInt(whole + fraction), 10n ** BigInt(Math.abs(shift))]
    const digits = String(shift < 0 ? (given + step / 2n) / step : given * step).padStart(scale + 1, '0')
    // The last zeros keep a rounded value from reading as a null token, such as `0` or `-999.00`.
    return `${sign}${digits.slice(0, digits.length - scale)}.${digits.slice(digits.length - scale)}00`
  }
}
