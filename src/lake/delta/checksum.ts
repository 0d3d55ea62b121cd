// A row's checksum, in DuckDB's SQL. docs/delta.md defines the encoding, and postgres/expressions.ts must agree with it.
import { quoteIdentifier, quoteLiteral } from '../../tables/index.js'
import { type DeltaField, type DeltaType, decimalOf, elementOf } from './schema.js'

/** The order of the columns does not count: they go by the UTF-8 bytes of their names. */
export const inChecksumOrder = <Named extends { readonly name: string }>(fields: readonly Named[]): Named[] =>
  fields.toSorted((a, b) => Buffer.compare(Buffer.from(a.name), Buffer.from(b.name)))

export const checksumLabel = (name: string): string => quoteLiteral(`${Buffer.byteLength(name)}:${name}=`)

/** DuckDB leaves out the zero of a decimal that has no room for units. */
export const decimalText = (value: string): string => `regexp_replace(${value}::VARCHAR, '^(-?)\\.', '\\10.')`

function encoded(value: string, type: DeltaType, depth = 0): string {
  const element = elementOf(type)
  if (element) {
    const items = `list_transform(${value}, lambda e${depth}: concat(${encoded(`e${depth}`, element, depth + 1)}, ';'))`
    return `'[' || array_to_string(${items}, '') || ']'`
  }
  if (type === 'string') return `strlen(${value}) || ':' || ${value}`
  if (type === 'binary') return `'x' || lower(hex(${value}))`
  if (type === 'timestamp') return `make_timestamp(epoch_us(${value}))::VARCHAR`
  if (type === 'float' || type === 'double')
    return `CASE WHEN isnan(${value}) THEN 'NaN' ELSE lower(hex(${value}::BIT::BLOB)) END`
  return decimalOf(type) ? decimalText(value) : `${value}::VARCHAR`
}

export function checksumSql(fields: readonly DeltaField[]): string {
  const parts = inChecksumOrder(fields).map(
    ({ name, type }) => `${checksumLabel(name)} || ${encoded(quoteIdentifier(name), type)} || ';'`,
  )
  return `md5(concat(${parts.join(', ')}))`
}
