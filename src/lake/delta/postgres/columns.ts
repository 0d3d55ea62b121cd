// The columns of a PostgreSQL query, with the Delta type that holds each exactly.
import { MAX_PRECISION, type Postgres } from '../../../tables/index.js'
import { type DeltaField, type DeltaType, elementOf, fieldNamed, newField } from '../schema.js'

export interface SourceColumn extends DeltaField {
  /** `c0`, `c1`…: its name in `from`. */
  readonly alias: string
  /** PostgreSQL's name for the type of its values, or of its elements. Empty for a type that a user defined. */
  readonly base: string
  /** A numeric whose type sets no bounds that a Delta decimal could follow, so each value is checked. */
  readonly isLooseNumber: boolean
}

export interface Relation {
  /** For a FROM clause. */
  readonly from: string
  readonly columns: readonly SourceColumn[]
}

interface Base {
  readonly base: string
  readonly modifier: number
  readonly is_array: boolean
}

const TYPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    ...{ bool: 'boolean', int2: 'short', int4: 'integer', int8: 'long', float4: 'float', float8: 'double' },
    ...{ bytea: 'binary', date: 'date', timestamp: 'timestamp_ntz', timestamptz: 'timestamp' },
  }),
)

/** Goes through domains and arrays down to the type of the values. */
const BASE_TYPES = `
  WITH RECURSIVE chain AS (
    SELECT place, oid, modifier, false AS is_array, 0 AS step
    FROM unnest($1::oid[], $2::int[]) WITH ORDINALITY AS given (oid, modifier, place)
    UNION ALL
    SELECT place, CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END, greatest(modifier, typtypmod),
      is_array OR typtype <> 'd', step + 1
    FROM chain JOIN pg_catalog.pg_type USING (oid)
    WHERE typtype = 'd' OR (NOT is_array AND typinput = 'pg_catalog.array_in'::regproc))
  SELECT DISTINCT ON (place) modifier, is_array,
    CASE WHEN typnamespace = 'pg_catalog'::regnamespace THEN typname::text ELSE '' END AS base
  FROM chain JOIN pg_catalog.pg_type USING (oid) ORDER BY place, step DESC`

function numericType(modifier: number): string | undefined {
  // A negative scale comes out above every precision.
  const [precision, scale] = [(modifier - 4) >> 16, (modifier - 4) & 0xffff]
  return modifier >= 4 && precision <= MAX_PRECISION && scale <= precision
    ? `decimal(${precision},${scale})`
    : undefined
}

export const leafOf = (type: DeltaType): string => (typeof type === 'string' ? type : leafOf(elementOf(type) ?? ''))

export function depthOf(type: DeltaType | undefined): number {
  const element = type && elementOf(type)
  return element ? 1 + depthOf(element) : 0
}

const arrayOf = (elementType: DeltaType, depth: number): DeltaType =>
  depth === 0 ? elementType : { type: 'array', elementType: arrayOf(elementType, depth - 1), containsNull: true }

/** Room for later values. Products of two such numbers still have 18 digits before the point. */
const USUAL_SCALE = 10
const isLoose = ({ base, modifier }: Base): boolean =>
  base === 'money' || (base === 'numeric' && !numericType(modifier))

/** The most digits before (`part` 1) or after (2) the point. */
function digitsProbe(alias: string, { is_array }: Base, part: 1 | 2): string {
  const digits = (value: string): string =>
    `length(rtrim(split_part(abs(${value}::numeric)::text, '.', ${part}), '${part === 2 ? '0' : ''}'))`
  return `max(${is_array ? `(SELECT max(${digits('item')}) FROM unnest(${alias}) item)` : digits(alias)}) AS ${alias}_${part}`
}

/** A value that no decimal holds stops the fetch, which names it. */
function decimalFor(base: string, whole: number, fraction: number): string {
  const scale = Math.min(Math.max(fraction, base === 'money' ? 2 : USUAL_SCALE), MAX_PRECISION - whole)
  return `decimal(${MAX_PRECISION},${Math.max(0, scale)})`
}

/** A type says neither an array's dimensions nor a loose number's digits. The table does, if it has the column; else the rows do. */
export async function describe(
  database: Postgres,
  query: string,
  held: readonly DeltaField[],
  isWantedAsText?: (name: string) => boolean,
): Promise<Relation> {
  const { fields } = await database.query(`SELECT * FROM (${query}\n) source LIMIT 0`, [])
  const aliases = fields.map((_, at) => `c${at}`)
  const from = `(${query}\n) source${aliases.length > 0 ? ` (${aliases})` : ''}`
  const bases = await database.rows<Base>(
    BASE_TYPES,
    fields.map(({ dataTypeID }) => dataTypeID),
    fields.map(({ dataTypeModifier }) => dataTypeModifier),
  )
  const known = fields.map(({ name }) => (isWantedAsText?.(name) ? 'string' : fieldNamed(held, name)?.type))
  const probes = bases.flatMap((base, at) => [
    ...(base.is_array && !depthOf(known[at]) ? [`max(array_ndims(c${at})) AS c${at}`] : []),
    ...(isLoose(base) && !known[at] ? [digitsProbe(`c${at}`, base, 1), digitsProbe(`c${at}`, base, 2)] : []),
  ])
  const [seen = {}] =
    probes.length > 0 ? await database.rows<Record<string, number>>(`SELECT ${probes} FROM ${from}`) : []
  const columns = bases.map((found, at): SourceColumn => {
    const [{ base, modifier, is_array }, alias, own] = [found, `c${at}`, known[at] && leafOf(known[at])]
    const loose = own === 'string' ? own : decimalFor(base, seen[`${alias}_1`] ?? 0, seen[`${alias}_2`] ?? 0)
    const leaf = isLoose(found) ? loose : base === 'numeric' ? numericType(modifier) : TYPES.get(base)
    const depth = is_array ? depthOf(known[at]) || seen[alias] || 1 : 0
    const field = newField(fields[at]?.name ?? '', arrayOf(leaf ?? 'string', depth))
    return { ...field, alias, base, isLooseNumber: isLoose(found) }
  })
  return { from, columns }
}
