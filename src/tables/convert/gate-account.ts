// Follows one file through the gate, block by block and in order: finds repeated keys, and gives the verdict.
import { LagoaError } from '../../platform/errors.js'
import type { GateAction } from '../schema/gate.js'
import { showValue, type UniqueCheck } from '../schema/gate-checks.js'
import { decoderOf } from '../schema/gate-values.js'
import type { EncodedBlock } from './encode-block.js'
import type { EncodePlan } from './encode-plan.js'
import type { BlockKeys, Rejection, Repeats } from './gate-block.js'
import { type Gate, KeyCursor, type KeySet } from './gate-keys.js'
import { plural, REJECT_CAPS, type Warning } from './report.js'

/** Where a block starts. */
export interface Position {
  readonly label: string
  readonly line: number
}

interface Breach {
  readonly action: GateAction
  readonly rule: string
  count: number
  first?: string
}

const namesOf = ({ columns }: UniqueCheck): string => columns.map(({ name }) => name).join(', ')
const percent = (share: number): string => `${Number((100 * share).toPrecision(4))}%`

function showKey({ bytes, start }: KeyCursor, { columns }: UniqueCheck): string {
  let at = start
  const values = columns.map((column) => {
    const length = bytes.readInt32LE(at)
    at += 4 + length
    return showValue(decoderOf(column.type)(bytes, at - length, length), column)
  })
  return values.join(', ')
}

export class GateAccount {
  readonly #gate: Gate
  readonly #file: string
  readonly #keysBefore: readonly number[]
  readonly #values: readonly Breach[]
  readonly #uniques: readonly Breach[]
  readonly #casts = new Map<string, { failed: number; filled: number }>()
  #written = 0

