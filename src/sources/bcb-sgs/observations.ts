import { readFileSync } from 'node:fs'
import type { RawFile } from '../../archive/index.js'
import { msg } from '../../platform/index.js'
import { damagedReply, parseJson } from '../json-reply.js'

// The archived files of a series, and the values in one.

export const SERIES_VALUES = /^series_0*(\d+)(@\w+)?\.json$/
export const BASIC_PAGE = /^0*(\d+)_basic(@\w+)?\.html$/
const NUMBER = /^[+-]?(\d+(?:\.\d*)?|\.\d+)(e[+-]?\d+)?$/i

type Observation = readonly [date: string, end: string | null, value: string | null]

export function observationsOf(file: RawFile): Observation[] {
  // A bare number must not pass through a float.
  const text = readFileSync(file.path, 'latin1').replace(/("valor"\s*:\s*)([-\d][\d.eE+-]*)/g, '$1"$2"')
  const rows = parseJson(Buffer.from(text, 'latin1'))
  if (!Array.isArray(rows) || rows.length === 0) throw damagedReply(file, msg('series.not-a-list'))
  const day = (given: unknown): string => {
    const iso = /^(\d\d)\/(\d\d)\/(\d{4})$/.exec(String(given))?.slice(1).reverse().join('-')
    if (iso && new Date(iso).toJSON()?.startsWith(iso)) return iso
    throw damagedReply(file, msg('series.not-a-date', { value: String(JSON.stringify(given)) }))
  }
  const byPeriod = new Map<string, Observation>()
  for (const row of rows) {
    const [date, end, value] = [
      day(row?.data),
      row.dataFim ? day(row.dataFim) : null,
      String(row.valor ?? '').trim() || null,
    ]
    if (value !== null && !NUMBER.test(value))
      throw damagedReply(file, msg('series.not-a-number', { date: row.data, value: JSON.stringify(value) }))
    const other = byPeriod.get(`${date} ${end}`)
    if (other && other[2] !== value) throw damagedReply(file, msg('series.two-values', { key: row.data }))
    byPeriod.set(`${date} ${end}`, [date, end, value])
  }
  return [...byPeriod.values()]
}
