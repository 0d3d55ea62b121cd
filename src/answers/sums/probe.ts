// Asks a table whether the rows of a figure do clash.
import type { DuckDBConnection, DuckDBValue } from '@duckdb/node-api'
import { isRecord } from '../../platform/index.js'
import { quoteIdentifier } from '../../tables/index.js'
import { columnOf, isFigure, isOfOneRow, listOf, lower, replaced, selectSql } from '../query/expressions.js'
import { type Node, whenPrepared } from '../query/located.js'
import { clashSql } from './guards.js'
import type { Figure, Typed } from './trace.js'
import { conditionsOf, type Doubt } from './verdict.js'

type Chosen = Pick<Figure, 'conditions' | 'ctes'>

const OWN = '_own'
const STAR: Node = { class: 'STAR', type: 'STAR', relation_name: OWN, exclude_list: [], replace_list: [] }
/** What a pipe gave to a probe, the query would lack. */
const READS_PIPE = /"\/(dev|proc)\//

/** As DuckDB would have parsed it. A figure is left with no class, so it cannot be spelt. */
const spell = (tree: Node): Node =>
  replaced(tree, (node) => {
    if (isFigure(node)) return {}
    if (node.typed) return (node.typed as Typed)(spell)
    return columnOf(node) === undefined ? undefined : { ...node, column_names: [OWN, columnOf(node)] }
  })

/** Undefined if DuckDB cannot prepare it. */
async function prepared(
  connection: DuckDBConnection,
  select: Node,
): Promise<{ sql: string; columns: string[] } | undefined> {
  const sql = READS_PIPE.test(JSON.stringify(select)) ? undefined : await selectSql(connection, select)
  if (!sql) return undefined
  return whenPrepared(connection, sql, (each) =>
    each.parameterCount === 0
      ? { sql, columns: Array.from({ length: each.columnCount }, (_, at) => lower(each.columnName(at))) }
      : undefined,
  )
}

/** Turns each NATURAL join of a parse into one with USING, where the columns of both sides can be known before the script runs. */
export async function spellNaturalJoins(
  connection: DuckDBConnection,
  tree: unknown,
  outer: readonly Node[] = [],
): Promise<void> {
  if (typeof tree !== 'object' || tree === null) return
  const { cte_map, ...parts } = tree as Node
  let ctes = outer
  for (const cte of listOf((cte_map as Node | undefined)?.map)) {
    await spellNaturalJoins(connection, cte, ctes)
    ctes = [...ctes.filter(({ key }) => lower(key) !== lower(cte.key)), cte]
  }
  for (const part of Object.values(parts)) await spellNaturalJoins(connection, part, ctes)
  if (!isRecord(tree) || tree.ref_type !== 'NATURAL') return
  const all = { cte_map: { map: ctes }, select_list: [{ ...STAR, relation_name: '' }] }
  const left = await prepared(connection, { ...all, from_table: tree.left })
  const right = await prepared(connection, { ...all, from_table: tree.right })
  if (left && right)
    Object.assign(tree, {
      ref_type: 'REGULAR',
      using_columns: left.columns.filter((name) => right.columns.includes(name)),
    })
}

function fromOf(table: string | Node): Node {
  if (typeof table !== 'string') return { type: 'SUBQUERY', subquery: { node: table } }
  const [schema_name, table_name] = table.startsWith('br.') ? ['br', table.slice(3)] : ['main', table]
  return { type: 'BASE_TABLE', schema_name, table_name }
}

/** A SELECT of the table's columns and the keys. */
interface Asked {
  readonly sql: string
  readonly keys: readonly string[]
  /** No condition or key was left out. */
  readonly isWhole: boolean
}

export class Probe {
  readonly #answers = new Map<string, DuckDBValue[] | undefined>()
  readonly #spelt = new Map<string, string | undefined>()

  constructor(
    private readonly connection: DuckDBConnection,
    /** Its name, or the parse of a query that stands for it. */
    private readonly table: string | Node,
  ) {}

