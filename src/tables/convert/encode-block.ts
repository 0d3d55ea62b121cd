// One block of raw bytes to compressed row groups. This is all that a worker thread does.

import { type Message, msg } from '../../platform/index.js'
import { type Address, Kernel } from '../columnar/kernel.js'
import type { ValueRule } from '../columnar/kernel-rule.js'
import type { EncodedRowGroup } from '../columnar/parquet-types.js'
import { RowGroupBuilder } from '../columnar/row-group-builder.js'
import type { ColumnType } from '../columnar/types.js'
import { decodeText, highCharacters, isMixed } from '../formats/encoding.js'
import { loadBlock } from '../formats/load-block.js'
import { LoadReport, MAX_EXAMPLE_BYTES } from '../formats/load-report.js'
import { CELL_MARKS } from '../formats/row-table.js'
import type { Block, Layout } from '../formats/table.js'
import { decoderOf, spellerOf } from '../schema/gate-values.js'
import type { CastColumn, EncodePlan } from './encode-plan.js'
import { failureReason } from './failure-reason.js'
import { type BlockCells, type BlockVerdict, type Fault, judgeBlock, type Rejection } from './gate-block.js'
import { type BlockProfile, profileBlock } from './profile-block.js'
import { REJECT_CAPS } from './report.js'
import { rowPartitions } from './row-partitions.js'

/** Counts for a column that had any. */
export interface ColumnCounts {
  readonly name: string
  readonly failed: number
  readonly nullTokens: number
  readonly valuesWithNul: number
}

export interface EncodedGroup {
  /** One value for each of the plan's `partitionBy`. */
  readonly partition: readonly (string | boolean | null)[]
  readonly rowGroup: EncodedRowGroup
  readonly columns: readonly ColumnCounts[]
  /** Where the plan asks for it. The row group then has only its count of rows. */
  readonly profile?: BlockProfile
}

/** Lines count from 0 at the block's start. */
export interface BlockExample extends Fault {
  readonly line: number
  readonly column?: string
  readonly text: string
  /** The rule on the column that rejected the whole row. */
  readonly rule?: string
}

export interface EncodedBlock
  extends Pick<
    LoadReport,
    'lines' | 'read' | 'rejected' | 'dropped' | 'strayQuotes' | 'firstStrayLine' | 'rejoined' | 'fault'
  > {
  /** Less than the block's length when its last record goes on in the next. */
  readonly consumed: number
  readonly groups: readonly EncodedGroup[]
  readonly examples: readonly BlockExample[]
  /** Its rejected rows are not among `rejected`, which counts those that could not be read. */
  readonly gate: BlockVerdict | undefined
}

const widthOf = (layout: Layout): number => (layout.kind === 'dbf' ? layout.widths.length : layout.width)

class BlockEncoder {
  readonly examples: BlockExample[] = []
  readonly #placeRule: (rule: ValueRule) => Address
  readonly #placeConstantRule: (rule: ValueRule) => Address

  constructor(
    private readonly kernel: Kernel,
    private readonly plan: EncodePlan,
    private readonly block: Block,
  ) {
    const { kind } = plan.layout
    const text = { codePage: highCharacters(block.encoding), isMixed: isMixed(block.encoding) }
    this.#placeRule = kernel.rulePlacer({ ...text, nulIsPadding: kind === 'dbf', marked: kind === 'values' })
    this.#placeConstantRule = kernel.rulePlacer({})
  }

  text(raw: Buffer): string {
    let end = Math.min(raw.length, MAX_EXAMPLE_BYTES)
    if (this.block.encoding === 'utf-8') while (end < raw.length && ((raw[end] as number) & 0xc0) === 0x80) end--
    return decodeText(raw.subarray(0, end), this.block.encoding)
  }

