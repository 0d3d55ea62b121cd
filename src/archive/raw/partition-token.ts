import { allOf, errorOf, type LagoaError, type Message, msg } from '../../platform/index.js'

type TokenPart = number | string | null

export interface PartitionToken {
  readonly year?: TokenPart
  readonly month?: TokenPart
  readonly day?: TokenPart
  /** `2` or `'S2'`. */
  readonly semester?: TokenPart
  /** `3` or `'T3'`. */
  readonly quarter?: TokenPart
  readonly uf?: string | null
  readonly region?: string | null
}

const PLACE = /^([a-z\d]+(?:[-_][a-z\d]+)*)$/i
/** In the order in which they are written: what each may be, and how its value is spelled. */
const TOKEN_PARTS: Readonly<Record<keyof PartitionToken, readonly [RegExp, (value: string) => string]>> = {
  year: [/^([1-9]\d{3})$/, String],
  month: [/^0?([1-9]|1[0-2])$/, (month) => month.padStart(2, '0')],
  day: [/^0?([1-9]|[12]\d|3[01])$/, (day) => day.padStart(2, '0')],
  semester: [/^[S0]?([12])$/i, (semester) => `S${semester}`],
  quarter: [/^[TQ0]?([1-4])$/i, (quarter) => `T${quarter}`],
  uf: [PLACE, (uf) => uf.toLowerCase()],
  region: [PLACE, (region) => region.toLowerCase()],
}
const TOKEN_KEYS = /^(year( month( day)?| semester| quarter)?)? ?(uf|region)?$/

const badToken = (problem: Message): LagoaError => errorOf('usage', 'raw.bad-token', { problem })

/**
 * The slice of a dataset that a raw name carries: `2024`, `2024-01-sp`, `2024-05-09`, `2024-S1`, `2024-T3`, `2024-sul`.
 * Nothing that is given is left out, since two files would then share a name.
 */
export function formatPartitionToken(token: PartitionToken): string {
  const given = new Map(Object.entries(token).filter(([, value]) => (value ?? '') !== ''))
  const unknown = [...given.keys()].find((key) => !Object.hasOwn(TOKEN_PARTS, key))
  if (unknown) throw badToken(msg('raw.token-key', { key: unknown }))
  const parts = Object.entries(TOKEN_PARTS).filter(([key]) => given.has(key))
  const keys = parts.map(([key]) => key)
  if (!TOKEN_KEYS.test(keys.join(' '))) throw badToken(msg('raw.token-keys', { keys: allOf(keys) }))
  const words = parts.map(([key, [form, spell]]) => {
    const value = form.exec(String(given.get(key)))?.[1]
    if (value === undefined) throw badToken(msg('raw.token-value', { key, value: String(given.get(key)) }))
    return spell(value)
  })
  const date = words.slice(0, 3).join('-')
  if (given.has('day') && !new Date(date).toJSON().startsWith(date)) throw badToken(msg('raw.token-day', { date }))
  return words.join('-')
}