  constructor(gate: Gate, file: string) {
    this.#gate = gate
    this.#file = file
    this.#keysBefore = gate.keys.map(({ size }) => size)
    this.#values = gate.values.map(({ action, rule, column }) => ({
      action,
      rule: `${rule} on ${column.name}`,
      count: 0,
    }))
    this.#uniques = gate.uniques.map((check) => ({
      action: check.action,
      rule: `unique on ${namesOf(check)}`,
      count: 0,
    }))
  }

  #where({ label, line }: Position, offset: number): string {
    return `line ${line + offset}${label === this.#file ? '' : ` of ${label}`}`
  }

  /** Takes in a block's keys, and returns the rows that must leave it, if any must. */
  findRepeats({ rows, lines, cells }: BlockKeys, position: Position): Repeats | undefined {
    const rules = this.#gate.uniques.map((check, at) => ({
      check,
      key: new KeyCursor(cells[at] as Uint8Array, check.columns.length),
      set: this.#gate.keys[at] as KeySet,
      breach: this.#uniques[at] as Breach,
      earlier: -1,
    }))
    type Rule = (typeof rules)[number]
    const explain = ({ check, key, set, earlier }: Rule): string =>
      `${showKey(key, check)} repeats ${set.originOf(earlier)}`
    const count = (rule: Rule, line: number): void => {
      rule.breach.count++
      rule.breach.first ??= `${this.#where(position, line)}: ${explain(rule)}`
    }
    const repeats = { rows: [] as number[], examples: [] as Rejection[] }
    for (let at = 0; at < rows.length; at++) {
      const line = lines[at] as number
      let rejecting: Rule | undefined
      for (const rule of rules) {
        rule.key.next()
        rule.earlier = rule.key.hasNull ? -1 : rule.set.find(rule.key)
        if (rule.earlier >= 0 && rule.check.action === 'reject') rejecting ??= rule
      }
      if (rejecting) {
        const row = rows[at] as number
        count(rejecting, line)
        repeats.rows.push(row)
        if (rejecting.breach.count <= REJECT_CAPS.rows)
          repeats.examples.push({ row, column: namesOf(rejecting.check), reason: `unique: ${explain(rejecting)}` })
        // A row that is left out claims none of its keys.
        continue
      }
      for (const rule of rules) {
        if (rule.earlier >= 0) count(rule, line)
        else if (!rule.key.hasNull) rule.set.add(rule.key, position.label, position.line + line)
      }
    }
    return repeats.rows.length > 0 ? repeats : undefined
  }

  #countCasts(name: string, failed: number, filled: number): void {
    const known = this.#casts.get(name) ?? { failed: 0, filled: 0 }
    this.#casts.set(name, { failed: known.failed + failed, filled: known.filled + filled })
  }

  addBlock({ gate, groups }: EncodedBlock, { stored, partitionBy }: EncodePlan, position: Position): void {
    gate?.offences.forEach(({ count, first }, at) => {
      const breach = this.#values[at] as Breach
      breach.count += count
      if (first) breach.first ??= `${this.#where(position, first.line)}: ${first.fault}`
    })
    for (const { name, failed, filled } of gate?.rejectedCasts ?? []) this.#countCasts(name, failed, filled)
    for (const { rowGroup, columns, partition } of groups) {
      const { rows, chunks } = rowGroup
      this.#written += rows
      if (this.#gate.casts.length === 0) continue
      for (const { name, failed } of columns) this.#countCasts(name, failed, 0)
      for (const [at, { name, derived }] of partitionBy.entries())
        if (!derived && partition[at] !== null) this.#countCasts(name, 0, rows)
      for (const [at, source] of stored.entries())
        if (source && 'name' in source) this.#countCasts(source.name, 0, rows - (chunks[at]?.statistics.nulls ?? 0))
    }
  }

  #findings(): { action: GateAction; text: string }[] {
    const ofRows = [...this.#values, ...this.#uniques]
      .filter(({ count }) => count > 0)
      .map(({ action, rule, count, first }) => {
        const verb = action === 'reject' ? 'rejected by' : count === 1 ? 'breaks' : 'break'
        return { action, text: `${plural(count, 'row')} ${verb} the rule ${rule} (${first})` }
      })
    const ofCounts = this.#gate.rowCounts.flatMap(({ action, min = 0, max = Infinity }) => {
      const wanted = this.#written < min ? `at least ${plural(min, 'row')}` : `at most ${plural(max, 'row')}`
      const text = `the rule row_count asks for ${wanted}, and it gives ${this.#written.toLocaleString('en')}`
      return this.#written < min || this.#written > max ? [{ action, text }] : []
    })
    const ofCasts = this.#gate.casts.flatMap(({ action, columns, maxShare }) =>
      columns.flatMap(({ name }) => {
        const { failed = 0, filled = 0 } = this.#casts.get(name) ?? {}
        const share = failed / (failed + filled)
        const found = `${failed.toLocaleString('en')} of ${plural(failed + filled, 'value')} (${percent(share)})`
        const text = `the rule failed_casts allows ${percent(maxShare)}, and the column ${name} lost ${found}`
        return share > maxShare ? [{ action, text }] : []
      }),
    )
    return [...ofRows, ...ofCounts, ...ofCasts]
  }

  /** Ends the file. Throws if it breaks a rule whose action is `fail`. */
  close(): Warning[] {
    const findings = this.#findings()
    const fatal = findings.filter(({ action }) => action === 'fail').map(({ text }) => text)
    if (fatal.length > 0) {
      throw new LagoaError(`${this.#file} fails the quality gate: ${fatal.join('; ')}`, {
        code: 'gate-failed',
        hint: 'Correct the data, or give the rule another action.',
      })
    }
    return findings.map(({ action, text }) => ({
      kind: action === 'reject' ? 'rejected-rows' : 'gate',
      message: `${this.#file}: ${text}`,
    }))
  }

  /** Gives up the file's keys, because it failed or will be read again. */
  rollBack(): void {
    for (const [at, set] of this.#gate.keys.entries()) set.truncate(this.#keysBefore[at] as number)
  }
}
