// Follows one file through the gate, block by block and in order: finds repeated keys, and gives the verdict.

import { about, errorOf, type Message, msg } from '../../platform/index.js'
import { globsToRegExp } from '../schema/column-mapper.js'
import type { GateAction } from '../schema/gate.js'
import { showValue, type UniqueCheck } from '../schema/gate-checks.js'
import { decoderOf } from '../schema/gate-values.js'
import type { EncodedBlock } from './encode-block.js'
import type { EncodePlan } from './encode-plan.js'
import { type BlockKeys, explainFault, type Fault, type GatePlan, type Rejection, type Repeats } from './gate-block.js'
import { type Gate, KeyCursor, type KeySet } from './gate-keys.js'
import { REJECT_CAPS, type Warning } from './report.js'

/** Where a block starts. */
export interface Position {
  readonly label: string
  readonly line: number
}

interface Breach {
  action: GateAction
  readonly rule: string
  readonly columns: string
  count: number
  first?: Message
}

const namesOf = ({ columns }: UniqueCheck): string => columns.map(({ name }) => name).join(', ')
/** A rule may allow less than a tenth of a percent. */
const percent = (share: number): number => Number((100 * share).toPrecision(4))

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
  readonly #keysBefore: readonly number[]
  readonly #values: readonly Breach[]
  readonly #uniques: readonly Breach[]
  readonly #casts = new Map<string, { failed: number; filled: number }>()
  /** By table, the rules that only warn and had no column to judge. */
  readonly #unchecked = new Map<string, Message>()
  #written = 0

  constructor(
    private readonly gate: Gate,
    private readonly file: string,
  ) {
    this.#keysBefore = gate.keys.map(({ size }) => size)
    this.#values = gate.values.map(({ action, rule, column }) => ({ action, rule, columns: column.name, count: 0 }))
    this.#uniques = gate.uniques.map((check) => ({
      action: check.action,
      rule: check.rule,
      columns: namesOf(check),
      count: 0,
    }))
  }

  #at({ label, line: first }: Position, offset: number, fault: Message): Message {
    const line = first + offset
    return about(label === this.file ? msg('verdict.line', { line }) : msg('verdict.line-of', { line, label }), fault)
  }

  /** Takes in a block's keys, and returns the rows that must leave it, if any must. */
  findRepeats({ rows, lines, cells }: BlockKeys, position: Position): Repeats | undefined {
    const rules = this.gate.uniques.map((check, at) => ({
      check,
      key: new KeyCursor(cells[at] as Uint8Array, check.columns.length),
      set: this.gate.keys[at] as KeySet,
      breach: this.#uniques[at] as Breach,
      earlier: -1,
    }))
    type Rule = (typeof rules)[number]
    const explain = ({ check, key, set, earlier }: Rule): Fault => ({
      value: showKey(key, check),
      reason: msg('verdict.repeats', { origin: set.originOf(earlier) }),
    })
    const count = (rule: Rule, line: number): void => {
      rule.breach.count++
      rule.breach.first ??= this.#at(position, line, explainFault(explain(rule)))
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
          repeats.examples.push({ row, column: namesOf(rejecting.check), rule: 'unique', ...explain(rejecting) })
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

  /** Nulls pass, so a column under another header would get through with no value judged. */
  #checkColumns({ sources }: GatePlan, label: string): void {
    const isAllowed = (globs: readonly string[]): boolean =>
      [this.file, label, label.slice(label.lastIndexOf('/') + 1)].some((name) =>
        new RegExp(globsToRegExp(globs), 'i').test(name),
      )
    const unmet = this.gate.needed.filter(({ name, missingIn }) => !sources.get(name) && !isAllowed(missingIn))
    if (unmet.length === 0) return
    const columns = [...new Set(unmet.map(({ name }) => name))]
    const found = { label, columns, count: columns.length, rules: [...new Set(unmet.map(({ rule }) => rule))] }
    if (unmet.some(({ action }) => action !== 'warn'))
      throw errorOf(
        'gate-failed',
        'verdict.unchecked',
        found,
        msg('verdict.name-or-allow', { name: JSON.stringify(label) }),
      )
    this.#unchecked.set(label, msg('verdict.unchecked', found))
  }

  addBlock({ gate, groups }: EncodedBlock, plan: EncodePlan, position: Position): void {
    const { stored, partitionBy } = plan
    if (plan.gate && groups.some(({ rowGroup }) => rowGroup.rows > 0)) this.#checkColumns(plan.gate, position.label)
    gate?.offences.forEach(({ count, first }, at) => {
      const breach = this.#values[at] as Breach
      breach.count += count
      if (first) breach.first ??= this.#at(position, first.line, first.fault)
      // For a column under another header, `not_null` would leave the whole table out.
      if (first && breach.action === 'reject' && !plan.gate?.sources.get(breach.columns)) breach.action = 'fail'
    })
    for (const { name, failed, filled } of gate?.rejectedCasts ?? []) this.#countCasts(name, failed, filled)
    for (const { rowGroup, columns, partition } of groups) {
      const { rows, chunks } = rowGroup
      this.#written += rows
      if (this.gate.casts.length === 0) continue
      for (const { name, failed } of columns) this.#countCasts(name, failed, 0)
      for (const [at, { name, derived }] of partitionBy.entries())
        if (!derived && partition[at] !== null) this.#countCasts(name, 0, rows)
      for (const [at, source] of stored.entries())
        if (source && 'name' in source) this.#countCasts(source.name, 0, rows - (chunks[at]?.statistics.nulls ?? 0))
    }
  }

  #findings(): { action: GateAction; text: Message }[] {
    const ofRows = [...this.#values, ...this.#uniques]
      .filter(({ count }) => count > 0)
      .map(({ action, first = '', ...breach }) => ({
        action,
        text: msg(action === 'reject' ? 'verdict.rows-rejected' : 'verdict.rows-break', { ...breach, first }),
      }))
    const ofCounts = this.gate.rowCounts.flatMap(({ action, min = 0, max = Infinity }) => {
      const rows = this.#written
      if (rows < min) return [{ action, text: msg('verdict.too-few-rows', { min, rows }) }]
      return rows > max ? [{ action, text: msg('verdict.too-many-rows', { max, rows }) }] : []
    })
    const ofCasts = this.gate.casts.flatMap(({ action, columns, maxShare }) =>
      columns.flatMap(({ name }) => {
        const { failed = 0, filled = 0 } = this.#casts.get(name) ?? {}
        const share = failed / (failed + filled)
        const found = { name, failed, values: failed + filled, share: percent(share), allowed: percent(maxShare) }
        return share > maxShare ? [{ action, text: msg('verdict.failed-casts', found) }] : []
      }),
    )
    return [...ofRows, ...ofCounts, ...ofCasts]
  }

  /** Ends the file. Throws if it breaks a rule whose action is `fail`. */
  close(): Warning[] {
    const findings = this.#findings()
    const fatal = findings.filter(({ action }) => action === 'fail').map(({ text }) => text)
    if (fatal.length > 0) {
      const causes = fatal.reduce((first, rest) => msg('verdict.both', { first, rest }))
      throw errorOf('gate-failed', 'verdict.failed', { file: this.file, causes })
    }
    const broken = findings.map(
      ({ action, text }): Warning => ({
        kind: action === 'reject' ? 'rejected-rows' : 'gate',
        ...msg('verdict.broken-rule', { file: this.file, cause: text }),
      }),
    )
    return [...broken, ...Array.from(this.#unchecked.values(), (text): Warning => ({ kind: 'gate', ...text }))]
  }

  /** Gives up the file's keys, because it failed or will be read again. */
  rollBack(): void {
    for (const [at, set] of this.gate.keys.entries()) set.truncate(this.#keysBefore[at] as number)
  }
}