  /** Of the doubts about a figure, those that are true. */
  async confirmed(doubts: readonly Doubt[], figure: Figure): Promise<Doubt[]> {
    const all = conditionsOf(figure)
    const own = all.filter(isOfOneRow)
    // Most columns have one value, which one scan shows of them all.
    const names = [...new Set(doubts.flatMap(({ guard }) => guard.column ?? []))]
    const tests = names.map(quoteIdentifier).map((name) => `min(${name}) <> max(${name})`)
    const varies = names.length > 1 && (await this.#firstRow(own, [], [], ({ sql }) => `SELECT ${tests} FROM (${sql})`))
    const found: Doubt[] = []
    for (const doubt of doubts) {
      const { guard, keys, measure, isSole, isChosenElsewhere } = doubt
      if (varies && guard.column && !varies[names.indexOf(guard.column)]) continue
      const filled = measure && isSole ? [`${quoteIdentifier(measure)} IS NOT NULL`] : []
      const clash = (rows: Asked): string => clashSql(guard, `(${rows.sql})`, filled, rows.keys)
      // Other tables only narrow and divide the rows, so they are read only if the table alone has a clash.
      if (!(await this.#firstRow(own, keys.filter(isOfOneRow), [], clash))) continue
      if ([...all, ...keys].every(isOfOneRow)) found.push(doubt)
      else if (await this.#firstRow(all, keys, figure.ctes, clash)) {
        const { isWhole } = await this.#asked(all, keys, figure.ctes, (node) => node)
        found.push({ ...doubt, isUnchecked: isChosenElsewhere && !isWhole })
      }
    }
    return found
  }

  /** Whether every condition can be asked before the script runs. */
  async canAsk({ conditions, ctes }: Chosen): Promise<boolean> {
    return (await this.#asked(conditions, [], ctes, (node) => node)).isWhole
  }

  /** The values in these columns of the rows that meet what can be asked. */
  async distinct({ conditions, ctes }: Chosen, columns: readonly string[]): Promise<(string | null)[][]> {
    const values = columns.map((name) => `CAST(${quoteIdentifier(name)} AS VARCHAR)`)
    const question = ({ sql }: Asked): string => `SELECT to_json(list(DISTINCT [${values}])) FROM (${sql})`
    const [found] = (await this.#firstRow(conditions, [], ctes, question)) ?? []
    return JSON.parse(String(found)) ?? []
  }

  /**
   * A condition may fail on rows that the query never gives it, so a probe that fails is run again without those. If the
   * query does reach them, it fails by itself. Any other failure stops it here, since its figure is then unchecked.
   */
  async #firstRow(
    conditions: readonly Node[],
    keys: readonly Node[],
    ctes: readonly Node[],
    question: (rows: Asked) => string,
  ): Promise<DuckDBValue[] | undefined> {
    const answer = async (wrap: (node: Node) => Node): Promise<DuckDBValue[] | undefined> => {
      const sql = question(await this.#asked(conditions, keys, ctes, wrap))
      if (!this.#answers.has(sql)) this.#answers.set(sql, (await this.connection.runAndReadAll(sql)).getRows()[0])
      return this.#answers.get(sql)
    }
    return answer((node) => node).catch(() =>
      answer((node) => ({ class: 'OPERATOR', type: 'OPERATOR_TRY', children: [node] })),
    )
  }

  /** What cannot be asked before the script runs, such as a macro or a table of its own, neither narrows nor divides. */
  async #asked(
    conditions: readonly Node[],
    keys: readonly Node[],
    ctes: readonly Node[],
    wrap: (node: Node) => Node,
  ): Promise<Asked> {
    const from_table = { ...fromOf(this.table), alias: OWN }
    let [select, isWhole] = [{ select_list: [STAR], from_table } as Node, true]
    const add = async (parts: Node): Promise<boolean> => {
      const fits = (await this.#sqlOf({ ...select, ...parts })) !== undefined
      if (fits) select = { ...select, ...parts }
      else isWhole = false
      return fits
    }
    if (ctes.length > 0) await add({ cte_map: { map: ctes } })
    for (const node of conditions.map(spell)) {
      const children = [select.where_clause ?? [], wrap(node)].flat()
      if (node.type === 'JOIN') await add({ from_table: { ...node, left: select.from_table } })
      else
        await add({
          where_clause: children[1] ? { class: 'CONJUNCTION', type: 'CONJUNCTION_AND', children } : children[0],
        })
    }
    const names: string[] = []
    for (const key of keys) {
      const alias = `_key${names.length}`
      if (await add({ select_list: [select.select_list, { ...wrap(spell(key)), alias }].flat() })) names.push(alias)
    }
    return { sql: (await this.#sqlOf(select)) ?? '', keys: names, isWhole }
  }

  async #sqlOf(select: Node): Promise<string | undefined> {
    const json = JSON.stringify(select)
    if (!this.#spelt.has(json)) this.#spelt.set(json, (await prepared(this.connection, select))?.sql)
    return this.#spelt.get(json)
  }
}
