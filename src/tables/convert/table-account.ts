// Follows one table's blocks in order: gives lines their numbers, proves that the rows add up, and draws the warnings.

import { LagoaError } from '../../platform/errors.js'
import { recordError } from '../formats/delimited/faults.js'
import { addRejoined, NONE_REJOINED, rejoinedMessage } from '../formats/delimited/surplus.js'
import type { OpenedTable } from '../formats/open-tables.js'
import type { BlockExample, EncodedBlock } from './encode-block.js'
import type { TablePlan } from './encode-plan.js'
import { plural, REJECT_CAPS, type Reject, type Warning } from './report.js'
import { Tally } from './tally.js'

const LOSSY_SHARE = 0.05
const EXAMPLES_IN_A_WARNING = 3

/** The stored examples of one raw file. */
export class RejectList {
  readonly rejects: Reject[] = []
  readonly #file: string
  readonly #kept = new Map<string | undefined, number>()

  constructor(file: string) {
    this.#file = file
  }

  keep({ line, column, reason, text, byGate }: BlockExample, member: string | undefined): void {
    const quota = byGate ? undefined : column
    const kept = this.#kept.get(quota) ?? 0
    const values = this.rejects.length - (this.#kept.get(undefined) ?? 0)
    const isFull =
      quota === undefined
        ? kept >= REJECT_CAPS.rows
        : kept >= REJECT_CAPS.valuesPerColumn || values >= REJECT_CAPS.values
    if (isFull) return
    this.#kept.set(quota, kept + 1)
    this.rejects.push({
      kind: quota === undefined ? 'row' : 'value',
      file: this.#file,
      member,
      line,
      column,
      reason,
      text,
    })
  }
}

export class TableAccount {
  readonly tally = new Tally()
  readonly #opened: OpenedTable
  readonly #plan: TablePlan
  readonly #rejects: RejectList
  /** For each stored column, its values that are not null. */
  readonly #filled: number[]
  readonly #firstExamples = new Map<string | undefined, BlockExample[]>()
  #line: number
  #read: number
  #rejectedByGate = 0
  #strayQuotes = 0
  #firstStrayLine = 0
  #rejoined = NONE_REJOINED

  constructor(opened: OpenedTable, plan: TablePlan, rejects: RejectList) {
    this.#opened = opened
    this.#plan = plan
    this.#rejects = rejects
    this.#filled = plan.encode.stored.map(() => 0)
    this.#line = opened.table.firstLine
    this.#read = opened.table.preamble
    this.tally.add({ dropped: { preamble: opened.table.preamble } })
  }

  /** The number of the next block's first line. */
  get line(): number {
    return this.#line
  }

  addBlock(block: EncodedBlock): void {
    if (block.fault) throw recordError(this.#opened.table.label, this.#line + block.lines, block.fault)
    for (const found of block.examples) {
      const example = { ...found, line: this.#line + found.line }
      const first = this.#firstExamples.get(example.column) ?? []
      if (!example.byGate && first.length < EXAMPLES_IN_A_WARNING && !first.some(({ text }) => text === example.text)) {
        this.#firstExamples.set(example.column, [...first, example])
      }
      this.#rejects.keep(example, this.#opened.member)
    }
    for (const group of block.groups) {
      this.tally.addGroup(group)
      group.rowGroup.chunks.forEach(({ statistics }, column) => {
        this.#filled[column] = (this.#filled[column] as number) + group.rowGroup.rows - (statistics.nulls ?? 0)
      })
    }
    this.#rejectedByGate += block.gate?.rejected ?? 0
    this.tally.add({ rejected: block.rejected + (block.gate?.rejected ?? 0), dropped: block.dropped })
    if (this.#strayQuotes === 0) this.#firstStrayLine = this.#line + block.firstStrayLine
    this.#strayQuotes += block.strayQuotes
    this.#rejoined = addRejoined(this.#rejoined, block.rejoined, this.#line)
    this.#read += block.read
    this.#line += block.lines
  }

  #columnWarnings(): Warning[] {
    const { label } = this.#opened.table
    const { stored, checked } = this.#plan.encode
    const filled = new Map(
      stored.map((source, column) => [source && 'name' in source ? source.name : '', this.#filled[column]]),
    )
    const unstoredByName = new Map(checked.map((column) => [column.name, column]))
    return Object.entries(this.tally.failed).flatMap(([name, failed]): Warning[] => {
      const examples = this.#firstExamples.get(name) ?? []
      const shown = `${examples.map(({ text }) => JSON.stringify(text.slice(0, 40))).join(', ')}: ${examples[0]?.reason}`
      const unstored = unstoredByName.get(name)
      if (unstored) {
        const kind =
          this.#opened.table.columns[unstored.from]?.type === 'nothing' ? 'lossy-column' : 'partition-mismatch'
        return [
          {
            kind,
            message: `${label}: the column ${name} is not stored, yet it has ${plural(failed, 'value')} (${shown})`,
          },
        ]
      }
      const values = failed + (filled.get(name) ?? this.tally.written - failed)
      if (failed <= LOSSY_SHARE * values) return []
      const share = `${((100 * failed) / values).toFixed(1)}%`
      return [
        {
          kind: 'lossy-column',
          message: `${label}: the column ${name} lost ${share} of ${plural(values, 'value')} (${shown})`,
        },
      ]
    })
  }

  /** Ends the table. Throws if its rows do not add up, or if none could be read. */
  close(): Warning[] {
    const { label } = this.#opened.table
    const { read, written } = this.tally.rows
    // The gate speaks for the rows that it rejected.
    const rejected = this.tally.rejected - this.#rejectedByGate
    if (read !== this.#read) {
      throw new LagoaError(`${label}: ${this.#read} rows were read, but ${read} are accounted for`, {
        code: 'internal',
      })
    }
    const firstRejected = this.#firstExamples.get(undefined)?.[0]
    const where = `line ${firstRejected?.line} has ${firstRejected?.reason}`
    if (written + this.#rejectedByGate === 0 && rejected > 0) {
      throw new LagoaError(`${label} has no row of the expected shape: ${where}`, {
        code: 'contract-violation',
        hint: 'Check its separator, and that the file belongs to this dataset.',
      })
    }
    const planned = this.#plan.warnings
    const doubts = this.#opened.table
      .doubts?.()
      .filter((doubt) => !planned.some(({ message }) => message === doubt.message))
    const warnings = [...(doubts ?? []), ...planned, ...this.#columnWarnings()]
    if (rejected > 0)
      warnings.unshift({ kind: 'rejected-rows', message: `${label}: ${plural(rejected, 'row')} rejected (${where})` })
    if (this.#strayQuotes > 0) {
      const message = `${label}: ${plural(this.#strayQuotes, 'stray quote')} tolerated, the first at line ${this.#firstStrayLine}. If all its quotes are text, read with quoting "none"`
      warnings.push({ kind: 'stray-quotes', message })
    }
    if (this.#rejoined.count > 0)
      warnings.push({ kind: 'mended-rows', message: rejoinedMessage(label, this.#rejoined) })
    return warnings
  }
}
