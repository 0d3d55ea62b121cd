// The columns of a PostgreSQL query, with the Delta type that holds each exactly.
import { MAX_PRECISION, type Postgres } from '../../../tables/index.js'
import { type DeltaField, type DeltaType, elementOf, fieldNamed, newField } from '../schema.js'

export interface SourceColumn extends DeltaField {
  /** `c0`, `c1`…: its name in `from`. */
  readonly alias: string
  /** PostgreSQL's name for the type of its values, or of its elements. Empty for a type that a user defined. */
  readonly base: string
  /** A numeric that no Delta decimal is sure to hold. */
  readonly isLooseNumber: boolean
}

export interface Relation {
  /** For a FROM clause. */
  readonly from: string
  readonly columns: readonly SourceColumn[]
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

export function depthOf(type: DeltaType | undefined): number {
  const element = type && elementOf(type)
  return element ? 1 + depthOf(element) : 0
}

const arrayOf = (elementType: DeltaType, depth: number): DeltaType =>
  depth === 0 ? elementType : { type: 'array', elementType: arrayOf(elementType, depth - 1), containsNull: true }

/** An array's type does not say how many dimensions it has. The table does, if it has the column; else the rows do. */
export async function describe(database: Postgres, query: string, held: readonly DeltaField[]): Promise<Relation> {
  const { fields } = await database.query(`SELECT * FROM (${query}\n) source LIMIT 0`, [])
  const aliases = fields.map((_, at) => `c${at}`)
  const from = `(${query}\n) source${aliases.length > 0 ? ` (${aliases})` : ''}`
  const bases = await database.rows<{ base: string; modifier: number; is_array: boolean }>(
    BASE_TYPES,
    fields.map(({ dataTypeID }) => dataTypeID),
    fields.map(({ dataTypeModifier }) => dataTypeModifier),
  )
  const known = fields.map(({ name }) => depthOf(fieldNamed(held, name)?.type))
  const probes = aliases.flatMap((alias, at) =>
    bases[at]?.is_array && !known[at] ? `max(array_ndims(${alias})) AS ${alias}` : [],
  )
  const [seen = {}] =
    probes.length > 0 ? await database.rows<Record<string, number>>(`SELECT ${probes} FROM ${from}`) : []
  const columns = bases.map(({ base, modifier, is_array }, at): SourceColumn => {
    const decimal = base === 'numeric' ? numericType(modifier) : undefined
    const depth = is_array ? known[at] || seen[`c${at}`] || 1 : 0
    const field = newField(fields[at]?.name ?? '', arrayOf(decimal ?? TYPES.get(base) ?? 'string', depth))
    return { ...field, alias: `c${at}`, base, isLooseNumber: base === 'money' || (base === 'numeric' && !decimal) }
  })
  return { from, columns }
}
