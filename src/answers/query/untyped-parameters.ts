// Finds the parameters that look like numbers and meet only each other, as in `$a > $b`, which DuckDB would compare as text.
// It has no word for where a value goes, so the query is planned with numbers and texts in their places, and never run.
import type { DuckDBConnection } from '@duckdb/node-api'
import { errorOf, type Message, msg } from '../../platform/index.js'
import { quoteLiteral, splitAtParameters } from '../../tables/index.js'

const LIKE_A_NUMBER = /^\s*[-+]?[.,]?\d[\d.,]*(e[-+]?\d+)?\s*$/i
/** As a number it is spelt the same, which `01310` is not. */
const PLAIN_NUMBER = /^(?=.{1,38}$)-?(0|[1-9]\d*)(\.\d+)?$/
/** Of one length, so that the rest of the query stays in its place. */
const [NUMBER, TEXT] = ['CAST( 1  AS INTEGER)', "CAST('1' AS VARCHAR)"]
/** In place of the casts of a plan that DuckDB cannot write out. */
const UNSEEN = 'unseen'

interface PlanNode {
  readonly expression_class?: string
  readonly return_type?: { readonly id: string }
  readonly value?: { readonly type: { readonly id: string } }
  readonly child?: PlanNode
  readonly alias?: string
  readonly query_location?: number
}

const isText = ({ return_type, value }: PlanNode): boolean =>
  /^(VARCHAR|ENUM)$/.test((return_type ?? value?.type)?.id ?? '')

/** Where the query casts `to` text, `from` text, or from a `quoted` constant. Undefined if its types do not fit. */
async function castsOf(connection: DuckDBConnection, sql: string): Promise<string[] | undefined> {
  const planned = await connection.runAndReadAll('SELECT json_serialize_plan($1::VARCHAR)', [sql])
  const casts: string[] = []
  const plan = String(planned.getRows()[0]?.[0]).replace(/(?<="value":)-?(Infinity|NaN)/g, 'null')
  const { error } = JSON.parse(plan, (_, node: PlanNode | null) => {
    const child = node?.expression_class === 'BOUND_CAST' && node.child
    if (child && isText(child) !== isText(node))
      casts.push(`${isText(node) ? 'to' : child.value ? 'quoted' : 'from'} ${child.query_location} ${child.alias}`)
    return node
  })
  if (!error) return casts
  const prepared = await connection.prepare(sql).catch(() => undefined)
  prepared?.destroySync()
  return prepared && [UNSEEN]
}

const castsMoreText = (casts: readonly string[], before: readonly string[], kind = /^from/): boolean =>
  casts.some((cast) => kind.test(cast) && !before.includes(cast))

/** The names of those to bind as numbers. It stops at one that may as well be a code. */
export async function untypedNumbers(
  { DuckDBTypeId }: typeof import('@duckdb/node-api'),
  connection: DuckDBConnection,
  statement: string,
  values: ReadonlyMap<string, unknown>,
): Promise<Set<string>> {
  const { texts, names } = splitAtParameters(statement)
  const given = names.map((name) => String(values.get(name) ?? ''))
  const uses = [...names.keys()].filter((use) => LIKE_A_NUMBER.test(given[use] as string))
  const found = new Set<string>()
  if (new Set(uses.map((use) => names[use])).size < 2) return found
  const sqlOf = (standIns: readonly string[]): string =>
    String.raw({ raw: texts }, ...standIns.map((sql) => ` ${sql} `))
  const plan = (standIns: readonly string[]): Promise<string[] | undefined> => castsOf(connection, sqlOf(standIns))
  const literals = given.map(quoteLiteral)
  const nulls = literals.map((literal, use) => (uses.includes(use) ? 'NULL' : literal))

  // Most uses stand beside a column, whose type they take.
  const open: number[] = []
  for (const use of uses) {
    const prepared = await connection.prepare(sqlOf(nulls.with(use, '$1'))).catch(() => undefined)
    const type = DuckDBTypeId[prepared?.parameterTypeId(1) ?? DuckDBTypeId.INVALID] ?? ''
    prepared?.destroySync()
    // It may be text only by a default, as in `coalesce($a, '0')`.
    if (!/INVALID|NULL|ANY|VARCHAR/.test(type)) continue
    const [asNumber = [], asText = []] = [await plan(nulls.with(use, NUMBER)), await plan(nulls.with(use, TEXT))]
    if (!castsMoreText(asNumber, asText)) open.push(use)
  }

  /** Two uses meet if they can be both numbers or both texts, and not one of each. */
  async function meet(one: number, other: number): Promise<boolean> {
    // A null suits every type, but not every argument.
    for (const rest of [nulls, literals]) {
      const pair = (first: string, second: string): Promise<string[] | undefined> =>
        plan(rest.with(one, first).with(other, second))
      const asTexts = await pair(TEXT, TEXT)
      if (!asTexts) continue
      const asNumbers = await pair(NUMBER, NUMBER)
      if (!asNumbers || castsMoreText(asNumbers, asTexts)) return false
      const mixed = await pair(NUMBER, TEXT)
      return !mixed?.every((cast) => asTexts.includes(cast) || asNumbers.includes(cast))
    }
    return false
  }
  for (const [at, one] of open.entries())
    for (const other of open.slice(at + 1)) {
      const pair = [names[one], names[other]] as string[]
      if (pair[0] !== pair[1] && !pair.every((name) => found.has(name)) && (await meet(one, other)))
        for (const name of pair) found.add(name)
    }
  if (found.size === 0) return found

  // Another use of one of them may want it as text.
  const all = (standIn: string): string[] =>
    literals.map((literal, use) => (found.has(names[use] as string) ? standIn : literal))
  const [asNumbers, asTexts] = [await plan(all(NUMBER)), await plan(all("'1'".padEnd(NUMBER.length)))]
  const isSafe =
    asNumbers && !asNumbers.includes(UNSEEN) && !castsMoreText(asNumbers, asTexts ?? asNumbers, /^(from|quoted)/)
  const name = [...found].find((each) => !isSafe || !PLAIN_NUMBER.test(String(values.get(each))))
  if (name === undefined) return found
  throw errorOf('usage', 'query.number-or-text', { name, value: String(values.get(name)), use: `$${name}` })
}

/** For a query that DuckDB refuses for a text among numbers, as it does `$a + $b`. */
export function castHint(error: string, values: ReadonlyMap<string, unknown>): Message | undefined {
  if (
    !/^Binder Error: (Cannot (compare|mix|combine)|Could not choose|No function matches).*(VARCHAR|STRING_LITERAL)/.test(
      error,
    )
  )
    return undefined
  const uses = [...values].flatMap(([name, value]) =>
    typeof value === 'string' && LIKE_A_NUMBER.test(value) ? `$${name}` : [],
  )
  return uses[0] ? msg('query.cast-parameters', { uses, use: uses[0] }) : undefined
}
