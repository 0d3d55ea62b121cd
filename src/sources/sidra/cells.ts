// The values of one archived SIDRA reply, with its dimensions in a fixed order whatever the reply's own.

import { readFileSync } from 'node:fs'
import type { RawFile } from '../../archive/index.js'
import { errorOf, isRecord, type Message, msg } from '../../platform/index.js'
import { damagedReply, parseJson } from '../json-reply.js'
import { DIMENSIONS, type KnownAxes, orderOf } from './order.js'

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

export type SidraCell = readonly (string | null)[]

const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i

export interface Cells {
  readonly cells: readonly SidraCell[]
  /** The name of each classification, where the reply or the metadata gives it. Null for one that the reply lacks. */
  readonly classifications: readonly (string | undefined | null)[]
}

export function cellsOf(file: RawFile, period: string, known: KnownAxes, warnings: Message[]): Cells {
  const text = readFileSync(file.path, 'latin1').replace(/("V"\s*:\s*)([-\d][\d.eE+-]*)/g, '$1"$2"')
  const reply = parseJson(Buffer.from(text, 'latin1'))
  if (!Array.isArray(reply) || !reply.every(isRecord)) throw damagedReply(file, msg('series.not-a-list'))
  const [header, rows] = [reply.find(({ V }) => V === 'Valor'), reply.filter(({ V }) => V !== 'Valor')]
  if (rows.length === 0) return { cells: [], classifications: [] }
  const { dimensions: order, isGuess } = orderOf(header, rows, period, known) ?? {}
  if (!order) throw errorOf('ambiguous-source', 'series.unknown-variable', { path: file.path })
  if (isGuess) warnings.push(msg('series.guessed-variable', { file: file.name, dimension: `D${order[1]}` }))
  const keys = ['NC', 'NN', 'MC', 'MN', ...DIMENSIONS.flatMap((_, at) => [`D${order[at]}C`, `D${order[at]}N`]), 'V']
  const byCell = new Map<string, SidraCell>()
  for (const row of rows) {
    const codes = order.map((at) => row[`D${at}C`] ?? undefined)
    if (codes.includes(undefined) || String(codes[2]) !== period)
      throw damagedReply(file, msg('series.stray-row', { period }))
    const value = String(row.V ?? '').trim()
    const [number, symbol] = NUMBER.test(value) ? [value, null] : [value === '-' ? '0' : null, value || null]
    const cell = [...keys.map((key) => ((row[key] ?? null) === null ? null : String(row[key]))), number, symbol]
    const identity = [row.NC, ...codes].join(' ')
    if (String(byCell.get(identity) ?? cell) !== String(cell))
      throw damagedReply(file, msg('series.two-values', { key: identity.trim() }))
    byCell.set(identity, cell)
  }
  const nameOf = (at: number): string | undefined =>
    header
      ? String(header[`D${at}N`])
      : known.classifications.find(({ categories }) => rows.every((row) => categories.has(String(row[`D${at}C`]))))
          ?.name
  return { cells: [...byCell.values()], classifications: order.slice(3).map((at) => (at ? nameOf(at) : null)) }
}
