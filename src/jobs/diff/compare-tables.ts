// Compares two tables in DuckDB. Rows are matched by 128-bit hashes, which spill to disk, and never held whole.

import type { Work } from '../../lake/delta/index.js'
import { errorOf, namesIn, suggest } from '../../platform/index.js'
import { normalizeHeader, quoteIdentifier } from '../../tables/index.js'
import type { DiffRow, TableDiff, ValueChange } from './report.js'

export interface Side {
  readonly sql: string
  /** Types by name. */
  readonly columns: ReadonlyMap<string, string>
  readonly rows: number
  /** Its rows come from several sheets or members. */
  readonly hasTables?: boolean
  readonly titles: readonly string[]
}

type Texts = (string | null)[]
type RowChanges = Pick<TableDiff, 'added' | 'removed' | 'changed' | 'changedValues' | 'examples'>

const SIDES = ['before', 'after'] as const
/** Values of changed rows that are joined at a time. */
const CELLS_AT_ONCE = 4e6

class Comparison {
  constructor(
    private readonly work: Work,
    private readonly names: readonly string[],
    private readonly keys: readonly string[],
    private readonly limit: number,
  ) {}

  #list(names: readonly string[]): string {
    return `[${names.map((name) => `c${this.names.indexOf(name)}`)}]::VARCHAR[]`
  }

  #hash(names: readonly string[]): string {
    return `md5_number(to_json(${this.#list(names)})::VARCHAR)`
  }

  /** Both sides get one type for each column, so that 1.5 equals 1.50. */
  async define(before: Side, after: Side): Promise<void> {
    const select = (side: string, { sql }: Side): string =>
      `SELECT ${[`'${side}' AS side`, ...this.names.map((name, at) => `${quoteIdentifier(name)} AS c${at}`)]} FROM (${sql})`
    const texts = this.names.map((_, at) => `c${at}::VARCHAR AS c${at}`)
    const identity = this.keys.length > 0 ? this.keys : this.names
    await this.work.run(`CREATE OR REPLACE VIEW sides AS SELECT *, ${this.#hash(identity)} AS id, ${this.#hash(this.names)} AS content
      FROM (SELECT ${['side', ...texts]} FROM (${select('before', before)} UNION ALL ${select('after', after)}));
      CREATE OR REPLACE TABLE changes AS SELECT id, count(*) FILTER (side = 'before') AS before, count(*) FILTER (side = 'after') AS after
      FROM sides GROUP BY id
      HAVING before <> after ${this.keys.length > 0 ? 'OR before > 1 OR bit_xor(content) <> 0' : ''}`)
  }

  async #rows(side: string, where: string, names: readonly string[], limit = this.limit): Promise<DiffRow[]> {
    const chosen = `SELECT id FROM changes WHERE ${where} ORDER BY id LIMIT ${limit}`
    const found = await this.work.run<[string]>(`SELECT DISTINCT to_json(${this.#list(names)})::VARCHAR
      FROM sides WHERE side = '${side}' AND id IN (${chosen}) ORDER BY ALL`)
    return found.map(([json]) => Object.fromEntries((JSON.parse(json) as Texts).map((value, at) => [names[at], value])))
  }

  async #total(amount: string): Promise<number> {
    return Number((await this.work.run(`SELECT coalesce(sum(${amount}), 0) FROM changes`))[0]?.[0])
  }

  async refuseRepeatedKeys(): Promise<void> {
    for (const side of this.keys.length > 0 ? SIDES : []) {
      if ((await this.#total(`(${side} > 1)::INTEGER`)) === 0) continue
      const [row = {}] = await this.#rows(side, `${side} > 1`, this.keys, 1)
      const key = Object.entries(row).map((pair) => pair.map(String).join('='))
      throw errorOf('contract-violation', 'diff.key-repeats', { side, key: key.join(' ') })
    }
  }

  async #valueChanges(changed: number): Promise<[Record<string, number>, ValueChange[]]> {
    const { names, keys, limit } = this
    const [counts, examples] = [names.map(() => 0), [] as ValueChange[]]
    const parts = Math.ceil((changed * names.length) / CELLS_AT_ONCE)
    for (let part = 0; part < parts; part++) {
      await this.work.run(`CREATE OR REPLACE TABLE pairs AS SELECT side, id, ${this.#list(names)} AS cells FROM sides
        WHERE id IN (SELECT id FROM changes WHERE before = after AND hash(id) % ${parts} = ${part})`)
      const joined = "FROM pairs a JOIN pairs b ON a.id = b.id AND a.side = 'before' AND b.side = 'after'"
      const differing = names.map((_, at) => `count_if(a.cells[${at + 1}] IS DISTINCT FROM b.cells[${at + 1}])`)
      const [found = []] = await this.work.run(`SELECT ${differing} ${joined}`)
      for (const [at, count] of found.entries()) counts[at] = (counts[at] ?? 0) + Number(count)
      const pairs = await this.work.run<[string]>(
        `SELECT to_json([a.cells, b.cells])::VARCHAR ${joined} ORDER BY a.id LIMIT ${limit}`,
      )
      for (const [before = [], after = []] of pairs.map(([json]): Texts[] => JSON.parse(json))) {
        const key = Object.fromEntries(keys.map((name) => [name, before[names.indexOf(name)] ?? null]))
        const values = names.map((column, at) => ({
          key,
          column,
          before: before[at] ?? null,
          after: after[at] ?? null,
        }))
        examples.push(...values.filter((value) => value.before !== value.after))
      }
      examples.splice(limit)
    }
    const byColumn = names.flatMap((name, at) => (counts[at] ? [[name, counts[at]]] : []))
    return [Object.fromEntries(byColumn), examples]
  }

  async changes(): Promise<RowChanges> {
    const [added, removed] = [
      await this.#total('greatest(after - before, 0)'),
      await this.#total('greatest(before - after, 0)'),
    ]
    const changed = await this.#total('(before = after)::INTEGER')
    const [changedValues, changedExamples] = await this.#valueChanges(changed)
    const examples = {
      added: added > 0 ? await this.#rows('after', 'after > before', this.names) : [],
      removed: removed > 0 ? await this.#rows('before', 'before > after', this.names) : [],
      changed: changedExamples,
    }
    return { added, removed, changed, changedValues, examples }
  }
}

