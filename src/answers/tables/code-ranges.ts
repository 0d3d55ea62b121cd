// `cid=C50,X60-X84`: a code stands for all that start with it.
import { errorOf } from '../../platform/index.js'
import { inRanges } from '../../sources/index.js'
import { quoteLiteral } from '../../tables/index.js'
import { allRows } from '../query/query.js'
import { type Subject, type SubjectColumn, sqlName } from './subject.js'

/** Their first level has two digits. */
const PAIRED = /^(ncm|sh\d|cnae)/

function withLostZero(code: string, { name, form }: SubjectColumn): string {
  const isShort = PAIRED.test(name) && [1, name.startsWith('cnae') ? 6 : 3].includes(code.length)
  // One digit short is no level of a code.
  const isNearlyWhole = code.length > 4 && form?.pattern.test(`0${code}`)
  return /^\d+$/.test(code) && (isShort || isNearlyWhole) ? `0${code}` : code
}

const mended = (typed: string, column: SubjectColumn): string =>
  typed
    .toUpperCase()
    // `C50.9`, `47.11-3/02` and `5211-10` are written without their marks.
    .replace(/[.\s]/g, '')
    .replace('–', '-')
    .replace(/^(\d{4})-(\d)(?:[-/]?(\d\d))?$|^(\d{4})-(\d\d)$/, '$1$2$3$4$5')
    // A category of ICD-10 that has no subdivisions is stored without the X that fills it out.
    .replace(/([A-Z]\d\d)X/g, '$1')
    // And `I10` sorts before `I100`.
    .replace(/^([A-Z]\d\d)0(?=-(?!\1[0-8]))/, '$1')
    .replace(/[^-]+/g, (code) => withLostZero(code, column))

function isRange(text: string, { name }: SubjectColumn): boolean {
  const [low = '', high = low] = text.split('-')
  // ICD-9's `1-139` would start at 100.
  const isUneven = /^(cid|causa)/.test(name) && /^\d\d?-\d{3}/.test(text)
  return /^[A-Z]?\d*X?(-[A-Z]?\d*X?)?$/.test(text) && /\d|^.(-.)?$/.test(text) && low <= `${high}~` && !isUneven
}

/** `C61.0` would find none of the rows of `C61`, nor a municipality's seven digits those that have six. */
async function refuseUndivided(name: string, ranges: readonly string[], subject: Subject): Promise<void> {
  const codes = ranges.flatMap((range) => /^[A-Z]\d{3}|^\d{7}\b/.exec(range) ?? [])
  const [first] = codes
  if (!first) return
  const [column, width] = [sqlName(name), first.length - 1]
  const wider = codes.map((code) => quoteLiteral(code.slice(0, -1)))
  const sql = `SELECT left(${column}, ${width}) AS _wider FROM ${subject.sql} WHERE _wider IN (${wider})
    GROUP BY ALL HAVING max(length(rtrim(${column}, 'X'))) = ${width} ORDER BY ALL`
  const [category] = (await allRows(sql, { ...subject, isExact: true })).map(String)
  const value = codes.find((code) => category && code.startsWith(category))
  if (category && value) throw errorOf('usage', 'tab.undivided', { name, value, category })
}

export async function byPrefixes(
  column: SubjectColumn,
  typed: readonly string[],
  subject: Subject,
): Promise<{ values: string[]; sql: string; accepts(value: string | number): boolean }> {
  const [{ name }, values] = [column, typed.map((each) => mended(each, column))]
  const odd = values.find((each) => !isRange(each, column))
  if (odd) throw errorOf('usage', 'tab.not-a-code', { name, value: odd })
  if (column.isList) {
    const found = `list_filter(string_split(${sqlName(name)}, ','), lambda code: ${inRanges('code', values.join(' '))})`
    return { values, accepts: () => true, sql: `len(${found}) > 0` }
  }
  await refuseUndivided(name, values, subject)
  const accepts = (value: string | number): boolean =>
    values.some((each) => {
      const [low = '', high = low] = each.split('-')
      return `${value}~` >= low && String(value) <= `${high}~`
    })
  return { values, accepts, sql: inRanges(sqlName(name), values.join(' ')) }
}
