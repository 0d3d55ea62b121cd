import type { View, ViewJoin } from './form.js'

// What a view reads of others.

export interface JoinedColumn {
  readonly alias: string
  readonly join: ViewJoin
  readonly view: View
  readonly column: string
}

/** The columns of other views that a column's SQL names as `alias.column`. */
export function joinedBy(view: View, name: string, views: ReadonlyMap<string, View>): JoinedColumn[] {
  const named = (view.columns[name]?.sql ?? '').matchAll(/\b([a-z]\w*)\.([a-z]\w*)/g)
  return Array.from(named).flatMap(([, alias = '', column = '']) => {
    const join = view.joins?.[alias]
    const other = typeof join?.view === 'string' ? views.get(join.view) : join?.view
    return join && other ? { alias, join, view: other, column } : []
  })
}

/** A dataset's columns under the names that a join gives them. */
export function lookup(dataset: string, columns: Readonly<Record<string, string>>, where?: string): View {
  const [entries, description] = [Object.entries(columns), { en: '', pt: '' }]
  return {
    ...{ name: dataset, description },
    parts: [{ dataset, where, fields: Object.fromEntries(entries.map(([name, sql]) => [`_${name}`, sql])) }],
    columns: Object.fromEntries(entries.map(([name]) => [name, { sql: `_${name}`, description }])),
  }
}

/** Some columns of a joined view, as this view's own. */
export const borrowed = (alias: string, columns: View['columns']): View['columns'] =>
  Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, { ...column, sql: `${alias}.${name}` }]))
