// Finds the parameters that look like numbers and that no column gives a type, as in `$a > $b`, which DuckDB would compare as
// text. It has no word for where a value goes, so the query is planned with numbers in their places, and then with one text.
import type { DuckDBConnection } from '@duckdb/node-api'
import { errorOf, groupBy, type Message, msg } from '../../platform/index.js'
import { parametersIn, quoteLiteral } from '../../tables/index.js'
import { whenPrepared } from './located.js'
import { castsOf, UNSEEN, withoutTextScans } from './plan-casts.js'

const LIKE_A_NUMBER = /^\s*[-+]?[.,]?\d[\d.,]*(e[-+]?\d+)?\s*$/i
/** As a number it is spelt the same, which `01310` is not. */
const PLAIN_NUMBER = /^(?=.{1,38}$)-?(0|[1-9]\d*)(\.\d+)?$/
/** Arithmetic leaves no doubt, unless a zero leads. */
const OPERAND = /^\s*[-+]?(?!0\d)(\d+|\d*\.\d+)(e[-+]?\d+)?\s*$/i
/** Of one length, so that the rest of the query stays in its place. */
const [NUMBER, TEXT] = ['CAST( 1  AS INTEGER)', "CAST('1' AS VARCHAR)"]
/** Here DuckDB makes text of a number that meets a text, where elsewhere it casts the text or refuses. */
const STACKS_ROWS = /\b(union|values|intersect|except)\b/i

const castsMoreText = (casts: readonly string[], before: readonly string[], kind = /^from/): boolean =>
  casts.some((cast) => kind.test(cast) && !before.includes(cast))

/** The names of those to bind as numbers. It stops at one that may as well be a code. */
export async function untypedNumbers(
  { DuckDBTypeId }: typeof import('@duckdb/node-api'),
  connection: DuckDBConnection,
  statement: string,
  values: ReadonlyMap<string, unknown>,
): Promise<Set<string>> {
  const given = (name: string): string => String(values.get(name) ?? '')
  const literalOf = (name: string): string => quoteLiteral(given(name))
  const found = new Set<string>()
  const numeric = [...values.keys()].filter((name) => LIKE_A_NUMBER.test(given(name)))
  if (numeric.length === 0) return found
  const spelt = parametersIn(statement)
  const fitsTexts = await whenPrepared(connection, spelt.filled(spelt.names.map(literalOf)), () => true)
  if (fitsTexts && numeric.length < 2 && !STACKS_ROWS.test(statement)) return found

  const { names, filled } = parametersIn(await withoutTextScans(connection, statement, literalOf))
  const sqlOf = (standIns: readonly string[]): string => filled(standIns.map((sql) => sql.padEnd(NUMBER.length)))
  const plan = (standIns: readonly string[]): Promise<string[] | undefined> => castsOf(connection, sqlOf(standIns))
  const nulls = names.map((name) => (numeric.includes(name) ? 'NULL' : literalOf(name)))
  // A null suits every type, but not every argument.
  const rest = (await plan(nulls)) ? nulls : names.map(literalOf)

  // Most uses stand beside a column, whose type they take. The others may be numbers.
  const open: { use: number; name: string; isTyped: boolean; alone: string[] | undefined }[] = []
  for (const [use, name] of names.entries()) {
    if (!numeric.includes(name)) continue
    const id = await whenPrepared(connection, sqlOf(rest.with(use, '$1')), (prepared) => prepared.parameterTypeId(1))
    const type = DuckDBTypeId[id ?? DuckDBTypeId.INVALID] ?? ''
    // It may be text only by a default, as in `coalesce($a, '0')`.
    if (!/INVALID|NULL|ANY|VARCHAR/.test(type)) continue
    const [asNumber, alone] = [await plan(rest.with(use, NUMBER)), await plan(rest.with(use, TEXT))]
    if (asNumber && !castsMoreText(asNumber, alone ?? asNumber))
      open.push({ use, name, isTyped: type === 'VARCHAR', alone })
  }

  // One must be a number if, as the only text among them, it fails or brings a cast.
  const numbers = rest.map((standIn, at) => (open.some(({ use }) => use === at) ? NUMBER : standIn))
  const before = open.length > 0 ? await plan(numbers) : undefined
  // Some take no text even by themselves, as in `$a / 2`. DuckDB casts those if it can tell to what.
  const operands = new Set(open.flatMap(({ name, alone }) => (alone || fitsTexts ? [] : name)))
  const free = open.filter(({ alone }) => alone)
  for (const [name, uses] of groupBy(free, (each) => each.name)) {
    const mixed = await plan(uses.reduce((standIns, { use }) => standIns.with(use, TEXT), numbers))
    const isNews = (cast: string): boolean =>
      cast === UNSEEN
        ? uses.some(({ isTyped }) => !isTyped) && STACKS_ROWS.test(statement)
        : !before?.includes(cast) && !(cast.startsWith('from') && uses.some(({ alone }) => alone?.includes(cast)))
    if (!before || !mixed || mixed.some(isNews)) found.add(name)
  }
  for (const name of operands) found.add(name)
  if (found.size === 0) return found

  // Another use of one of them may want it as text.
  const all = (standIn: string): string[] => names.map((name) => (found.has(name) ? standIn : literalOf(name)))
  const [allNumbers, allTexts] = [await plan(all(NUMBER)), (await plan(all("'1'"))) ?? (await plan(all('NULL')))]
  const isSafe =
    allNumbers && !allNumbers.includes(UNSEEN) && !castsMoreText(allNumbers, allTexts ?? [], /^(from|quoted)/)
  const name = [...found].find((each) => !isSafe || !(operands.has(each) ? OPERAND : PLAIN_NUMBER).test(given(each)))
  if (name === undefined) return found
  throw errorOf('usage', 'query.number-or-text', { name, value: given(name), use: `$${name}` })
}

/** For a query that DuckDB refuses for a text among numbers. */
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
