// Fits a source's columns to a table's. A new column is added; any other difference stops the write.
import { LagoaError } from '../../../platform/errors.js'
import { suggestName } from '../../../platform/suggest.js'
import type { Layout } from '../scan.js'
import { CHECKSUM, type DeltaField, fieldNamed, isAuditColumn, newField, typeName, UPDATED_AT } from '../schema.js'
import type { Plan, RowSource } from './source.js'

export interface TablePlan extends Plan {
  /** The table as it will be, with the audit columns where it has them. */
  readonly layout: Layout
  readonly added: readonly DeltaField[]
}

interface Wishes {
  readonly key?: readonly string[]
  readonly partitionBy?: readonly string[]
}

const AUDIT_FIELDS = [newField(CHECKSUM, 'string'), newField(UPDATED_AT, 'timestamp')]
const NEW_TABLE = 'or write to a new folder'

const refusal = (message: string, hint: string): LagoaError =>
  new LagoaError(message, { code: 'contract-violation', hint })

function checkNames({ label, fields }: RowSource): void {
  const seen = new Set<string>()
  if (fields.length === 0) throw refusal(`${label} has no columns.`, 'Select at least one.')
  for (const field of fields) {
    const hint = `Give it another name in a query: SELECT …, ${field.name} AS ${field.name}_origem`
    if (isAuditColumn(field)) throw refusal(`${label} has a column ${field.name}, a name that the table keeps.`, hint)
    if (seen.has(field.name.toLowerCase()))
      throw refusal(`${label} has two columns named ${field.name}, ignoring case as Delta does.`, hint)
    seen.add(field.name.toLowerCase())
  }
}

function chosen(role: string, names: readonly string[], fields: readonly DeltaField[], label: string): DeltaField[] {
  const found = names.map((name) => {
    const field = fieldNamed(fields, name)
    if (!field) {
      const known = fields.map((each) => each.name)
      throw new LagoaError(`${label} has no column ${name} for the ${role}.`, {
        code: 'usage',
        hint: suggestName(name, known),
      })
    }
    if (typeof field.type === 'string' && !(role === 'partition' && field.type === 'binary')) return field
    throw new LagoaError(`The column ${name} is ${typeName(field.type)}, which cannot be a ${role}.`, { code: 'usage' })
  })
  return [...new Set(found)]
}

function fitted(source: RowSource, held: readonly DeltaField[]): DeltaField[] {
  const fields = source.fields.map((field, at) => {
    const own = fieldNamed(held, field.name) ?? field
    if (own === field || source.fits(at, own.type)) return own
    throw refusal(
      `The column ${field.name} is ${typeName(field.type)} in ${source.label}, and ${typeName(own.type)} in the Delta table.`,
      `Only a new column can change the schema. Cast it at the source, ${NEW_TABLE}.`,
    )
  })
  const gone = held.filter((field) => !isAuditColumn(field) && !fields.includes(field)).map(({ name }) => name)
  if (gone.length === 0) return fields
  throw refusal(
    `The Delta table has the column ${gone.join(', ')}, which ${source.label} lacks.`,
    `Only a new column can change the schema. Supply it at the source, as NULL of its type if need be, ${NEW_TABLE}.`,
  )
}

export function planTable(source: RowSource, table: Layout | undefined, { key = [], partitionBy }: Wishes): TablePlan {
  checkNames(source)
  const held = table?.fields ?? []
  const fields = fitted(source, held)
  const spelled = (some: readonly DeltaField[]): string => some.map(({ name }) => name).join(', ') || 'nothing'
  const asked = partitionBy && chosen('partition', partitionBy, fields, source.label)
  const partitions = table?.partitions ?? asked ?? []
  if (asked && spelled(asked) !== spelled(partitions)) {
    const message = `The Delta table is partitioned by ${spelled(partitions)}, not by ${spelled(asked)}.`
    throw refusal(message, `Leave the option out, ${NEW_TABLE}.`)
  }
  const misused = held.find(
    (field) =>
      isAuditColumn(field) &&
      (partitions.includes(field) ||
        !typeName(field.type).startsWith(field.name.toLowerCase() === CHECKSUM ? 'string' : 'timestamp')),
  )
  if (misused) throw refusal(`The Delta table has a column ${misused.name} with another use.`, 'Write to a new folder.')
  const added = [...fields, ...(key.length > 0 ? AUDIT_FIELDS : [])].filter(({ name }) => !fieldNamed(held, name))
  const layout = { fields: [...held, ...added], partitions }
  if (layout.fields.length === partitions.length)
    throw new LagoaError('A table cannot be partitioned by all its columns.', { code: 'usage' })
  return { fields, keys: chosen('key', key, fields, source.label), partitions, layout, added }
}
