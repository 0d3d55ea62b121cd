import type { Cast } from '../schema/column-mapper.js'
import type { Warning } from './report.js'

/** What a reading of a whole table found beforehand. It follows from the table, so it has no say in freshness. */
export interface TableHints {
  readonly spellings: Readonly<Record<string, Pick<Cast, 'formats' | 'decimalMark' | 'unit' | 'nullTokens'>>>
  readonly constants: Readonly<Record<string, string | boolean | null>>
  readonly warnings: readonly Warning[]
}
