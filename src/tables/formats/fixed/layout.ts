import { type Message, msg } from '../../../platform/index.js'

export interface FixedField {
  readonly name: string
  /** From 1. */
  readonly start: number
  readonly width: number
  /** Makes it a number, whose last digits are this many decimals unless it has a mark of its own. */
  readonly decimals?: number
}

export const MAX_DECIMALS = 38
const MAX_END = 1 << 20

const isWhole = (value: unknown, least: number, most: number): boolean =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= most

export const fieldRule = (): Message => msg('fixed.field-rule', { most: MAX_DECIMALS })

export function isFixedField(value: unknown): value is FixedField {
  const { name, start, width, decimals = 0, ...others } = (value ?? {}) as Record<string, unknown>
  const isPlaced = isWhole(start, 1, MAX_END) && isWhole(width, 1, MAX_END)
  return (
    typeof name === 'string' &&
    name !== '' &&
    isPlaced &&
    isWhole(decimals, 0, MAX_DECIMALS) &&
    Object.keys(others).length === 0
  )
}

/** Lines of text and where their fields are. */
export interface FixedLines {
  readonly fields: readonly FixedField[]
  readonly newline: number
  /** A line with text past this position is rejected. */
  readonly longest: number
}

export const endOf = (fields: readonly FixedField[]): number =>
  fields.reduce((end, { start, width }) => Math.max(end, start + width - 1), 0)
