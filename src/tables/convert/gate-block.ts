// The gate's work on one block, on the thread that encodes it: which rows break a rule, and the keys of the others.
import { type Message, msg } from '../../platform/index.js'
import { type Address, CAST_FAILED, type Kernel } from '../columnar/kernel.js'
import type { ValueRule } from '../columnar/kernel-rule.js'
import type { Column } from '../columnar/types.js'
import { faultTeller, type GateChecks, showValue, type ValueCheck } from '../schema/gate-checks.js'
import { decoderOf, type GateValue } from '../schema/gate-values.js'
import { REJECT_CAPS } from './report.js'

/** Where a table has a column's values. Null where it lacks the column. */
export type ValueSource =
  { readonly from: number; readonly rule: ValueRule } | { readonly constant: string; readonly rule: ValueRule } | null

/** Why a value breaks a rule. Rows share their `reason`, so that only those that are kept cost a message. */
export interface Fault {
  /** As it is shown, where `reason` says something of it. */
  readonly value?: string
  readonly reason: Message
}

export const explainFault = ({ value, reason }: Fault): Message =>
  value === undefined ? reason : msg('verdict.value', { value, reason })

export interface Rejection extends Fault {
  readonly row: number
  readonly column: string
  readonly rule: string
}

/** Rows whose key came earlier. Only the thread that sees every block can tell, so their block is encoded again. */
export interface Repeats {
  readonly rows: readonly number[]
  readonly examples: readonly Rejection[]
}

export interface GatePlan extends GateChecks {
  /** By column name. */
  readonly sources: ReadonlyMap<string, ValueSource>
  readonly repeats?: Repeats
}

export interface Offences {
  count: number
  first?: { readonly line: number; readonly fault: Message }
}

export interface BlockKeys {
  readonly rows: Uint32Array
  readonly lines: Uint32Array
  /** For each unique check, the rows' cells: a 32-bit length (-1 for null) and the Parquet value. */
  readonly cells: readonly Uint8Array[]
}

export interface BlockVerdict {
  readonly rejected: number
  /** For each value check. A row that several reject counts for the first. */
  readonly offences: readonly Offences[]
  readonly keys: BlockKeys | undefined
  /** The casts of rejected rows, which no row group counts. */
  readonly rejectedCasts: readonly { readonly name: string; readonly failed: number; readonly filled: number }[]
}

/** What the gate borrows from the block's encoder. */
export interface BlockCells {
  readonly kernel: Kernel
  place(source: NonNullable<ValueSource>): { column: Address; rule: Address }
  lineOf(row: number): number
  /** Why a cell failed its cast. */
  failureAt(source: NonNullable<ValueSource>, row: number): Fault
}

const ABSENT = -1
const NO_COLUMN: Fault = { reason: msg('verdict.no-column') }
const NO_VALUE: Fault = { reason: msg('verdict.no-value') }
const Known = { not: 0, toPass: 1, toFail: 2 } as const

/** Casts the cells of one column. Each result lies at the kernel's `page` until the next. */
class Caster {
  readonly column: Address | undefined
  readonly #rule: Address = 0
  readonly #wasm: Kernel['wasm']

  constructor(cells: BlockCells, source: ValueSource | undefined) {
    this.#wasm = cells.kernel.wasm
    if (!source) return
    const { column, rule } = cells.place(source)
    this.column = column
    this.#rule = rule
  }

  /** The value's length, or a negative number for a null. */
  cast(row: number): number {
    if (this.column === undefined) return ABSENT
    const mark = this.#wasm.mark()
    const length = this.#wasm.castCell(this.column, row, this.#rule)
    this.#wasm.release(mark)
    return length
  }
}

class BlockGate {
  readonly examples: Rejection[] = []
  readonly isRejected: Uint8Array

  constructor(
    private readonly cells: BlockCells,
    private readonly plan: GatePlan,
  ) {
    this.isRejected = new Uint8Array(cells.kernel.wasm.rows.value)
  }

