// The values of one archived SIDRA reply, with its dimensions in a fixed order whatever the reply's own.
import { readFileSync } from 'node:fs'
import { isRecord } from '../platform/shape.js'
import type { RawFile } from '../raw/raw-file.js'
import { normalizeHeader } from '../schema/names.js'
import { parseJson } from '../sources/json-reply.js'
import { damaged } from './series-load.js'

/** The place, the variable, the period, and up to six classifications: each a code and a name. */
export const DIMENSIONS = [1, 2, 3, 4, 5, 6, 7, 8, 9] as const
export const CELL_COLUMNS = [
  'nc',
  'nn',
  'mc',
  'mn',
  ...DIMENSIONS.flatMap((at) => [`d${at}c`, `d${at}n`]),
  'v',
  'valor',
  'simbolo',
]

export type Cell = readonly (string | null)[]

const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i

/** The numbers of the reply's dimensions, in our order. */
function orderOf(header: Record<string, unknown>, classifications: readonly string[]): number[] | undefined {
  const present = DIMENSIONS.filter((at) => `D${at}C` in header)
  const labelOf = (at: number): string => normalizeHeader(String(header[`D${at}C`])).replace(/_codigo$/, '')
  const variable = present.find((at) => labelOf(at) === 'variavel')
  // The place is first in every address that sync asks for, and the period comes before the classifications.
  const [place, period, ...rest] = present.filter((at) => at !== variable)
  if (!variable || !place || !period) return undefined
  const named = classifications.map((name) => rest.find((at) => labelOf(at) === normalizeHeader(name)) ?? 0)
  return [place, variable, period, ...(new Set([0, ...named]).size === rest.length + 1 ? named : rest)]
}

export function cellsOf(file: RawFile, period: string, classifications: readonly string[]): Cell[] {
  const text = readFileSync(file.path, 'latin1').replace(/("V"\s*:\s*)([-\d][\d.eE+-]*)/g, '$1"$2"')
  const reply = parseJson(Buffer.from(text, 'latin1'))
  if (!Array.isArray(reply) || !reply.every(isRecord)) throw damaged(file, 'it is not a JSON list of values')
  const [header, ...rows] = reply
  if (!header) return []
  const order = header.V === 'Valor' ? orderOf(header, classifications) : undefined
  if (!order) throw damaged(file, 'its first row is not the header of a SIDRA reply')
  const keys = ['NC', 'NN', 'MC', 'MN', ...DIMENSIONS.flatMap((_, at) => [`D${order[at]}C`, `D${order[at]}N`]), 'V']
  const byCell = new Map<string, Cell>()
  for (const row of rows.filter(({ V }) => V !== 'Valor')) {
    const codes = order.map((at) => row[`D${at}C`] ?? undefined)
    if (codes.includes(undefined) || String(codes[2]) !== period)
      throw damaged(file, `a row lacks a code, or is not of the period ${period}`)
    const value = String(row.V ?? '').trim()
    const [number, symbol] = NUMBER.test(value) ? [value, null] : [value === '-' ? '0' : null, value || null]
    const cell = [...keys.map((key) => ((row[key] ?? null) === null ? null : String(row[key]))), number, symbol]
    const identity = [row.NC, ...codes].join(' ')
    if (String(byCell.get(identity) ?? cell) !== String(cell))
      throw damaged(file, `it has two values for ${identity.trim()}`)
    byCell.set(identity, cell)
  }
  return [...byCell.values()]
}