function keysAmong(names: readonly string[], key: readonly string[]): string[] {
  const called = (typed: string): string | undefined =>
    [typed, normalizeHeader(typed)].find((each) => names.includes(each))
  return key
    .flatMap((text) => namesIn(text, called))
    .map((typed) => {
      const name = called(typed)
      if (name) return name
      throw errorOf('usage', 'diff.unknown-key', { column: typed }, suggest(typed, names))
    })
}

export async function compareTables(
  work: Work,
  { name, before, after }: { readonly name: string; readonly before: Side; readonly after: Side },
  { key = [], limit = 10 }: { readonly key?: readonly string[]; readonly limit?: number },
): Promise<Omit<TableDiff, 'titlesChanged'>> {
  const onlyIn = (side: Side, other: Side): string[] =>
    [...side.columns.keys()].filter((column) => !other.columns.has(column))
  const shared = [...after.columns.keys()].filter((column) => before.columns.has(column))
  const examples = { added: [], removed: [], changed: [] }
  let changes: RowChanges = { added: after.rows, removed: before.rows, changed: 0, changedValues: {}, examples }
  if (shared.length > 0) {
    const comparison = new Comparison(work, shared, keysAmong(shared, key), limit)
    await comparison.define(before, after)
    await comparison.refuseRepeatedKeys()
    changes = await comparison.changes()
  }
  return {
    ...{ name, rowsBefore: before.rows, rowsAfter: after.rows },
    ...{ columnsAdded: onlyIn(after, before), columnsRemoved: onlyIn(before, after) },
    columnsRetyped: shared
      .map((column) => ({
        name: column,
        before: before.columns.get(column) ?? '',
        after: after.columns.get(column) ?? '',
      }))
      .filter((column) => column.before !== column.after),
    unchanged: after.rows - changes.added - changes.changed,
    ...changes,
  }
}
