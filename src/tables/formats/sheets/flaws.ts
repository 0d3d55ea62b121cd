import { type MessageId, msg } from '../../../platform/index.js'
import type { Doubt } from '../table.js'
import { columnLetters, type Flaw, type FlawedCell } from './workbook.js'

const EXAMPLES = 3
const EXPLANATIONS = {
  error: 'sheet.error-cells',
  'no-result': 'sheet.no-result',
  'stale-result': 'sheet.stale-result',
  'long-integer': 'sheet.long-integer',
  'no-date': 'sheet.no-date',
} as const satisfies Record<Flaw, MessageId>

/** Counts the cells that the user must be told of, and remembers where the first are. */
export class FlawTally {
  readonly #found = new Map<Flaw, { count: number; examples: string[] }>()

  add({ flaw, text }: FlawedCell, line: number, column: number): void {
    const found = this.#found.get(flaw) ?? { count: 0, examples: [] }
    this.#found.set(flaw, found)
    if (found.count++ < EXAMPLES) found.examples.push(`${columnLetters(column)}${line} ${text}`.trim())
  }

  doubts(label: string): Doubt[] {
    return Array.from(this.#found, ([flaw, { count, examples }]) => {
      const places = count > EXAMPLES ? [...examples, '…'] : examples
      return { kind: 'doubtful-cells', ...msg(EXPLANATIONS[flaw], { file: label, count, places }) }
    })
  }
}
