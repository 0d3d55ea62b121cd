// Says why a value failed its cast.
import { type Message, msg, remembered } from '../../platform/index.js'
import type { ValueRule } from '../columnar/kernel-rule.js'
import { decimalParts, integerParts } from '../columnar/types.js'

const NUMBER = {
  ',': /^[-+]?(\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?(?:e(-\d+))?$/i,
  '.': /^[-+]?(\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?(?:e(-\d+))?$/i,
}
const MAY_BE_THOUSANDS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/

// Once for a column, however many of its values fail.
const misspelling = remembered(({ type, format, decimalMark, exact }: ValueRule): Message => {
  if (exact) return msg('reject.inexact-double')
  if (format) return msg('reject.invalid-as', { type, format })
  if (decimalMark && decimalMark !== 'either') return msg('reject.invalid-with-mark', { type, mark: decimalMark })
  return msg('reject.invalid', { type })
})

/** For a number that is well written, and that an exact type has no room for. */
function misfit(rule: ValueRule, text: string, isNumberCell: boolean): Message | undefined {
  const { type, decimalMark, thousands, unit, rounded, rounding } = rule
  const decimal = decimalParts(type)
  if (!decimal && !integerParts(type)) return undefined
  const bare = unit === undefined ? text.trim() : text.replace(unit, '').replace(/[\s()]|-$|[−–]/g, '')
  const hasComma = decimalMark === ',' || (decimalMark === 'either' && bare.includes(','))
  const mark = hasComma && !isNumberCell ? ',' : '.'
  const [, whole = '', fraction = '', power] = NUMBER[mark].exec(bare) ?? []
  if (whole + fraction === '' || (!thousands && /\D/.test(whole)) || (power && unit === undefined)) return undefined
  const isRounded = decimal && (rounded || (isNumberCell && rounding === 'cells'))
  const places = fraction.replace(/(?<!0)0+$/, '').length - Number(power ?? 0)
  if (isRounded || places <= (decimal?.scale ?? 0)) return power ? undefined : msg('reject.out-of-range', { type })
  return MAY_BE_THOUSANDS.test(bare) && !isNumberCell && rounding
    ? msg('reject.more-decimals-by-mark', { type, mark })
    : msg('reject.more-decimals', { type })
}

export function failureReason(
  { name, rule }: { readonly name?: string; readonly rule: ValueRule },
  text: string,
  isNumberCell = false,
): Message {
  if (rule.type !== 'nothing') return misfit(rule, text, isNumberCell) ?? misspelling(rule)
  const partition = rule.nullTokens?.at(-1) ?? 'null'
  return /^column\d+$/.test(name ?? '') ? msg('reject.unnamed-column') : msg('reject.other-partition', { partition })
}
