// Asks a table whether the rows of a figure do clash.
import type { DuckDBConnection, DuckDBValue } from '@duckdb/node-api'
import { quoteIdentifier } from '../../tables/index.js'
import { sqlOf } from '../query/expressions.js'
import { type Node, whenPrepared } from '../query/located.js'
import { clashSql } from './guards.js'
import type { Doubt } from './verdict.js'

export class Probe {
  readonly #answers = new Map<string, DuckDBValue[] | undefined>()

  constructor(
    private readonly connection: DuckDBConnection,
    private readonly from: string,
  ) {}

  /** Of the doubts about the rows that meet these conditions, those that are true. */
  async confirmed(doubts: readonly Doubt[], conditions: readonly Node[]): Promise<Doubt[]> {
    if (doubts.length === 0) return []
    const where = await this.#spelt(conditions)
    // Most columns have one value, which one scan shows of them all.
    const names = [...new Set(doubts.flatMap(({ guard }) => guard.column ?? []))]
    const tests = names.map(quoteIdentifier).map((name) => `min(${name}) <> max(${name})`)
    const varies =
      names.length > 1 &&
      (await this.#firstRow(`SELECT ${tests} FROM ${this.from} WHERE ${['true', ...where].join(' AND ')}`))
    const found: Doubt[] = []
    for (const doubt of doubts) {
      const { guard, keys, measure, isSole } = doubt
      if (varies && guard.column && !varies[names.indexOf(guard.column)]) continue
      const filled = measure && isSole ? [`${quoteIdentifier(measure)} IS NOT NULL`] : []
      if (await this.#firstRow(clashSql(guard, this.from, [...where, ...filled], await this.#spelt(keys))))
        found.push(doubt)
    }
    return found
  }

  /** What cannot be asked of the table alone, such as a macro of the script's own, neither narrows nor divides it. */
  async #spelt(nodes: readonly Node[]): Promise<string[]> {
    const usable: string[] = []
    for (const node of nodes) {
      const sql = await sqlOf(this.connection, node)
      if (sql && (await whenPrepared(this.connection, `FROM ${this.from} WHERE ${sql} IS NULL`, () => true)))
        usable.push(sql)
    }
    return usable
  }

  /** A value that fails here fails in the query too, with a better message. */
  async #firstRow(sql: string): Promise<DuckDBValue[] | undefined> {
    if (!this.#answers.has(sql))
      this.#answers.set(sql, (await this.connection.runAndReadAll(sql).catch(() => undefined))?.getRows()[0])
    return this.#answers.get(sql)
  }
}