  #cellText(from: number, row: number): string {
    const kernel = this.kernel
    const { kind } = this.plan.layout
    const text = this.text(kernel.cell(kernel.wasm.columnAt(from), row).subarray(kind === 'values' ? 1 : 0))
    return kind === 'dbf' ? text.trim() : text
  }

  #lineOf(row: number): number {
    return this.kernel.words[(this.kernel.wasm.lines.value >> 2) + row] as number
  }

  #reasonAt(source: Pick<CastColumn, 'from' | 'rule'>, row: number, text: string): Message {
    const { kernel, plan } = this
    const [mark = 0] = plan.layout.kind === 'values' ? kernel.cell(kernel.wasm.columnAt(source.from), row) : []
    return failureReason(source, text, mark >> 4 === CELL_MARKS.number)
  }

  #keepExample(source: CastColumn, row: number): void {
    const text = this.#cellText(source.from, row)
    this.examples.push({
      line: this.#lineOf(row),
      column: source.name,
      reason: this.#reasonAt(source, row, text),
      text,
    })
  }

  /** The kernel keeps cells, not lines, so each row is put together again as delimited text. */
  #keepRejections(rejections: readonly Rejection[]): void {
    const kernel = this.kernel
    const { layout, stored, partitionBy } = this.plan
    const separator = layout.kind === 'delimited' ? String.fromCharCode(layout.dialect.separator) : ','
    const readers = Array.from({ length: widthOf(layout) }, (_, from) => (row: number) => this.#cellText(from, row))
    for (const source of [...stored, ...partitionBy]) {
      if (!source || !('from' in source) || !source.rule.verbatim) continue
      const [decode, spell] = [decoderOf(source.rule.type as ColumnType), spellerOf(source.rule.type as ColumnType)]
      readers[source.from] = (row) => {
        const cell = kernel.cell(kernel.wasm.columnAt(source.from), row)
        return cell.length === 0 ? '' : spell(decode(cell, 1, Math.min(cell.length - 1, MAX_EXAMPLE_BYTES)))
      }
    }
    const quoted = (cell: string): string =>
      cell.includes(separator) || /["\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell
    for (const { row, column, rule, value, reason } of rejections) {
      const text = readers
        .map((read) => quoted(read(row)))
        .join(separator)
        .slice(0, MAX_EXAMPLE_BYTES)
      this.examples.push({ line: this.#lineOf(row), column, rule, value, reason, text })
    }
  }

  /** Passes the rows through the gate, if there is one. */
  judge(): { kept?: readonly number[]; verdict?: BlockVerdict } {
    const kernel = this.kernel
    const { gate } = this.plan
    const rows = kernel.wasm.rows.value
    if (!gate || rows === 0) return {}
    const cells: BlockCells = {
      kernel,
      place: (source) =>
        'from' in source
          ? { column: kernel.wasm.columnAt(source.from), rule: this.#placeRule(source.rule) }
          : { column: kernel.constant(source.constant, rows), rule: this.#placeConstantRule(source.rule) },
      lineOf: (row) => this.#lineOf(row),
      failureAt: (source, row) => {
        const text = 'from' in source ? this.#cellText(source.from, row) : source.constant
        const reason = 'from' in source ? this.#reasonAt(source, row, text) : failureReason(source, text)
        return { value: JSON.stringify(text.slice(0, 80)), reason: msg('verdict.failed-cast', { reason }) }
      },
    }
    const judged = judgeBlock(cells, gate)
    this.#keepRejections(judged.examples)
    return judged
  }

  /** Encodes the listed rows of the kernel's table, or all of them. */
  #group(
    partition: EncodedGroup['partition'],
    listed: readonly number[] | undefined,
    columns: ColumnCounts[],
  ): EncodedGroup {
    const kernel = this.kernel
    const { wasm } = kernel
    const rows = listed?.length ?? wasm.rows.value
    const rowList = listed && kernel.place(Uint32Array.from(listed))
    const builder = new RowGroupBuilder(rows)
    // These leave no text to keep.
    const castWhole = new Set<number>()
    const cast = (source: CastColumn): void => {
      const rule = this.#placeRule(source.rule)
      const mark = wasm.mark()
      const whole = wasm.columnAt(source.from)
      const column = rowList === undefined ? whole : wasm.selectRows(whole, rowList, rows)
      const counts = builder.addColumn(
        kernel,
        column,
        rule,
        source.rule.type as ColumnType,
        source.name === this.plan.searchedColumn,
      )
      const { failures: failed, valuesWithNul, failedRows } = counts
      for (const row of failedRows?.subarray(0, REJECT_CAPS.valuesPerColumn) ?? [])
        this.#keepExample(source, listed?.[row] ?? row)
      wasm.release(mark)
      if (failed + counts.nullTokens === 0 && !source.rule.unless) castWhole.add(source.from)
      const nullTokens = this.plan.checked.includes(source) ? 0 : counts.nullTokens
      if (failed + nullTokens + valuesWithNul > 0)
        columns.push({ name: source.name, failed, nullTokens, valuesWithNul })
    }
    const { stored, checked } = this.plan
    for (const source of stored) {
      if (source === null || ('from' in source && source.rule.unless && castWhole.has(source.from))) builder.addNulls()
      else if ('from' in source) cast(source)
      else {
        const rule = this.#placeConstantRule(source.rule)
        kernel.scoped(() =>
          builder.addColumn(kernel, kernel.constant(source.constant, rows), rule, source.rule.type as ColumnType),
        )
      }
    }
    for (const source of checked) cast(source)
    return { partition, rowGroup: builder.finish(stored.length), columns }
  }

  groups(kept: readonly number[] | undefined): EncodedGroup[] {
    const { wasm } = this.kernel
    const { partitionBy } = this.plan
    if ((kept?.length ?? wasm.rows.value) === 0) return []
    if (this.plan.profiled) {
      const profile = profileBlock(
        this.kernel,
        this.plan.profiled,
        this.#placeRule({ type: 'text', trim: true, tidy: true }),
      )
      return [{ partition: [], rowGroup: new RowGroupBuilder(wasm.rows.value).finish(), columns: [], profile }]
    }
    if (partitionBy.length === 0) return [this.#group([], kept, [])]
    const keyCounts = partitionBy.map(({ name }) => ({ name, failed: 0, nullTokens: 0, valuesWithNul: 0 }))
    const keys = partitionBy.map((source, index) => {
      const counts = keyCounts[index] as { failed: number }
      const onFailure = (row: number): void => {
        if (!source.derived && counts.failed++ < REJECT_CAPS.valuesPerColumn) this.#keepExample(source, row)
      }
      return {
        column: wasm.columnAt(source.from),
        rule: this.#placeRule(source.rule),
        type: source.rule.type,
        derived: source.derived,
        onFailure,
      }
    })
    return rowPartitions(this.kernel, keys, kept).map(({ values, rows }, index) =>
      this.#group(values, rows, index === 0 ? keyCounts.filter(({ failed }) => failed > 0) : []),
    )
  }
}

function numericColumns({ layout, stored }: EncodePlan): Uint8Array {
  const flags = new Uint8Array(widthOf(layout))
  for (const column of stored) {
    if (column && 'from' in column && /^(int|decimal)/.test(column.rule.type)) flags[column.from] = 1
  }
  return flags
}

export function encodeBlock(plan: EncodePlan, block: Block): EncodedBlock {
  const kernel = Kernel.shared()
  return kernel.scoped(() => {
    const report = new LoadReport(REJECT_CAPS.rows)
    const consumed = loadBlock(kernel, plan.layout, block, report, numericColumns(plan))
    const encoder = new BlockEncoder(kernel, plan, block)
    const { lines, read, rejected, dropped, strayQuotes, firstStrayLine, rejoined, fault } = report
    const { kept, verdict: gate } = fault ? {} : encoder.judge()
    const groups = fault ? [] : encoder.groups(kept)
    const rows = report.rejectedRows.map(({ line, reason, raw }) => ({
      line,
      reason,
      text: encoder.text(raw).replace(/(?<![\r\n])[\r\n]+$/, ''),
    }))
    const examples = [...rows, ...encoder.examples].sort((a, b) => a.line - b.line)
    return {
      consumed,
      lines,
      read,
      rejected,
      dropped,
      strayQuotes,
      firstStrayLine,
      rejoined,
      fault,
      groups,
      examples,
      gate,
    }
  })
}
