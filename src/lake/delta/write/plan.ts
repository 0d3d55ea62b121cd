// Fits a source's columns to a table's. A new column is added; any other difference stops the write.

import { errorOf, LagoaError, type Message, msg, namesIn, suggest } from '../../../platform/index.js'
import type { Layout } from '../scan.js'
import { CHECKSUM, type DeltaField, fieldNamed, isAuditColumn, newField, typeName, UPDATED_AT } from '../schema.js'
import type { Plan, RowSource } from './source.js'

export interface TablePlan extends Plan {
  /** The table as it will be, with the audit columns where it has them. */
  readonly layout: Layout
  readonly added: readonly DeltaField[]
}

interface PlanOptions {
  readonly key?: readonly string[]
  readonly partitionBy?: readonly string[]
}

const AUDIT_FIELDS = [newField(CHECKSUM, 'string'), newField(UPDATED_AT, 'timestamp')]

const refusal = (message: Message, hint: Message): LagoaError =>
  new LagoaError(message, { code: 'contract-violation', hint })

function checkNames({ title: source, fields }: RowSource): void {
  const seen = new Set<string>()
  if (fields.length === 0) throw refusal(msg('delta.no-columns', { source }), msg('delta.select-a-column'))
  for (const field of fields) {
    const { name } = field
    if (isAuditColumn(field) || seen.has(name.toLowerCase())) {
      const id = isAuditColumn(field) ? 'delta.reserved-column' : 'delta.repeated-column'
      throw refusal(msg(id, { source, name }), msg('delta.rename-column', { name }))
    }
    seen.add(name.toLowerCase())
  }
}

function chosen(
  role: 'key' | 'partition',
  names: readonly string[],
  fields: readonly DeltaField[],
  source: Message,
): DeltaField[] {
  const typed = names.flatMap((name) => namesIn(name, (each) => fieldNamed(fields, each)))
  const found = typed.map((name) => {
    const field = fieldNamed(fields, name)
    if (!field) {
      const known = fields.map((each) => each.name)
      throw errorOf('usage', 'delta.no-such-column', { source, name, role }, suggest(name, known))
    }
    if (typeof field.type === 'string' && !(role === 'partition' && field.type === 'binary')) return field
    throw errorOf('usage', 'delta.unfit-column', { name, type: typeName(field.type), role })
  })
  return [...new Set(found)]
}

function fitted(source: RowSource, held: readonly DeltaField[]): DeltaField[] {
  const fields = source.fields.map((field, at) => {
    const own = fieldNamed(held, field.name) ?? field
    if (own === field || source.fits(at, own.type)) return own
    throw refusal(
      msg('delta.type-differs', {
        name: field.name,
        found: typeName(field.type),
        source: source.title,
        held: typeName(own.type),
      }),
      msg('delta.cast-at-source'),
    )
  })
  const gone = held.filter((field) => !isAuditColumn(field) && !fields.includes(field)).map(({ name }) => name)
  if (gone.length === 0) return fields
  throw refusal(
    msg('delta.columns-gone', { count: gone.length, names: gone, source: source.title }),
    msg('delta.supply-column'),
  )
}

export function planTable(
  source: RowSource,
  table: Layout | undefined,
  { key = [], partitionBy }: PlanOptions,
): TablePlan {
  checkNames(source)
  const held = table?.fields ?? []
  const fields = fitted(source, held)
  const spelled = (some: readonly DeltaField[]): string => some.map(({ name }) => name).join(', ')
  const asked = partitionBy && chosen('partition', partitionBy, fields, source.title)
  const partitions = table?.partitions ?? asked ?? []
  if (asked && spelled(asked) !== spelled(partitions)) {
    const shown = (some: readonly DeltaField[]): string | Message => spelled(some) || msg('delta.no-partitions')
    throw refusal(
      msg('delta.other-partitions', { held: shown(partitions), asked: shown(asked) }),
      msg('delta.leave-partitions-out'),
    )
  }
  const misused = held.find(
    (field) =>
      isAuditColumn(field) &&
      (partitions.includes(field) ||
        !typeName(field.type).startsWith(field.name.toLowerCase() === CHECKSUM ? 'string' : 'timestamp')),
  )
  if (misused) throw refusal(msg('delta.audit-column-taken', { name: misused.name }), msg('delta.use-new-folder'))
  const added = [...fields, ...(key.length > 0 ? AUDIT_FIELDS : [])].filter(({ name }) => !fieldNamed(held, name))
  const layout = { fields: [...held, ...added], partitions }
  if (layout.fields.length === partitions.length) throw errorOf('usage', 'delta.all-partitions')
  return { fields, keys: chosen('key', key, fields, source.title), partitions, layout, added }
}
