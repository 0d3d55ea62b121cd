// Follows one table's blocks in order: gives lines their numbers, proves that the rows add up, and draws the warnings.

import { isDeepStrictEqual } from 'node:util'
import { bare, errorOf, LagoaError, type Message, msg } from '../../platform/index.js'
import { recordError } from '../formats/delimited/faults.js'
import { addRejoined, NONE_REJOINED, rejoinedMessage } from '../formats/delimited/surplus.js'
import type { OpenedTable } from '../formats/open-tables.js'
import type { RowNotes } from '../formats/table.js'
import type { BlockExample, EncodedBlock } from './encode-block.js'
import type { TablePlan } from './encode-plan.js'
import { explainFault } from './gate-block.js'
import { REJECT_CAPS, type Reject, type Warning } from './report.js'
import { Tally } from './tally.js'

const LOSSY_SHARE = 0.05
const EXAMPLES_IN_A_WARNING = 3

/** A sheet's doubts come inside a message that names the sheet. */
const mentionsId = ({ id, params = {} }: Message, wanted: string): boolean =>
  id === wanted || Object.values(params).some((param) => (param as Message).id === wanted)

/** The stored examples of one raw file. */
export class RejectList {
  readonly rejects: Reject[] = []
  readonly #kept = new Map<string | undefined, number>()

  #dropped = 0

  constructor(private readonly file: string) {}

  keepDropped({ line, rule, text }: NonNullable<RowNotes['shown']>[number], member: string | undefined): void {
    if (this.#dropped++ >= REJECT_CAPS.rows) return
    const reasonMessage = msg('reject.dropped', { rule })
    this.rejects.push({
      kind: 'dropped',
      file: this.file,
      member,
      line,
      reason: reasonMessage.message,
      reasonMessage,
      text,
    })
  }

  keep(example: BlockExample, member: string | undefined): void {
    const { line, column, rule, text } = example
    const quota = rule ? undefined : column
    const kept = this.#kept.get(quota) ?? 0
    const values = this.rejects.length - (this.#kept.get(undefined) ?? 0) - Math.min(this.#dropped, REJECT_CAPS.rows)
    const isFull =
      quota === undefined
        ? kept >= REJECT_CAPS.rows
        : kept >= REJECT_CAPS.valuesPerColumn || values >= REJECT_CAPS.values
    if (isFull) return
    this.#kept.set(quota, kept + 1)
    const kind = quota === undefined ? 'row' : 'value'
    const reasonMessage = rule ? msg('reject.by-rule', { rule, fault: explainFault(example) }) : example.reason
    const reason = reasonMessage.message
    this.rejects.push({ kind, file: this.file, member, line, column, reason, reasonMessage, text })
  }
}

export class TableAccount {
  readonly tally = new Tally()
  /** For each stored column, its values that are not null. */
  readonly #filled: number[]
  readonly #firstExamples = new Map<string | undefined, BlockExample[]>()
  #line: number
  #read: number
  #rejectedByGate = 0
  #strayQuotes = 0
  #firstStrayLine = 0
  #rejoined = NONE_REJOINED

  constructor(
    private readonly opened: OpenedTable,
    private readonly plan: TablePlan,
    private readonly rejects: RejectList,
  ) {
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
    if (block.fault) throw recordError(this.opened.table.label, this.#line + block.lines, block.fault)
    for (const found of block.examples) {
      const example = { ...found, line: this.#line + found.line }
      const first = this.#firstExamples.get(example.column) ?? []
      if (!example.rule && first.length < EXAMPLES_IN_A_WARNING && !first.some(({ text }) => text === example.text)) {
        this.#firstExamples.set(example.column, [...first, example])
      }
      this.rejects.keep(example, this.opened.member)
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
    const { label } = this.opened.table
    const { stored, checked } = this.plan.encode
    const filled = new Map(
      stored.map((source, column) => [source && 'name' in source ? source.name : '', this.#filled[column]]),
    )
    const unstoredByName = new Map(checked.map((column) => [column.name, column]))
    return Object.entries(this.tally.failed).flatMap(([name, failed]): Warning[] => {
      const examples = this.#firstExamples.get(name) ?? []
      const shown = examples.map(({ text }) => JSON.stringify(text.slice(0, 40)))
      const found = { label, name, shown, reason: examples[0]?.reason ?? '' }
      const unstored = unstoredByName.get(name)
      if (unstored) {
        const kind =
          this.opened.table.columns[unstored.from]?.type === 'nothing' ? 'lossy-column' : 'partition-mismatch'
        return [{ kind, ...msg('convert.unstored-column', { ...found, failed }) }]
      }
      const values = failed + (filled.get(name) ?? this.tally.written - failed)
      if (failed <= LOSSY_SHARE * values) return []
      return [
        { kind: 'lossy-column', ...msg('convert.lossy-column', { ...found, share: (100 * failed) / values, values }) },
      ]
    })
  }

  #refuseMisfits(): void {
    const columns = this.plan.strict?.filter((name) => this.tally.failed[name]) ?? []
    if (columns.length === 0) return
    const values = columns.map((name) => this.#firstExamples.get(name)?.[0]?.text ?? '')
    throw errorOf('contract-violation', 'convert.misfit', { label: this.opened.table.label, columns, values })
  }

  /** Ends the table. Throws if its rows do not add up, or if none could be read. */
  close(): Warning[] {
    const { label } = this.opened.table
    const { read, written } = this.tally.rows
    // The gate speaks for the rows that it rejected.
    const rejected = this.tally.rejected - this.#rejectedByGate
    if (read !== this.#read) {
      throw new LagoaError(`${label}: ${this.#read} rows were read, but ${read} are accounted for`, {
        code: 'internal',
      })
    }
    const firstRejected = this.#firstExamples.get(undefined)?.[0]
    const where = { label, line: firstRejected?.line ?? 0, reason: firstRejected?.reason ?? '' }
    if (written + this.#rejectedByGate === 0 && rejected > 0)
      throw errorOf('contract-violation', 'convert.no-good-row', where)
    this.#refuseMisfits()
    const planned = this.plan.warnings
    const doubts = this.opened.table
      .doubts?.()
      .filter(
        (doubt) =>
          !this.plan.settled?.some((id) => mentionsId(doubt, id)) &&
          !planned.some((warning) => isDeepStrictEqual(bare(warning), bare(doubt))),
      )
    const warnings = [...(doubts ?? []), ...planned, ...this.#columnWarnings()]
    if (rejected > 0)
      warnings.unshift({ kind: 'rejected-rows', ...msg('convert.rejected-rows', { ...where, rejected }) })
    if (this.#strayQuotes > 0) {
      const message = msg('convert.stray-quotes', { label, count: this.#strayQuotes, line: this.#firstStrayLine })
      warnings.push({ kind: 'stray-quotes', ...message })
    }
    if (this.#rejoined.count > 0) warnings.push({ kind: 'mended-rows', ...rejoinedMessage(label, this.#rejoined) })
    return warnings
  }
}
