// The names of files of values: `<table>_<period>-<level>[-<selection>][-<k>of<n>-<split>][-flat]`.
import { createHash } from 'node:crypto'
import type { Axis, Block } from './split.js'

export interface ValuesName {
  readonly table: string
  readonly period: string
  readonly level: string
  /** Empty for every variable and category. */
  readonly selection: string
  readonly part: number
  readonly parts: number
  /** Equal for the parts of one split. Empty where there is a single part. */
  readonly split: string
  /** From the aggregates API, which may round. */
  readonly isFlat: boolean
}

const LONGEST_SELECTION = 80
const NAME = /^(\d+)_(\d+)-(n\d+)((?:-(?:v|c\d+_)\d+(?:_\d+)*)*|-s[\da-f]{12})(?:-(\d+)of(\d+)-([\da-f]{8}))?(-flat)?$/

const digestOf = (text: string, length: number): string =>
  createHash('sha256').update(text).digest('hex').slice(0, length)

/** `v63_69-c315_7169`, or a digest of that where it is long. */
export function selectionTag(axes: readonly Axis[]): string {
  const tag = axes
    .filter(({ isWhole }) => !isWhole)
    .map(({ name, ids }) => `${name}${name === 'v' ? '' : '_'}${ids.join('_')}`)
    .join('-')
  return tag.length > LONGEST_SELECTION ? `s${digestOf(tag, 12)}` : tag
}

/** It changes with what any part asks for, so parts of two splits never pass for one set. */
export function splitTag(blocks: readonly Block[]): string {
  const asked = blocks.map((block) => block.map(({ name, ids, isWhole }) => `${name}/${isWhole ? 'all' : ids}`))
  return blocks.length > 1 ? digestOf(asked.map((axes) => axes.join('/')).join('\n'), 8) : ''
}

export function formatName({ table, period, level, selection, part, parts, split, isFlat }: ValuesName): string {
  const share = parts > 1 && `${String(part).padStart(String(parts).length, '0')}of${parts}-${split}`
  return [`${table}_${period}`, level, selection, share, isFlat && 'flat'].filter(Boolean).join('-')
}

export function parseName(key: string): ValuesName | undefined {
  const [, table, period, level, selection = '', part = 1, parts = 1, split = '', flat] = NAME.exec(key) ?? []
  if (!table || !period || !level || Number(part) < 1 || Number(part) > Number(parts)) return undefined
  const share = { part: Number(part), parts: Number(parts), split }
  return { table, period, level, selection: selection.slice(1), ...share, isFlat: Boolean(flat) }
}