  #caster({ name }: Column): Caster {
    return new Caster(this.cells, this.plan.sources.get(name))
  }

  /** Each row's place in a dictionary of the column's raw values, if they repeat enough to have one. */
  #codes({ column }: Caster): Uint16Array | undefined {
    const { kernel } = this.cells
    const { length } = this.isRejected
    if (column === undefined) return new Uint16Array(length)
    return kernel.scoped(() => {
      const codes = kernel.wasm.dictionaryCodes(column)
      return codes === 0 ? undefined : new Uint16Array(kernel.bytes.buffer, codes, length).slice()
    })
  }

  judge(check: ValueCheck): Offences {
    const { isRejected, examples } = this
    const { kernel } = this.cells
    const { column } = check
    const caster = this.#caster(column)
    const [decode, findFault] = [decoderOf(column.type), faultTeller(check)]
    const decoded = (length: number): GateValue => decode(kernel.bytes, kernel.wasm.page.value, length)
    const breaks = (row: number): boolean => {
      const length = caster.cast(row)
      return check.rule === 'not_null' ? length < 0 : length >= 0 && findFault(decoded(length)) !== undefined
    }
    const faultAt = (row: number): Fault => {
      const source = this.plan.sources.get(column.name)
      if (!source) return NO_COLUMN
      const length = caster.cast(row)
      if (length < 0) return length === CAST_FAILED ? this.cells.failureAt(source, row) : NO_VALUE
      const value = decoded(length)
      return { value: showValue(value, column), reason: findFault(value) as Message }
    }
    const codes = this.#codes(caster)
    const known = new Uint8Array(codes ? 1 << 16 : 0)
    const fails = (row: number): boolean => {
      if (!codes) return breaks(row)
      const code = codes[row] as number
      if (known[code] === Known.not) known[code] = breaks(row) ? Known.toFail : Known.toPass
      return known[code] === Known.toFail
    }
    const rejects = check.action === 'reject'
    const offences: Offences = { count: 0 }
    for (let row = 0; row < isRejected.length; row++) {
      if ((rejects && isRejected[row]) || !fails(row)) continue
      offences.first ??= { line: this.cells.lineOf(row), fault: explainFault(faultAt(row)) }
      offences.count++
      if (!rejects) continue
      isRejected[row] = 1
      if (offences.count <= REJECT_CAPS.rows)
        examples.push({ row, column: column.name, rule: check.rule, ...faultAt(row) })
    }
    return offences
  }

  rowsWhere(isRejected: 0 | 1): number[] {
    const rows: number[] = []
    for (let row = 0; row < this.isRejected.length; row++) if (this.isRejected[row] === isRejected) rows.push(row)
    return rows
  }

  keyCells(columns: readonly Column[], rows: readonly number[]): Uint8Array {
    const { kernel } = this.cells
    const parts = columns.map((column) => ({
      caster: this.#caster(column),
      floatBytes: column.type === 'double' ? 8 : column.type === 'float' ? 4 : 0,
    }))
    let cells = Buffer.allocUnsafeSlow(rows.length * columns.length * 12 + 4)
    let end = 0
    for (const row of rows) {
      for (const { caster, floatBytes } of parts) {
        const length = Math.max(ABSENT, caster.cast(row))
        if (end + 4 + Math.max(0, length) > cells.length) cells = Buffer.concat([cells], 2 * (end + 4 + length))
        end = cells.writeInt32LE(length, end)
        const [{ bytes }, start] = [kernel, kernel.wasm.page.value]
        for (let at = 0; at < length; at++) cells[end++] = bytes[start + at] as number
        // -0 and 0 are one value.
        if (
          length === floatBytes &&
          length > 0 &&
          (length === 8 ? bytes.readDoubleLE(start) : bytes.readFloatLE(start)) === 0
        )
          cells[end - 1] = 0
      }
    }
    return new Uint8Array(cells.subarray(0, end))
  }

  castsOf(rows: readonly number[]): BlockVerdict['rejectedCasts'] {
    const columns = new Set(rows.length > 0 ? this.plan.casts.flatMap((check) => check.columns) : [])
    return Array.from(columns, (column) => {
      const caster = this.#caster(column)
      const counts = { name: column.name, failed: 0, filled: 0 }
      for (const row of rows) {
        const length = caster.cast(row)
        if (length === CAST_FAILED) counts.failed++
        else if (length >= 0) counts.filled++
      }
      return counts
    })
  }
}

export interface JudgedBlock {
  /** Undefined if every row stays. */
  readonly kept: readonly number[] | undefined
  readonly examples: readonly Rejection[]
  readonly verdict: BlockVerdict
}

export function judgeBlock(cells: BlockCells, plan: GatePlan): JudgedBlock {
  const gate = new BlockGate(cells, plan)
  const offences = plan.values.map((check) => gate.judge(check))
  for (const row of plan.repeats?.rows ?? []) gate.isRejected[row] = 1
  const rejected = gate.rowsWhere(1)
  const wantsKeys = plan.uniques.length > 0 && !plan.repeats
  const kept = rejected.length > 0 || wantsKeys ? gate.rowsWhere(0) : []
  const keys = wantsKeys
    ? {
        rows: Uint32Array.from(kept),
        lines: Uint32Array.from(kept.map((row) => cells.lineOf(row))),
        cells: plan.uniques.map(({ columns }) => gate.keyCells(columns, kept)),
      }
    : undefined
  const examples = [...gate.examples, ...(plan.repeats?.examples ?? [])].sort((a, b) => a.row - b.row)
  return {
    kept: rejected.length > 0 ? kept : undefined,
    examples: examples.slice(0, REJECT_CAPS.rows),
    verdict: { rejected: rejected.length, offences, keys, rejectedCasts: gate.castsOf(rejected) },
  }
}
