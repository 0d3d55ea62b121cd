import * as v from 'valibot'
import { mapping, numeric, TEXT } from '../../../platform/index.js'

export interface FixedField {
  readonly name: string
  /** From 1. */
  readonly start: number
  readonly width: number
  /** Makes it a number, whose last digits are this many decimals unless it has a mark of its own. */
  readonly decimals?: number
  /** Keeps it text, even where it has only digits. */
  readonly text?: boolean
}

export const MAX_DECIMALS = 38
const MAX_END = 1 << 20

export const FIXED_FIELD = mapping({
  name: TEXT,
  start: numeric('integer', 1, MAX_END),
  width: numeric('integer', 1, MAX_END),
  decimals: v.optional(numeric('integer', 0, MAX_DECIMALS)),
  text: v.optional(v.boolean()),
})

/** Lines of text and where their fields are. */
export interface FixedLines {
  readonly fields: readonly FixedField[]
  readonly newline: number
  /** A line with text past this position is rejected. */
  readonly longest: number
  /** The length that the first lines agree on. A line of UTF-8 with that many bytes was padded by bytes. */
  readonly usual: number | undefined
}

export const endOf = (fields: readonly FixedField[]): number =>
  fields.reduce((end, { start, width }) => Math.max(end, start + width - 1), 0)
