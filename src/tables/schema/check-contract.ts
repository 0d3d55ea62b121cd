// A rule that cannot mean what its author wanted is refused before any value is cast by it.

import { LagoaError } from '../../platform/errors.js'
import { FORMAT_PART } from '../columnar/kernel-rule.js'
import { parseColumnType } from '../columnar/types.js'
import type { CastRule, Contract } from './contract.js'

const MAX_PAD = 255
const TYPES_HINT =
  'Use text, binary, boolean, int8 to int64, uint8 to uint64, float, double, decimal(p,s), date, time, timestamp or timestamptz.'
const FORMAT_HINT = 'The parts are YYYY or YY, MM or MMM, DD, HH, mm and ss, as in DD/MM/YYYY HH:mm:ss.'

/** A format names each part once and skips none, from the year (or, for a time, the hour) down. */
function isSoundFormat(format: string, type: string): boolean {
  const order = (type === 'time' ? 'Hms' : 'YMDHms').split('')
  const parts = (format.replace(/ss ?XXX$/, 'ss').match(FORMAT_PART) ?? []).map((part) => part.charAt(0))
  const isWhole = parts.length <= order.length && order.slice(0, parts.length).every((part) => parts.includes(part))
  return parts.length > 0 && isWhole && !/\p{Cc}/u.test(format)
}

const isList = (list: unknown): boolean =>
  list === undefined || (Array.isArray(list) && list.every((each) => typeof each === 'string'))

function faultOfSpelling(rule: Pick<CastRule, 'decimalMark' | 'nullTokens'>): string | undefined {
  if (![undefined, ',', '.'].includes(rule.decimalMark)) return 'a decimalMark that is neither "," nor "."'
  return isList(rule.nullTokens) ? undefined : 'nullTokens that are not a list of strings'
}

function faultOf(rule: CastRule): { fault: string | undefined; hint?: string } {
  const { type, padTo = 1, trueTokens, falseTokens } = rule
  if (!parseColumnType(type)) return { fault: `the unknown type ${JSON.stringify(type)}`, hint: TYPES_HINT }
  const formats = [rule.format ?? []].flat()
  const unsound = formats.find((format) => !isSoundFormat(format, type))
  if (unsound !== undefined || (rule.format !== undefined && formats.length === 0)) {
    return { fault: `the format ${JSON.stringify(unsound ?? '')}, which is not that of a ${type}`, hint: FORMAT_HINT }
  }
  if (!Number.isInteger(padTo) || padTo < 1 || padTo > MAX_PAD) return { fault: `a padTo outside 1 to ${MAX_PAD}` }
  if (!isList(trueTokens) || !isList(falseTokens)) return { fault: 'tokens that are not a list of strings' }
  const both = trueTokens?.find((token) => falseTokens?.some((other) => other.toLowerCase() === token.toLowerCase()))
  if (both !== undefined) return { fault: `${JSON.stringify(both)} as both true and false` }
  if (rule.decimalMark !== 'either') return { fault: faultOfSpelling(rule) }
  const isUnambiguous = type.startsWith('decimal') && !rule.thousands
  return {
    fault: isUnambiguous
      ? faultOfSpelling({ nullTokens: rule.nullTokens })
      : 'the decimalMark "either", which only a decimal without thousands can take',
  }
}

export function checkContract(contract: Contract): void {
  const refuse = (where: string, { fault, hint }: ReturnType<typeof faultOf>): void => {
    if (fault) throw new LagoaError(`The contract ${contract.id} has${where} ${fault}`, { code: 'usage', hint })
  }
  refuse('', { fault: faultOfSpelling(contract) })
  const names = new Set<string>()
  for (const field of contract.fields) {
    if (!field.name) refuse('', { fault: 'a field without a name' })
    if (names.has(field.name.toLowerCase())) refuse('', { fault: `two fields named ${field.name}` })
    names.add(field.name.toLowerCase())
    refuse(`, for ${field.name},`, faultOf(field))
  }
  for (const pattern of contract.patterns ?? []) refuse(`, for ${pattern.match},`, faultOf(pattern))
}
