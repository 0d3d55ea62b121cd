import { errorOf, type MessageId, msg } from '../../../platform/index.js'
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

  #factsOf(flaw: Flaw, file: string): { file: string; count: number; places: string[] } {
    const { count = 0, examples = [] } = this.#found.get(flaw) ?? {}
    return { file, count, places: count > EXAMPLES ? [...examples, '…'] : examples }
  }

  /** As null or 0, formulas that nothing has computed would be missing from every sum. */
  refuse(flaws: readonly Flaw[], label: string): void {
    const flaw = flaws.find((each) => this.#found.has(each))
    if (flaw) throw errorOf('ambiguous-source', 'sheet.not-computed', this.#factsOf(flaw, label))
  }

  doubts(label: string): Doubt[] {
    return Array.from(this.#found.keys(), (flaw) => ({
      kind: 'doubtful-cells',
      ...msg(EXPLANATIONS[flaw], this.#factsOf(flaw, label)),
    }))
  }
}
