// The values of one archived SIDRA reply, with its dimensions in a fixed order whatever the reply's own.

import { readFileSync } from 'node:fs'
import type { RawFile } from '../../archive/index.js'
import { errorOf, isRecord, type Message, msg } from '../../platform/index.js'
import { parseJson } from '../../sources/index.js'
import { damaged } from './series-load.js'
import { DIMENSIONS, type KnownAxes, orderOf } from './sidra-order.js'

/** The place, the variable, the period, and up to six classifications: each a code and a name. */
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

export function cellsOf(file: RawFile, period: string, known: KnownAxes, warnings: Message[]): Cell[] {
  const text = readFileSync(file.path, 'latin1').replace(/("V"\s*:\s*)([-\d][\d.eE+-]*)/g, '$1"$2"')
  const reply = parseJson(Buffer.from(text, 'latin1'))
  if (!Array.isArray(reply) || !reply.every(isRecord)) throw damaged(file, msg('series.not-a-list'))
  const [header, rows] = [reply.find(({ V }) => V === 'Valor'), reply.filter(({ V }) => V !== 'Valor')]
  if (rows.length === 0) return []
  const { dimensions: order, isGuess } = orderOf(header, rows, period, known) ?? {}
  if (!order) throw errorOf('ambiguous-source', 'series.unknown-variable', { path: file.path })
  if (isGuess) warnings.push(msg('series.guessed-variable', { file: file.name, dimension: `D${order[1]}` }))
  const keys = ['NC', 'NN', 'MC', 'MN', ...DIMENSIONS.flatMap((_, at) => [`D${order[at]}C`, `D${order[at]}N`]), 'V']
  const byCell = new Map<string, Cell>()
  for (const row of rows) {
    const codes = order.map((at) => row[`D${at}C`] ?? undefined)
    if (codes.includes(undefined) || String(codes[2]) !== period)
      throw damaged(file, msg('series.stray-row', { period }))
    const value = String(row.V ?? '').trim()
    const [number, symbol] = NUMBER.test(value) ? [value, null] : [value === '-' ? '0' : null, value || null]
    const cell = [...keys.map((key) => ((row[key] ?? null) === null ? null : String(row[key]))), number, symbol]
    const identity = [row.NC, ...codes].join(' ')
    if (String(byCell.get(identity) ?? cell) !== String(cell))
      throw damaged(file, msg('series.two-values', { key: identity.trim() }))
    byCell.set(identity, cell)
  }
  return [...byCell.values()]
}
