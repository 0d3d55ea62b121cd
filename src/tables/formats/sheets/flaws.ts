import type { Doubt } from '../table.js'
import { columnLetters, type Flaw, type FlawedCell } from './workbook.js'

const EXAMPLES = 3
const RECALCULATE = 'open the workbook in a spreadsheet program, recalculate it and save it'
const EXPLANATIONS: Readonly<Record<Flaw, readonly [what: string, outcome: string]>> = {
  error: ['an error', 'read as null'],
  'no-result': ['a formula but no stored result', `read as null; ${RECALCULATE}`],
  'stale-result': ['a formula whose stored result, 0, may never have been computed', `read as 0; ${RECALCULATE}`],
  'long-integer': ['a number of more than 15 digits', 'a spreadsheet keeps only 15, so a code may have lost its end'],
  'no-date': ["a date's format but a number that is no date", 'read as that number'],
}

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
      const [what, outcome] = EXPLANATIONS[flaw]
      const cells = count === 1 ? '1 cell has' : `${count} cells have`
      const places = examples.join(', ') + (count > EXAMPLES ? ', …' : '')
      return { kind: 'doubtful-cells', message: `${label}: ${cells} ${what} (${places}): ${outcome}` }
    })
  }
}
